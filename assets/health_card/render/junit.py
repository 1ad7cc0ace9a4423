"""The card as JUnit XML: a suite for each version, and a case for each thing that counts.

CI servers show a skipped case as green. So whatever is undecided is an error, and only what
cannot keep a version from passing is skipped. Names are the same in every language, so that a
server keeps each case's history.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from memcheckup.assets.audit import section as audit
from memcheckup.assets.health_card.render import expectations, summary
from memcheckup.display import layout, wording
from memcheckup.lang import _, commas, sentences, series, translate
from memcheckup.metrics.declaration import Metric
from memcheckup.metrics.own import with_own_metrics
from memcheckup.schema.card import Card, Fault, VersionCard
from memcheckup.schema.expectations import ExpectationResult

_RESULTS = {"fail": "failure", "inconclusive": "error", "pass": None}
_TOTALS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


@dataclass(frozen=True)
class _Test:
    group: str
    name: str
    status: str
    message: str
    detail: str = ""


@with_own_metrics
def render(card: Card) -> str:
    root = Element("testsuites", name="memcheckup")
    remarks = [wording.headed(_("Warning"), translate(warning)) for warning in card.warnings]
    remarks += [wording.headed(_("Note"), translate(note)) for note in card.notes]
    for found in summary.summaries(card):
        version = card.versions[found.name]
        verdict = sentences((_verdict(version), found.tally))
        flags = [
            _("Flag: {label}: {text}.", label=translate(flag.label), text=translate(flag.text))
            for flag in version.diagnosis.flags
        ]
        fix = sentences((found.order, found.advice)) if found.fix else ""
        lines = [verdict, *found.scope, found.simulated, *flags, *found.remarks, fix, *remarks]
        lines += audit.lines(version)
        _suite(root, card, found.name, _tests(version), lines)
    if not card.versions:
        nothing = _Test(
            "verdict", "verdict", "inconclusive", _("No version has been measured yet.")
        )
        _suite(root, card, "memcheckup", [nothing], remarks)
    _count(root)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _verdict(version: VersionCard) -> str:
    return _("Verdict: {verdict}.", verdict=_(version.verdict))


def _tests(version: VersionCard) -> list[_Test]:
    tests = [*_lines(version), *_regressions(version), *map(_fault, version.must_pass)]
    tests += map(_expectation, expectations.counted(version))
    for step, report in version.steps.items():
        if step in version.covers and report.state != "done":
            state = _("This step is {state}.", state=_(report.state))
            message = sentences((state, translate(report.reason)))
            tests.append(_Test(step, "state", "inconclusive", message))
    # The verdict can rest on something that no line shows, and must not come out green then.
    shown = any(test.status == version.verdict for test in tests)
    if version.reasons or not shown:
        message = sentences(map(wording.sentence, version.reasons)) or _verdict(version)
        tests.append(_Test("verdict", "verdict", version.verdict, message))
    return tests


def _lines(version: VersionCard) -> Iterator[_Test]:
    for metric, reading in layout.declared(version.metrics):
        kind = wording.mark(reading).kind
        if layout.counts(metric, version) and (reading.line or kind in _RESULTS):
            found = summary.finding(metric, reading, version)
            cell = layout.cell(metric, reading)
            spread = cell.interval and _("95% interval {span}", span=cell.interval)
            facts = commas((spread, cell.n, *cell.details))
            cure = sentences((_("{text}.", text=facts), *_remedies(metric, version)))
            detail = cure if kind == "fail" else facts
            message = wording.headed(found.label, found.words)
            yield _Test(metric.step, metric.id, kind, message, detail)


def _remedies(metric: Metric, version: VersionCard) -> Iterator[str]:
    """These two fail for several causes, and the diagnosis knows which."""
    traced = metric.id in ("retention", "unsupported_rate") and version.diagnosis.layer == "write"
    return map(translate, version.diagnosis.remedies if traced else [metric.remedy])


def _regressions(version: VersionCard) -> Iterator[_Test]:
    against = version.against
    if against is None or "regression" not in version.gate:
        return
    statuses = set()
    for metric, change in summary.changes(against):
        if change.status != "info":
            statuses.add(change.status)
            row = summary.difference(metric, change, version)
            message = _(
                "{label}: {before} in {other}, {after} now.",
                label=row.label,
                before=row.before,
                other=against.version,
                after=row.after,
            )
            worse = [flip.id for flip in against.flipped if flip.metric == metric.id and flip.worse]
            flips = _("Cases that got worse: {cases}.", cases=series(worse)) if worse else ""
            detail = sentences((_("Change {change}, {n}.", change=row.change, n=row.n), flips))
            yield _Test("regression", metric.id, change.status, message, detail)
    statuses.update(fault.status for fault in against.faults)
    yield from map(_fault, against.faults)
    if against.verdict not in statuses:
        why = against.reason or _(against.verdict)
        message = _("Against {other}: {why}", other=against.version, why=why)
        yield _Test("regression", "comparison", against.verdict, message)


def _fault(fault: Fault) -> _Test:
    return _Test(fault.step, fault.kind, fault.status, translate(fault.text), series(fault.cases))


def _expectation(result: ExpectationResult) -> _Test:
    message = wording.headed(expectations.label(result), expectations.figure(result))
    kind = expectations.mark(result).kind
    return _Test(result.step, result.name, kind, message, expectations.details(result))


def _suite(root: Element, card: Card, name: str, tests: list[_Test], lines: list[str]) -> None:
    name = wording.plain(name)
    stamp = f"{card.generated_at:%Y-%m-%dT%H:%M:%S}"
    suite = SubElement(root, "testsuite", name=name, timestamp=stamp, time="0")
    for test in tests:
        case = SubElement(suite, "testcase", classname=f"{name}.{test.group}", name=test.name)
        message = wording.plain(test.message)
        text = f"{message}\n{wording.plain(test.detail)}".strip()
        if tag := _RESULTS.get(test.status, "skipped"):
            result = SubElement(case, tag, message=message)
            if tag != "skipped":
                result.set("type", test.status)
            result.text = text
        else:
            SubElement(case, "system-out").text = text
    SubElement(suite, "system-out").text = "\n".join(wording.plain(line) for line in lines if line)
    _count(suite)


def _count(parent: Element) -> None:
    parent.set("tests", str(len(parent.findall(".//testcase"))))
    for total, tag in _TOTALS.items():
        parent.set(total, str(len(parent.findall(f".//testcase/{tag}"))))
