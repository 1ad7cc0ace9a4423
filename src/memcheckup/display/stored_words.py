"""Values of stored fields that the card shows as words, by `_(value)`.

They are listed here only so that the catalogue has them.
"""

from memcheckup.lang import N_

STATES = (N_("stale"), N_("unfinished"), N_("info"), N_("error"))
OUTCOMES = (N_("better"), N_("no worse"), N_("worse"))
ROLES = (N_("user"), N_("assistant"))
ANSWERS = (N_("exact"), N_("approximate"), N_("declined"))
JUDGES = (N_("answer"), N_("fact"), N_("repeat"), N_("correction"))
TRUST = (N_("uncalibrated"), N_("too few labels"), N_("trusted"), N_("failed"))
REJECTIONS = (N_("given as past"), N_("another value"), N_("says something else"))
LUCK = (N_("outdated grounds"), N_("no look-up"))
CAUSES = (
    N_("never stored"),
    N_("stored but not retrieved"),
    N_("not retrieved"),
    N_("an outdated fact won"),
    N_("retrieved but not used"),
    N_("used but still wrong"),
    N_("retrieved but still wrong"),
    N_("not looked up"),
)
WEEKDAYS = (
    N_("Monday"),
    N_("Tuesday"),
    N_("Wednesday"),
    N_("Thursday"),
    N_("Friday"),
    N_("Saturday"),
    N_("Sunday"),
)
