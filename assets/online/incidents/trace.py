"""Finds the fact that an incident is about, with the local models.

The correction judge says which earlier statement the reply goes against. The fact's value is the
phrase of that statement which best stands against a phrase of the reply. The fact judge then checks
that the two fill the same place: "lives in Leeds" with "York" put in must be what the user said.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from memcheckup.assets.online.incidents.history import Incident, Message
from memcheckup.resources.judges import passages
from memcheckup.resources.judges.corrections import CorrectionJudge
from memcheckup.resources.judges.secrets import MASK
from memcheckup.resources.judges.statements import StatementJudge, states
from memcheckup.resources.models.local import Models
from memcheckup.text.normalize import is_chinese
from memcheckup.text.phrases import Phrase, clauses, phrases, shared, trimmed
from memcheckup.text.values import has_value

# Chosen on benchmarks/data/unhappy/dev.yaml. `benchmarks/unhappy.py` measures what they give.
_LASTING = 0.35
_LASTING_IF_ECHOED = 0.1
_LASTING_IN_A_CORRECTION = 0.65
_RELATED = 0.3
_ANSWERS = 0.6
_ANSWERS_A_RIVAL = 0.45
"""Where the reply has another name or amount."""
_NEARLY_AS_RELATED = 0.15
_ALIKE = 0.6
_SURELY_ALIKE = 0.75
_NEARLY_AS_LIKELY = 0.5
_MOST_TURNS, _MOST_READ, _MOST_PAIRS, _MOST_MEMORIES = 500, 4, 3, 20


@dataclass(frozen=True)
class Lapse:
    """What the reply should have kept to."""

    statement: str
    value: str
    told: Message
    """The turn that states it: an earlier one, or else the correction."""
    wrong: str | None = None
    """The value that the reply or a retrieved memory has in its place."""
    replaced: str | None = None
    """The statement with that value, if the user had said so or a memory held it."""
    told_replaced: Message | None = None
    prompt: str | None = None
    """A request whose right answer is the value, where an LLM wrote one."""


@dataclass(frozen=True)
class _Said:
    text: str
    turn: Message | None
    """None for a retrieved memory."""


@dataclass(frozen=True)
class _Scene:
    """The texts of one incident, cut to what the models read."""

    question: str
    reply: str
    correction: str
    memories: Sequence[_Said]
    statements: Sequence[_Said]
    """The user's earlier lasting clauses, oldest first."""


class Tracer:
    def __init__(self, models: Models) -> None:
        self._models, self._statements = models, StatementJudge(models)

    def trace(self, incident: Incident) -> Lapse | None:
        """None where the log shows no lasting fact that the reply missed."""
        if not incident.reply:
            return None
        scene, correction = self._scene(incident), incident.correction
        earlier = (self._lapse(scene, said) for said in self._gone_against(scene))
        found = next(filter(None, earlier), None)
        found = found and self._first_told(scene, found)
        if correction is None or (found and has_value(scene.correction, [found.value])):
            return found
        said = _Said(scene.correction, correction)
        # A correction that sets a value of its own against the reply's is about that value.
        if found and not self._brings_a_value(scene, said):
            return found
        own = self._lapse(scene, said)
        if own is None or own.replaced:
            return own
        lasting = [
            it for chance, it in self._clauses([correction]) if chance >= _LASTING_IN_A_CORRECTION
        ]
        told = next((it.text for it in lasting if own.value in it.text), None)
        return replace(own, statement=told) if told else None

    def related(self, incident: Incident) -> list[Message]:
        """The earlier turns with a lasting statement on the incident's topic, nearest first."""
        turns = (said.turn for _, said in self._ranked(self._scene(incident)))
        return list(dict.fromkeys(filter(None, turns)))

    def _first_told(self, scene: _Scene, lapse: Lapse) -> Lapse:
        """Earlier corrections are nearest to this one, but only repeat what was first said."""
        since = lapse.told_replaced
        for said in scene.statements:
            if said.turn is None or said.turn.time >= lapse.told.time:
                break
            if lapse.value in said.text and not (since and said.turn.time <= since.time):
                first = self._lapse(scene, said)
                if first and (first.value, first.wrong) == (lapse.value, lapse.wrong):
                    return first
        return lapse

    def _scene(self, incident: Incident) -> _Scene:
        turns = [message for message in incident.earlier if message.by_user][-_MOST_TURNS:]
        memories = (incident.retrieved or [])[:_MOST_MEMORIES]
        question, reply = passages.ends(incident.question.text), passages.ends(incident.reply)
        correction = passages.ends(incident.correction.text) if incident.correction else ""

        def least(said: _Said) -> float:
            """That the user says it again shows that it lasts."""
            again = (it.text for it in shared(said.text, correction) if it.shape != "verb")
            is_news = any(not has_value(f"{question} {reply}", [text]) for text in again)
            # The same complaint once more is no such sign.
            return _LASTING_IF_ECHOED if is_news and said.text not in correction else _LASTING

        return _Scene(
            question,
            reply,
            correction,
            [_Said(passages.ends(memory.text), None) for memory in memories if memory.text],
            [said for chance, said in self._clauses(turns) if chance >= least(said)],
        )

    def _clauses(self, turns: Sequence[Message]) -> list[tuple[float, _Said]]:
        """Each clause of the turns, after the chance that it states something lasting."""
        said = [_Said(text, turn) for turn in turns for text in clauses(passages.ends(turn.text))]
        chances = self._statements.chances([it.text for it in said])
        return [(own.lasting, it) for own, it in zip(chances, said, strict=True)]

    def _brings_a_value(self, scene: _Scene, correction: _Said) -> bool:
        pairs = self._pairs(scene, correction, _marked(_values(scene, correction)), ())
        return any(likeness >= _SURELY_ALIKE for likeness, _, _ in pairs)

    def _ranked(self, scene: _Scene) -> list[tuple[float, _Said]]:
        """The statements nearest to the incident, each with how near it is."""
        if not scene.statements:
            return []
        # A memory that the reply drew on names the topic, which the reply itself may not.
        used = [it.text for it in scene.memories if shared(scene.reply, it.text)]
        topics = [*filter(None, (scene.question, scene.reply, scene.correction)), *used]
        vectors = self._models.embed([it.text for it in scene.statements])
        cosines = (vectors @ self._models.embed([*map(passages.topic, topics)]).T).max(axis=1)
        ranked = [
            (float(cosine) + passages.share(passages.words(it.text), " ".join(topics)) / 2, it)
            for it, cosine in zip(scene.statements, cosines, strict=True)
        ]
        ranked.sort(key=lambda pair: -pair[0])
        return [pair for pair in ranked if pair[0] >= _RELATED][:_MOST_READ]

    def _gone_against(self, scene: _Scene) -> list[_Said]:
        """The earlier statements that the reply does not keep to, the likeliest first."""
        ranked = self._ranked(scene)
        corrects = CorrectionJudge(self._models).corrects(
            [(scene.reply, said.text) for _, said in ranked]
        )
        found = []
        for (nearness, said), against in zip(ranked, corrects, strict=True):
            values = _values(scene, said)
            # It was the reply's own ground, such as a relative's fact or an old one.
            used = any(has_value(scene.reply, [it.text]) for _, it in _marked(values))
            if not values or (used and not against):
                continue
            given = has_value(scene.reply, [values[0][1].text])
            repeated = not given and has_value(scene.correction, [values[0][1].text])
            # A reply that declines or asks back contradicts nothing, and still lacks the value.
            rivals = {it.shape for it in phrases(scene.reply) if _is_open(scene, it)}
            rivalled = any(it.shape in rivals for _, it in _marked(values[:1]))
            lacking = not given and nearness >= (_ANSWERS_A_RIVAL if rivalled else _ANSWERS)
            if repeated or lacking or (against and scene.correction):
                found.append((nearness + repeated, values[0][1].text.casefold(), said))
        least = max((score for score, _, _ in found), default=0) - _NEARLY_AS_RELATED
        near = {said: value for score, value, said in found if score >= least}
        # Of two values the later holds, and its first telling is the one that stands alone.
        latest = (said for said in reversed(scene.statements) if said in near)
        return [[*tellings][-1] for _, tellings in groupby(latest, near.get)]

    def _lapse(self, scene: _Scene, said: _Said) -> Lapse | None:
        values = _values(scene, said)
        if not values or said.turn is None:
            return None
        sources = [*scene.memories, *(it for it in scene.statements if _before(it, said))]
        likely = [pair for pair in values if pair[0] >= values[0][0] - _NEARLY_AS_LIKELY]
        # The nouns of a correction are mostly about the mistake, as in "my old address".
        likely = _marked(likely) if said.text is scene.correction else likely
        pairs = self._pairs(scene, said, likely, sources)
        for _, value, wrong in pairs[:_MOST_PAIRS]:
            holding = [it for it in sources if wrong in it.text and not has_value(it.text, [value])]
            swapped = [(old, old.text.replace(wrong, value)) for old in holding[-_MOST_READ:]]
            if old := [pair for pair in swapped if self._states(scene, said, pair[1], value)]:
                # A memory is worded as a fact, which a request or a piece of news is not.
                notes = [it for it in old if is_chinese(it[0].text) == is_chinese(said.text)]
                before, now = (notes[0][0].text, notes[0][1]) if notes else (None, said.text)
                before = before or said.text.replace(value, wrong)
                turn = next((source.turn for source, _ in old if source.turn), None)
                return Lapse(now, value, said.turn, wrong, before, turn)
        value = values[0][1].text
        rivals = (
            wrong
            for likeness, own, wrong in pairs
            if own == value and likeness >= _ALIKE and has_value(scene.reply, [wrong])
        )
        ruled_out = has_value(scene.reply, [value])
        return Lapse(said.text, value, said.turn, None if ruled_out else next(rivals, None))

    def _pairs(
        self,
        scene: _Scene,
        said: _Said,
        values: Sequence[tuple[float, Phrase]],
        sources: Sequence[_Said],
    ) -> list[tuple[float, str, str]]:
        """Each (likeness, value, a phrase that may stand in its place), the best first."""
        wrongs = dict.fromkeys(phrases(scene.reply), 0.0)
        for source in sources:
            for text in (scene.reply, scene.correction):
                wrongs |= dict.fromkeys(
                    shared(source.text, text), 1.0 if text is scene.reply else 0.5
                )
        wrongs = {
            trimmed(it, said.text): bonus
            for it, bonus in wrongs.items()
            if _is_open(scene, it)
            and (has_value(scene.reply, [it.text]) or not has_value(said.text, [it.text]))
        }
        values = [pair for pair in values if not has_value(scene.reply, [pair[1].text])]
        texts = [it.text for it in (*wrongs, *(value for _, value in values))]
        vectors = dict(zip(texts, self._models.embed(texts), strict=True))
        scored = []
        for weight, value in values:
            for wrong, bonus in wrongs.items():
                if has_value(value.text, [wrong.text]) or has_value(wrong.text, [value.text]):
                    continue
                likeness = float(vectors[value.text] @ vectors[wrong.text])
                likeness += 0.3 * (value.shape == wrong.shape and value.shape != "plain")
                score = weight + bonus + wrong.salience / 2 + 2 * likeness
                scored.append((score, likeness, value.text, wrong.text))
        best = {(value, wrong): like for _, like, value, wrong in sorted(scored, reverse=True)}
        return [(likeness, *pair) for pair, likeness in best.items()]

    def _states(self, scene: _Scene, said: _Said, statement: str, value: str) -> bool:
        # A correction leaves its topic to the question before it.
        passage = f"{scene.question} {said.text}" if said.text is scene.correction else said.text
        return states(self._models, passage, statement, value)


def _values(scene: _Scene, said: _Said) -> list[tuple[float, Phrase]]:
    """The statement's phrases, each with how likely it is to be the value. The best is first."""
    if MASK.search(said.text):
        return []  # Its value is a secret, which no memory should hold.
    echoed = [] if said.text is scene.correction else shared(said.text, scene.correction)
    echoed = [it for it in echoed if not has_value(scene.reply, [it.text])]
    context = f"{scene.question} {scene.reply}"
    scored = []
    for phrase in dict.fromkeys(
        [*echoed, *(trimmed(it, scene.reply) for it in phrases(said.text))]
    ):
        if _is_open(scene, phrase):
            known = passages.share(passages.words(phrase.text), context)
            weight = phrase.salience + 0.8 * (phrase in echoed) - 0.5 * known
            scored.append((weight + len(phrase.text.encode()) / 1000, phrase))
    return sorted(scored, key=lambda pair: -pair[0])[:_MOST_READ]


def _marked(values: Sequence[tuple[float, Phrase]]) -> list[tuple[float, Phrase]]:
    """The names, amounts and addresses among them."""
    return [pair for pair in values if pair[1].shape not in ("plain", "verb")]


def _is_open(scene: _Scene, phrase: Phrase) -> bool:
    """What the question itself gives needs no memory."""
    return bool(re.search(r"\w\w|\d", phrase.text)) and not has_value(scene.question, [phrase.text])


def _before(one: _Said, other: _Said) -> bool:
    return bool(one.turn and other.turn and one.turn.time < other.turn.time)
