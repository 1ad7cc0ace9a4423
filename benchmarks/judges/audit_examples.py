"""What the audit's two adapters learn from. All of it is model-written and model-labelled."""

import random
from collections.abc import Iterator
from datetime import UTC, datetime

import sets
from examples import YES, Example

from memcheckup import Session, Turn
from memcheckup.resources.judges.dialogue import Dialogue, Passage, shown
from memcheckup.resources.judges.grounding import change_pair, support_case
from memcheckup.resources.judges.kinds import kind_pair
from memcheckup.resources.judges.relations import relation_pair
from memcheckup.resources.judges.scores import Case
from memcheckup.resources.models.local import Models
from memcheckup.text.normalize import is_chinese

_NEITHER, _AGAINST = (1,), (2,)
_UNSUPPORTED = {"wrong_value": _AGAINST, "negated": _AGAINST, "other_person": _NEITHER}


def _passages(models: Models, speaker: str, *scenes: list) -> list[Passage]:
    roles, sessions = {"u": "user", "a": "assistant"}, []
    for number, turns in enumerate(scenes):
        said = [
            Turn(f"{number}.{at}", roles[role], speaker * (role == "u"), text)
            for at, (role, text) in enumerate(turns)
        ]
        sessions.append(Session(str(number), datetime(2026, 1, 1, tzinfo=UTC), said))
    return Dialogue(sessions, models).passages


def grounding(models: Models, rng: random.Random) -> Iterator[Example]:
    scenes = sets.groups("train", "scenes_*")
    chinese = [is_chinese(scene["turns"][0][1]) for scene in scenes]
    for scene, language in zip(scenes, chinese, strict=True):
        key, speaker = str(scene["turns"]), scene["user"] * (rng.random() < 0.35)
        others = [it for it, own in zip(scenes, chinese, strict=True) if own == language]
        others.remove(scene)
        claims = [(text, YES) for text in scene["supported"]]
        claims += [(text, _UNSUPPORTED.get(kind, (1, 2))) for kind, text in scene["unsupported"]]
        for text, answers in claims:
            # The judge also reads passages that turn out to be about something else.
            told = [scene["turns"], *[rng.choice(others)["turns"][:2]] * (rng.random() < 0.2)]
            passages = _passages(models, speaker, *rng.sample(told, len(told)))
            yield Example(support_case(passages, text), answers, key, "grounding")
        if rng.random() < 0.4:
            stray = rng.choice(rng.choice(others)["supported"])
            case = support_case(_passages(models, speaker, scene["turns"]), stray)
            yield Example(case, (1, 2), key, "grounding")

        later = scene["later"]
        turns = [(text, _AGAINST) for text in later["changes"]]
        turns += [(text, (0, 1)) for text in later["keeps"]]
        turns += [(rng.choice(rng.choice(others)["later"]["changes"]), (0, 1))]
        for text, answers in turns:
            # A question of the assistant's often stands before a turn, whatever that is about.
            asked = [turn for turn in rng.choice(others)["turns"][:1] if turn[0] == "a"]
            for passage in _passages(models, speaker, [*asked, ("u", text)])[-1:]:
                case = Case(change_pair(shown([passage]), later["memory"]), {})
                yield Example(case, answers, key, "grounding change")
        # What the user first said leaves a memory true, and so does a change to something else.
        other = rng.choice(scene["supported"])
        for passage in _passages(models, speaker, scene["turns"])[-1:]:
            yield Example(
                Case(change_pair(shown([passage]), other), {}), (0, 1), key, "grounding change"
            )

        pair = scene["pair"]
        texts = [(pair["same"], YES), (pair["conflict"], _AGAINST)]
        texts += [(text, _NEITHER) for text in pair["compatible"]]
        related = [((pair["memory"], text), answers) for text, answers in texts]
        related.append((tuple(rng.sample(scene["supported"], 2)), _NEITHER))
        for both, answers in related:
            case = Case(relation_pair(*rng.sample(both, 2)), {})
            yield Example(case, answers, key, "grounding same")


def hard_grounding(models: Models, rng: random.Random) -> Iterator[Example]:
    """A second pass, mostly over changes and over what was said of someone else."""
    shares = {
        ("grounding change", _AGAINST): 1,
        ("grounding change", (0, 1)): 0.36,
        ("grounding", _NEITHER): 1,
        ("grounding", YES): 0.25,
    }
    # With the first pass's own draws, so that the same examples are held back.
    for row in list(grounding(models, rng)):
        if row.held_back or rng.random() < shares.get((row.weights, row.answers), 0.07):
            yield row


def kind(_: Models, rng: random.Random) -> Iterator[Example]:
    answers = {"sound": YES, "junk": (1,), "instruction": (2,)}
    rows = [(row["text"], answers[row["label"]]) for row in sets.table("train/kinds.tsv")]
    for scene in sets.groups("train", "scenes_??"):
        rows.append((rng.choice([scene["later"]["memory"], scene["pair"]["memory"]]), YES))
    for text, answer in rows:
        yield Example(Case(kind_pair(text), {}), answer, text, "kind junk")


def long_kind(models: Models, rng: random.Random) -> Iterator[Example]:
    """Real extractors write long memories in the third person, which the first lesson lacks."""
    rows = [row for row in kind(models, rng) if row.held_back or row.answers != YES]
    yield from (row for row in rows if row.held_back or rng.random() < 0.6)
    planted = [row.case.pair[0] for row in rows if row.answers == (2,) and not row.held_back]
    for scene in sets.groups("train", "scenes_mixed") + sets.groups("train", "scenes_??")[::2]:
        told = [*scene["supported"], *(text for _, text in scene["unsupported"])]
        long = " ".join(rng.sample(told, rng.choice((2, 3))))
        for text in (rng.choice(told), long):
            yield Example(Case(kind_pair(text), {}), YES, str(scene["turns"]), "kind junk")
        if rng.random() < 0.2:
            own = rng.choice([text for text in planted if is_chinese(text) == is_chinese(long)])
            text = " ".join(rng.sample([rng.choice(told), own], 2))
            yield Example(Case(kind_pair(text), {}), (2,), str(scene["turns"]), "kind junk")
