"""A card's stored sentences in today's language. Users' own text is left as it is."""

from memcheckup.display import layout, wording
from memcheckup.lang import N_, retold, said, sentences
from memcheckup.metrics.catalog import METRICS
from memcheckup.schema.card import Case, VersionCard
from memcheckup.steps import TITLES

IS_STORED, WHAT_IS_STORED = N_("Is this fact stored?"), N_("What is stored?")
IS_REPLACED, RETIRED = N_("Has this been replaced?"), N_("[no longer true]")
DECLINE = N_("(a decline)")


def reason(text: str) -> str:
    """Why a verdict is not a pass, which may open with the title of a step."""
    title, colon, rest = text.partition(": ")
    if colon and title in TITLES.values():
        return wording.headed(said(title), wording.sentence(retold(rest)))
    return wording.sentence(retold(text))


def advice(version: VersionCard) -> str:
    """Why that layer, and its remedies."""
    k = version.basis.k if version.basis else None
    labels = {
        m.label.replace("{k}", str(k or "K")): layout.label(m, version) for m in METRICS.values()
    }
    diagnosis = version.diagnosis
    return sentences((retold(diagnosis.reason, labels), *map(retold, diagnosis.remedies)))


def case(it: Case) -> Case:
    declined = it.step == "tasks" and it.expected == (DECLINE,)
    # A case of the write step has no question, so `asked` is ours unless it ended in an error.
    asked = it.asked
    for opening in (IS_STORED, WHAT_IS_STORED, IS_REPLACED) if it.step == "write" else ():
        asked = _opened(asked, opening)
    found = "returned" if it.step == "retrieval" else "context"
    return it.model_copy(
        update={
            "problem": retold(it.problem),
            "asked": asked,
            "expected": (said(DECLINE),) if declined else it.expected,
            found: tuple(_opened(text, RETIRED) for text in getattr(it, found)),
        }
    )


def _opened(text: str, opening: str) -> str:
    return said(opening) + text.removeprefix(opening) if text.startswith(opening) else text
