"""When a judge is trusted, and which figures rest on it."""

from collections.abc import Mapping

from memcheckup.lang import N_, join
from memcheckup.metrics.catalog import METRICS
from memcheckup.resources.labels.stored import Measurement
from memcheckup.schema.trust import OFFLINE_KINDS, Error, JudgeTrust, Kind, State
from memcheckup.stats.agreement import wilson
from memcheckup.stats.records import Agreement

LEAST_AGREEMENT, LEAST_KAPPA = 0.9, 0.6
FEWEST_LABELS, FEWEST_OF_A_CLASS = 30, 10
_SIZEABLE = 20
_FEWEST_TO_DISPUTE = 3
_MOST_ERRORS = 0.05


def enough(figures: Agreement) -> bool:
    rarer = min(figures.labelled_0, figures.labelled_1)
    return figures.n >= FEWEST_LABELS and rarer >= FEWEST_OF_A_CLASS


def state(figures: Agreement) -> State:
    if not enough(figures):
        return "failed" if _plainly_bad(figures) else "too few labels"
    if (figures.agreement or 0) < LEAST_AGREEMENT or (figures.kappa or 0) < LEAST_KAPPA:
        return "failed"
    # The cases on which it gave no verdict may be just those that it would get wrong.
    return "uncalibrated" if _erring(figures) else "trusted"


def _erring(figures: Agreement) -> bool:
    return figures.errors > _MOST_ERRORS * (figures.n + figures.errors)


def _plainly_bad(figures: Agreement) -> bool:
    """Too few labels to earn trust may still be enough to rule it out."""
    if figures.n < _SIZEABLE:
        return False
    misses = (figures.false_accept, figures.labelled_0), (figures.false_reject, figures.labelled_1)
    worse_than_a_coin = any(rate and wilson(rate, count)[0] > 0.5 for rate, count in misses)
    return worse_than_a_coin or wilson(figures.agreement or 0, figures.n)[1] < LEAST_AGREEMENT


def _disputed(figures: Agreement) -> tuple[Error, ...]:
    counts: dict[Error, float] = {
        "false accepts": (figures.false_accept or 0) * figures.labelled_0,
        "false rejects": (figures.false_reject or 0) * figures.labelled_1,
    }
    if (figures.agreement or 0) >= LEAST_AGREEMENT:
        return ()
    return tuple(error for error, count in counts.items() if round(count) >= _FEWEST_TO_DISPUTE)


def could_explain(metric: str, kind: Kind, judge: JudgeTrust) -> bool:
    """Whether the errors that labels have shown in a judge could be why a metric is poor."""
    if METRICS[metric].either_error_harms:
        return bool(judge.disputed)
    finds_faults = kind == "fact" and METRICS[metric].better == "lower"
    return ("false accepts" if finds_faults else "false rejects") in judge.disputed


def describe(kind: Kind, measured: Measurement | None, labelled: bool) -> JudgeTrust:
    """`labelled` says whether there are labels, which may have measured another judge."""
    if measured is None:
        return JudgeTrust(sentence=(_CHANGED if labelled else _UNLABELLED).format(kind=N_(kind)))
    figures = measured.figures
    found = state(figures)
    said = [_state_sentence(kind, found, measured)]
    if found == "too few labels" and measured.repeats:
        said.append(
            N_(
                "Labels that only repeat a text, or a decline, are left out: {n:,}.",
                n=measured.repeats,
            )
        )
    disputed = _disputed(figures) if found == "too few labels" and kind in OFFLINE_KINDS else ()
    if disputed:
        said.append(
            N_("It differs from them often, so a line that this could explain does not fail.")
        )
    return JudgeTrust(
        **dict(figures),
        state=found,
        repeats=measured.repeats,
        disputed=disputed,
        cross_validated=measured.cross_validated,
        sentence=join(said),
    )


def _state_sentence(kind: Kind, found: State, measured: Measurement) -> str:
    figures, name = measured.figures, N_(kind)
    if found == "trusted":
        return N_(
            "The {kind} judge is trusted: {figures}.", kind=name, figures=_agreement(measured)
        )
    if found == "failed":
        failed = N_(
            "The {kind} judge failed calibration: {figures}, where it needs "
            "{agreement:.0%} and κ {kappa}.",
            kind=name,
            figures=_agreement(measured),
            agreement=LEAST_AGREEMENT,
            kappa=LEAST_KAPPA,
        )
        return join((failed, _CURES[kind]))
    if _erring(figures):
        return N_(
            "The {kind} judge is uncalibrated: it gave no verdict on {n:,} labelled cases. "
            "Run `memcheckup calibrate` again.",
            kind=name,
            n=figures.errors,
        )
    return N_(
        "The {kind} judge is uncalibrated, with too few labels: it has {ones:,} that "
        "are 1 and {zeros:,} that are 0, and needs {all} with {each} of each. Run "
        "`memcheckup review` for more.",
        kind=name,
        ones=figures.labelled_1,
        zeros=figures.labelled_0,
        all=FEWEST_LABELS,
        each=FEWEST_OF_A_CLASS,
    )


def _agreement(measured: Measurement) -> str:
    figures = measured.figures
    share = _cut(figures.agreement or 0, 3)
    if figures.kappa is None:
        text = N_("{share:.1%} agreement, on {n:,} labels", share=share, n=figures.n)
    else:
        text = N_(
            "{share:.1%} agreement, κ {kappa:.2f}, on {n:,} labels",
            share=share,
            kappa=_cut(figures.kappa, 2),
            n=figures.n,
        )
    return N_("{figures}, cross-validated", figures=text) if measured.cross_validated else text


_CHANGED = N_(
    "The {kind} judge is uncalibrated: it has changed since it was measured. Run "
    "`memcheckup calibrate` to measure it again."
)
_UNLABELLED = N_(
    "The {kind} judge is uncalibrated: no person's labels have checked it. "
    "`memcheckup review` draws cases to label."
)
_OFFLINE_CURE = N_("Try `memcheckup calibrate --fit`, or another judge under [judge].")
_BOTH_ARMS = N_("It scores both arms alike, so this is only a warning.")
_CURES: dict[Kind, str] = {
    "answer": _OFFLINE_CURE,
    "fact": _OFFLINE_CURE,
    "repeat": _BOTH_ARMS,
    "correction": _BOTH_ARMS,
}


def _cut(value: float, places: int) -> float:
    """Rounded down, so that a near miss does not read as the mark that it missed."""
    return float((round(value * 10**places, 6) // 1) / 10**places)


def notes(judges: Mapping[Kind, JudgeTrust], labelled: bool) -> tuple[str, ...]:
    if judges and not labelled:
        return (
            N_(
                "The judges are uncalibrated: no person's labels have checked them on this "
                "data. `memcheckup review` draws cases to label."
            ),
        )
    return tuple(judge.sentence for judge in judges.values())
