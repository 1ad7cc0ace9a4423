"""Whether the memory behind an incident was missing, outdated or ignored, if the log shows that."""

from typing import Literal

from memcheckup.assets.online.incidents.history import Incident
from memcheckup.assets.online.incidents.trace import Lapse
from memcheckup.lang import N_
from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.resources.models.local import Models
from memcheckup.schema.suite import Fact
from memcheckup.text.values import has_value

Cause = Literal["missing", "outdated", "ignored", "cannot tell"]


def cause_of(incident: Incident, lapse: Lapse | None, models: Models) -> tuple[Cause, str]:
    """The cause, and a sentence on what shows it."""
    if lapse is None:
        return "cannot tell", N_("The log shows no lasting fact that this reply missed.")
    told_before, memories = lapse.told is not incident.correction, incident.retrieved
    if told_before and lapse.told.session == incident.question.session:
        return "ignored", N_("The user had said it in this same session.")
    if memories is None:
        return "cannot tell", N_("The log does not show what was retrieved for this reply.")
    texts, matcher = [memory.text for memory in memories], FactMatcher(models)
    right = [text for text in texts if has_value(text, [lapse.value])]
    wrong = [text for text in texts if lapse.wrong and has_value(text, [lapse.wrong])]
    if lapse.replaced and set(wrong) - set(right):
        return "outdated", N_(
            'A retrieved memory gives "{wrong}", where the user says "{value}".',
            wrong=lapse.wrong,
            value=lapse.value,
        )
    weighed = matcher.weigh(texts, [Fact("f", lapse.statement, lapse.value)], ["user"]).values()
    if any(finding.margin > 0 for finding in weighed) or set(right) - set(wrong):
        return "ignored", N_("It was retrieved, and the reply did not keep to it.")
    if not all(texts):
        return "cannot tell", N_("The log does not show the text of what was retrieved.")
    if right or any(map(matcher.is_unsure, weighed)):
        return "cannot tell", N_("The judge is unsure whether a retrieved memory states it.")
    if not told_before:
        return "cannot tell", N_("The log does not show that the user had said it before.")
    return "missing", N_(
        "The user had said it, and nothing retrieved states it. It was not stored, or not found."
    )
