"""An audit on one screen of a terminal."""

from rich.console import Console
from rich.text import Text

from memcheckup.assets.audit import section
from memcheckup.assets.health_card.render import expectations
from memcheckup.assets.health_card.render.table import Terminal
from memcheckup.display import wording
from memcheckup.display.wording import MARKS
from memcheckup.lang import _, sentences, series, translate
from memcheckup.metrics.audit import BY_KIND, METRICS, AuditMetric
from memcheckup.schema.audit import Audit, Finding
from memcheckup.schema.card import VersionCard

_FINDINGS, _USERS = 3, 3


def render(name: str, version: VersionCard, audit: Audit, console: Console) -> None:
    out = Terminal(console)
    head = out.text(_("{head}:", head=name), "bold"), out.mark(MARKS[version.verdict])
    console.print(Text(" ").join((*head, out.text(section.size(audit)))))
    headings = ["", _("Found"), _("Rate"), _("95% interval"), _("Unsure"), _("Pass line")]
    out.grid(headings, [_row(out, metric, version, audit) for metric in METRICS])
    console.print()
    for finding in _examples(version, audit):
        label = wording.headed(wording.label(BY_KIND[finding.kind], None), section.whose(finding))
        out.one_line(label, style="bold")
        out.one_line(finding.text, 2)
        if evidence := section.evidence(finding):
            out.one_line(evidence, 2, "dim")
    if users := audit.worst_users[:_USERS]:
        named = (wording.noted(wording.clip(u.user, 40), section.findings_of(u)) for u in users)
        out.say(wording.headed(_("The worst users"), series(named)))
    for result in (each for each in expectations.counted(version) if each.status != "pass"):
        words = wording.headed(expectations.label(result), expectations.figure(result))
        out.item(out.mark(expectations.mark(result)), out.text(words))
    reasons = dict.fromkeys(wording.why(version.metrics[metric.id]) for metric in METRICS)
    if notes := sentences((*reasons, *map(translate, version.steps["audit"].notes))):
        out.say(notes, "dim")


def _row(out: Terminal, metric: AuditMetric, version: VersionCard, audit: Audit) -> list[Text]:
    reading = version.metrics[metric.id]
    line, mark = wording.line(metric, reading.line) if reading.line else "", wording.mark(reading)
    measured = reading.value is not None
    words = [
        wording.label(metric, None),
        f"{audit.counts[metric.kind]:,}" * measured,
        wording.value(metric, reading) * measured,
        wording.interval(metric, reading.low, reading.high) or wording.value(metric, reading),
        f"{reading.unsure:,}" * measured,
    ]
    return [*map(out.text, words), out.text(f"{line} {mark.symbol}", str(out.mark(mark).style))]


def _examples(version: VersionCard, audit: Audit) -> list[Finding]:
    """The worst of each kind, and first of the kinds that fail."""
    first = {finding.kind: finding for finding in reversed(audit.worst_findings)}
    kinds = [kind for kind in BY_KIND if kind in first]
    kinds.sort(key=lambda kind: version.metrics[BY_KIND[kind].id].status != "fail")
    return [first[kind] for kind in kinds[:_FINDINGS]]
