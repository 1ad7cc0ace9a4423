"""Draws the cases for a sheet of labels.

The cases on which the judge is unsure come first. Of the rest, half are cases that it accepted and
half are cases that it rejected, so that both labels occur however good the system is. Within each
half, the cases behind a metric are a simple random sample. That is what allows the metric to be
corrected for the judge's errors.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from memcheckup.assets.offline.results import read_steps
from memcheckup.assets.project import Project
from memcheckup.files import digest
from memcheckup.metrics.catalog import METRICS
from memcheckup.resources.labels import counting
from memcheckup.resources.labels import trust as judge_trust
from memcheckup.resources.labels.frames import Frame
from memcheckup.resources.labels.stored import Draw, Drawn, Item, Label, Sample
from memcheckup.review import pools
from memcheckup.review.unsure import support
from memcheckup.schema.trust import Kind
from memcheckup.stats import intervals
from memcheckup.stats.agreement import effective_size

SIZE = 50
# The 30 labels that trust needs, and some to spare for blanks.
_LEADING_SHARE = 36
WIDEN_BELOW = 0.85
_FRAMED_PER_OTHER = {True: 3, False: 1}
"""A metric's own rejected cases may all be declines, or the judge's own misses."""
_UNSURE_UNNEEDED = _LEADING_SHARE - judge_trust.FEWEST_LABELS
"""How many unsure cases a judge gets where no line waits for them."""
_VERDICTS = (True, False)


@dataclass(frozen=True)
class DrawnCases:
    """The cases drawn for one sheet. `widened` names the judges that got a larger sample."""

    cases: list[Item]
    merges: list[Item]
    widened: list[Kind]
    unsure: int
    """How many of the first cases the judges are unsure of."""
    unsure_left: int
    drawn: Drawn
    """The store's record of drawn cases, with these added."""


def draw(project: Project, version: str, kinds: Sequence[Kind]) -> DrawnCases:
    """Draw the next unlabelled cases. They are the same each time until some are labelled."""
    tables, labels = pools.stored(project, version), project.judges.stored.labels
    before = Drawn.read(project.store.root)
    found = {kind: pools.pool(project, version, kind, tables) for kind in kinds}
    failing, waiting = _judges_of_lines(project, version)
    samplers = {
        kind: Sampler(pool, before, project.judges.stored.of(kind), kind in waiting)
        for kind, pool in found.items()
        if pool.units or pool.others or pool.unsure
    }
    trust = {kind: project.judges.trust(kind) for kind in samplers}
    short = [kind for kind in samplers if kind in waiting or not judge_trust.enough(trust[kind])]
    shares = _shares([*samplers], short, failing | waiting)
    for kind, sampler in samplers.items():
        sampler.take(shares[kind])
    # Where one kind runs out of cases, the others fill the sheet.
    for sampler in samplers.values():
        sampler.take(SIZE - sum(len(each.taken) for each in samplers.values()))
    widened = [
        kind for kind in samplers if trust[kind].n and (trust[kind].agreement or 0) < WIDEN_BELOW
    ]
    for kind in widened:
        samplers[kind].take(max(len(samplers[kind].taken), SIZE // 2))
    # An id is a hash of the text alone, so this order says nothing of the verdicts.
    cases = [sampler.taken[id_] for sampler in samplers.values() for id_ in sorted(sampler.taken)]
    unsure = {item.id for pool in found.values() for item in pool.unsure} - labels.keys()
    if "fact" in kinds:
        doubted, unsupported = _support_cases(project, version)
        unsure |= doubted.keys()
        cases += islice((doubted | unsupported).values(), SIZE)
    cases.sort(key=lambda item: item.id not in unsure)
    first = sum(item.id in unsure for item in cases)
    merges = {item.id: item for item in pools.merges(tables) if item.id not in labels}
    items = before.items | {item.id: item for item in cases} | merges
    samples = before.samples | {
        k: v for sampler in samplers.values() for k, v in sampler.record().items()
    }
    drawn = Drawn(items=items, samples=samples)
    return DrawnCases(cases, [*merges.values()], widened, first, len(unsure) - first, drawn)


def _support_cases(project: Project, version: str) -> list[dict[str, Item]]:
    """As `support`, by id, where labels could turn the line of `unsupported_rate`."""
    write = read_steps(project, version, ["write"]).get("write")
    line = write.readings.get("unsupported_rate") if write else None
    if not (write and line and (line.unsettled or line.status == "fail")):
        return [{}, {}]
    labels, found = project.judges.stored.labels, support(write.attempt.tables)
    return [{item.id: item for item in items if item.id not in labels} for items in found]


def _judges_of_lines(project: Project, version: str) -> tuple[set[Kind], set[Kind]]:
    """The judges behind the failed lines, and those behind the lines that wait for labels."""
    lines = [
        pair for step in read_steps(project, version).values() for pair in step.readings.items()
    ]
    lines = [pair for pair in lines if pair[0] not in project.settings.metrics]
    failing = {kind for n, r in lines if r.status == "fail" for kind in METRICS[n].rests_on}
    return failing, {kind for n, r in lines if r.unsettled for kind in METRICS[n].rests_on}


def _shares(
    kinds: Sequence[Kind], short: Sequence[Kind], deciding: Collection[Kind]
) -> dict[Kind, int]:
    """Divide a sheet among the judges.

    One sheet has too few labels to trust two judges, so a judge that is `short` of labels gets most
    of it. That is never done at the cost of a judge that is `deciding` the verdict.
    """
    rivals = {*kinds}.intersection(deciding)
    leading = next((kind for kind in short if rivals <= {kind}), None)
    if leading is None or len(kinds) == 1:
        return {kind: SIZE // len(kinds) for kind in kinds}
    rest = (SIZE - _LEADING_SHARE) // (len(kinds) - 1)
    return dict.fromkeys(kinds, rest) | {leading: _LEADING_SHARE}


class Sampler:
    """Draws one judge's cases. Later sheets continue the random order that the first one fixed."""

    def __init__(
        self, pool: pools.Pool, before: Drawn, labels: Mapping[str, Label], waited_for: bool = False
    ) -> None:
        """`waited_for` says that a line stays undecided until the unsure cases have labels."""
        self.taken: dict[str, Item] = {}
        self._pool, self._items, self._labels = pool, before.items, labels
        frame = pool.frame
        self._sample = frame and (before.samples.get(frame.id) or _new_sample(frame))
        self._reached: dict[bool, list[str | None]] = {verdict: [] for verdict in _VERDICTS}
        self._wordings = {self._wording(kept.item) for kept in labels.values()}
        unsure = islice(filter(self._is_new, pool.unsure), None if waited_for else _UNSURE_UNNEEDED)
        self._cases = chain(unsure, self._alternating())

    def take(self, count: int) -> None:
        """Add up to `count` more cases to `taken`."""
        for item in islice(self._cases, max(0, count)):
            self.taken[item.id] = item
            self._wordings.add(self._wording(item))

    def record(self) -> dict[str, Sample]:
        """How far the random sample has been drawn, by the frame's id, for the store."""
        if not (self._pool.frame and self._sample):
            return {}
        reached = [tuple(ids) for ids in self._reached.values()]
        strata = tuple(
            Draw(units=old.units, drawn=max(old.drawn, ids, key=len))
            for old, ids in zip(self._sample.strata, reached, strict=True)
        )
        sheets = sorted({*self._sample.sheets, tuple(map(len, reached))}, key=sum)
        update = {"strata": strata, "sheets": tuple(sheets)}
        return {self._pool.frame.id: self._sample.model_copy(update=update)}

    def _alternating(self) -> Iterator[Item]:
        # A class that is short of labels has a head start.
        counts = {
            verdict: min(
                judge_trust.FEWEST_OF_A_CLASS,
                sum(k.label == verdict for k in self._labels.values()),
            )
            for verdict in _VERDICTS
        }
        streams = {verdict: self._mixed(verdict) for verdict in _VERDICTS}
        while streams:
            verdict = min(streams, key=counts.__getitem__)
            if item := next(streams[verdict], None):
                counts[verdict] += 1
                yield item
            else:
                del streams[verdict]

    def _mixed(self, verdict: bool) -> Iterator[Item]:
        lazy = [case for said, case in self._pool.others if said == verdict]
        lazy += [] if verdict else self._pool.crossed
        varied = self._repeats_last(filter(None, (case() for case in lazy)))
        framed, others = (filter(self._is_new, cases) for cases in (self._framed(verdict), varied))
        for at, item in enumerate(framed, 1):
            yield from filter(None, [item])
            if at % _FRAMED_PER_OTHER[verdict] == 0:
                yield from filter(None, islice(others, 1))
        yield from filter(None, others)

    def _wording(self, item: Item) -> str:
        return counting.wording(item, item.actual in self._pool.declines)

    def _repeats_last(self, items: Iterable[Item]) -> Iterator[Item]:
        """Move texts that are already on a sheet to the end, since they add nothing to trust."""
        repeats = []
        for item in items:
            if self._wording(item) in self._wordings:
                repeats.append(item)
            else:
                yield item
        yield from repeats

    def _framed(self, verdict: bool) -> Iterator[Item | None]:
        """The frame's cases in their random order.

        A case that already has a label still counts as drawn, or the sample would be biased.
        """
        if not self._sample:
            return
        stratum = self._sample.strata[_VERDICTS.index(verdict)]
        for at, unit in enumerate(stratum.units):
            if at < len(stratum.drawn):
                id_ = stratum.drawn[at]
                item = self._items.get(id_ or "")
            else:
                item = self._pool.units[unit]()
                id_ = item.id if item else None
            self._reached[verdict].append(id_)
            yield item

    def _is_new(self, item: Item | None) -> bool:
        return item is not None and item.id not in self._labels and item.id not in self.taken


def _new_sample(frame: Frame) -> Sample:
    rows = frame.rows
    share = intervals.share(rows["verdict"].to_list(), [1] * len(rows), rows["cluster"])
    units = sorted(rows.select("unit", "verdict").rows(), key=lambda row: digest(frame.id, row[0]))
    strata = (Draw(units=tuple(u for u, said in units if said == v)) for v in _VERDICTS)
    return Sample(effective=effective_size(share), strata=tuple(strata))
