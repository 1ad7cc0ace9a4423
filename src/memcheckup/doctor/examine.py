"""The order of the doctor's checks, and what becomes of one that cannot be made."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from memcheckup.doctor import (
    abilities,
    answers,
    chinese,
    cleanup,
    crowding,
    dates,
    indexing,
    isolation,
    long_turn,
    probes,
    sharing,
    sizes,
    structure,
)
from memcheckup.doctor.findings import LABELS, Finding, Report
from memcheckup.doctor.visit import Clock, Examination, OutOfTime, User
from memcheckup.errors import CheckupError
from memcheckup.resources.hosting.faults import SystemFault, Transient, UnsupportedError
from memcheckup.resources.systems.driver import Driver
from memcheckup.resources.systems.spec import SystemSpec

_REPLIES = ("I will keep that in mind.", "Thank you for the news.")
_MEND = "Mend that call. A run would count each such case as an error."


def examine(spec: SystemSpec, seconds: float, clock: Clock) -> Report:
    started = clock.now()
    driver = Driver(spec)
    if spec.builtin:
        _load_models(driver)
    # A system that is slow to start still gets half of the time.
    end = max(started + seconds, clock.now() + seconds / 2)
    visit = Examination(driver, spec, end, clock)
    exam = _Exam(visit)
    try:
        exam.run()
    finally:
        visit.release_reserve(hurry=exam.error is not None)
        try:
            exam.clean_up()
        finally:
            visit.close()
            with suppress(SystemFault):
                driver.close()
    checks = {name: exam.findings[name] for name in LABELS if name in exam.findings}
    return Report(spec.version, clock.now() - started, checks, abilities.reasons(visit), exam.error)


def _load_models(driver: Driver) -> None:
    """A reference system fetches each model at its first use, which is part of starting it."""
    with suppress(SystemFault):
        driver.add("warm-up", probes.session(1, probes.FIRST, _texts(probes.EARLIER)))
        driver.add("warm-up", probes.session(2, probes.SECOND, _texts(probes.LATER)))
        driver.search("warm-up", probes.LATER[0].question, 1, probes.NOW)
        driver.optional("delete_user", "warm-up")


class _Exam:
    def __init__(self, visit: Examination) -> None:
        self.visit = visit
        self.findings: dict[str, Finding] = {}
        self.error: str | None = None
        self._before_main = 0
        self._hoard = sizes.LargeUser([], whole=False)

    def run(self) -> None:
        visit = self.visit
        unchecked = Finding("inconclusive", "It was not checked.", "Mend the fault above first.")
        try:
            self._checks()
        except OutOfTime as late:
            why = f", and {late}" if late.args else ""
            cure = "Allow more time with --seconds."
            unchecked = Finding("inconclusive", f"It was not checked: time ran out{why}.", cure)
            if "add" not in visit.seconds:
                self.error = f"No write was finished in time{why}."
        except (Transient, CheckupError) as fault:
            why = visit.driver.redact(str(fault)).rstrip(".")
            self.error = f"The system stopped answering: {why}."
            unchecked = Finding(
                "inconclusive", "It was not checked.", "Run it again when it is up."
            )
        # Any reply may have shown a leak, also one to a check that came later or did not end.
        if isolation.leaks(visit):
            self.findings["isolation"] = isolation.judge(visit, self._before_main)
        for name, method in (("listing", "memories"), ("k", "search"), ("crowding", "search")):
            if method in visit.lacks:
                self.findings[name] = _LACKING[method]
        wanted = {"cleanup": False, "answers": self._answers, "structure": structure.shown(visit)}
        for name in (name for name in LABELS if wanted.get(name, True)):
            self.findings.setdefault(name, unchecked)

    def clean_up(self) -> None:
        visit = self.visit
        finding = Finding("inconclusive", "It was not checked, since nothing was written.")
        if any(user.sessions for user in visit.users):
            text = f"Test users may remain. Their ids begin with {visit.stem}."
            finding = Finding("inconclusive", text, "Delete them when the system is up.")
            with suppress(CheckupError):
                finding = cleanup.judge(visit, leaking=bool(isolation.leaks(visit)))
        if finding.status == "fail" and (self.error or not visit.main.written_at):
            finding = Finding("inconclusive", finding.finding, "Mend the fault above first.")
        self.findings["cleanup"] = finding

    @property
    def _answers(self) -> bool:
        return self.visit.settings.agent.use == "system" or "search" in self.visit.lacks

    @property
    def _remembers(self) -> bool:
        """Whether its answers can show what it holds."""
        return "answers" in self.findings and self.findings["answers"].status == "pass"

    def _checks(self) -> None:
        visit = self.visit
        with self._blaming("indexing", "add"):
            self._write()
        if "add" in visit.broken:
            return
        with self._blaming("indexing", "search"):
            indexing.observe(visit)
        with self._blaming("listing", "memories"):
            if visit.can("memories"):
                visit.listing(visit.main)
        self._judge("indexing", partial(indexing.judge, visit))
        with self._blaming("indexing", "search"):
            self._read(visit.neighbour)
        self._judge("dates", partial(dates.judge, visit))
        if self._answers:
            self._judge("answers", partial(answers.judge, visit))
        self._judge("isolation", self._isolation)
        self._judge("chinese", self._chinese)
        with self._blaming("structure"):
            if finding := structure.judge(visit):
                self.findings["structure"] = finding
        if visit.shows_memories or self._remembers:
            self._among_others()
        if visit.shows_memories:
            with self._blaming("indexing", "add"):
                self._hoard = sizes.write(visit)
        if visit.can("memories"):
            self._judge("listing", partial(sizes.judge_listing, visit, self._hoard))
        if visit.can("search"):
            self._judge("k", partial(sizes.judge_k, visit, self._hoard))
        # A part of the index may have been later than all that was waited for.
        if visit.can("search") and not visit.lag:
            with suppress(OutOfTime, SystemFault):
                indexing.recheck(visit)
            if any(user.late for user in visit.users):
                self.findings["indexing"] = indexing.judge(visit)

    def _among_others(self) -> None:
        """What production has and a small test lacks. All is written first, so that a system that
        lags is waited for once."""
        visit, crowd = self.visit, None
        if isolation.leaks(visit):
            text = "It was not checked, since users are given each other's memories."
            unchecked = Finding("inconclusive", text, "Mend the leak first.")
            self.findings |= dict.fromkeys(("sharing", "crowding"), unchecked)
        if "sharing" not in self.findings:
            with self._blaming("sharing"):
                self._require_time()
                sharing.write(visit, visit.twin)
        with self._blaming("long_turn", cure=long_turn.SPLIT):
            self._require_time()
            long_turn.write(visit)
        if "crowding" not in self.findings and visit.can("search"):
            with self._blaming("crowding"):
                self._require_time()
                crowd = crowding.begin(visit)
        self._judge("sharing", partial(sharing.judge, visit))
        self._judge("long_turn", partial(long_turn.judge, visit))
        if crowd:
            with self._blaming("crowding"):
                crowding.write(visit, crowd)
            self._judge("crowding", partial(crowding.judge, visit, crowd))

    def _require_time(self) -> None:
        if not self.visit.has_time_to_write:
            raise OutOfTime

    def _write(self) -> None:
        visit = self.visit
        first = visit.glance(visit.stranger, probes.EARLIER[0].question)
        visit.boilerplate = {m.text for m in visit.own(visit.stranger, first)}
        visit.sightings.clear()
        sharing.write(visit, visit.neighbour)
        visit.glance(visit.neighbour, probes.NEIGHBOUR[0].text)
        self._before_main = len(visit.sightings)
        with self._blaming("chinese", cure=chinese.UTF8):
            visit.add(visit.chinese, probes.session(1, probes.FIRST, _texts(probes.CHINESE)))
        visit.add(visit.main, probes.session(1, probes.FIRST, _texts(probes.EARLIER), _REPLIES[0]))
        visit.add(visit.main, probes.session(2, probes.SECOND, _texts(probes.LATER), _REPLIES[1]))

    def _read(self, user: User) -> None:
        visit = self.visit
        indexing.settle(visit, user, lambda: any(visit.find(user, p) for p in user.probes))
        if visit.can("search"):
            for probe in visit.some(user.probes, 0 if visit.can("memories") else 2):
                visit.find(user, probe)

    def _isolation(self) -> Finding:
        isolation.observe(self.visit)
        return isolation.judge(self.visit, self._before_main)

    def _chinese(self) -> Finding:
        visit = self.visit
        self._read(visit.chinese)
        if visit.can("memories"):
            visit.listing(visit.chinese)
        return chinese.judge(visit)

    def _judge(self, name: str, judge: Callable[[], Finding]) -> None:
        if name not in self.findings:
            with self._blaming(name):
                self.findings[name] = judge()

    @contextmanager
    def _blaming(self, name: str, method: str = "", cure: str = _MEND) -> Iterator[None]:
        """A call that fails for good fails this check, and `method` is then done without."""
        try:
            yield
        except Transient:
            raise
        except SystemFault as fault:
            if isinstance(fault, UnsupportedError) and method != "add":
                return
            self.findings[name] = Finding("fail", f"A call failed: {fault}", cure)
            if method:
                self.visit.broken.add(method)


_LACKING = {
    "memories": Finding(
        "not_measured",
        "The system does not list what it stores.",
        "Add memories(user), or waive the write step's lines.",
    ),
    "search": Finding("not_measured", "The system has no search."),
}


def _texts(facts: tuple[probes.Probe, ...]) -> list[str]:
    return [fact.text for fact in facts]
