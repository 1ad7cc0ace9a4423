"""Runs the doctor's checks in order, and decides the result of a check that cannot be made.

The checks have limits. A cut above the number of facts written does not show, and nor does a user
filter behind more candidates than the crowd has. Where a search joins two indexes, a fault in one
does not show while the other finds the memory. A limit in both the listing and the search looks
like a small store. A lag shorter than one search may go unseen.
"""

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
from memcheckup.doctor.examination import Clock, Examination, OutOfTime, ProbeUser
from memcheckup.doctor.findings import LABELS, CheckResult, DoctorReport
from memcheckup.errors import CheckupError
from memcheckup.resources.hosting.faults import SystemFault, Transient, UnsupportedError
from memcheckup.resources.systems.driver import Driver
from memcheckup.resources.systems.spec import SystemSpec

_REPLIES = ("I will keep that in mind.", "Thank you for the news.")
_MEND = "Mend that call. A run would count each such case as an error."


def examine(spec: SystemSpec, seconds: float, clock: Clock) -> DoctorReport:
    """Run every check on a system in about `seconds`, and then delete the test users."""
    started = clock.now()
    driver = Driver(spec)
    if spec.builtin:
        _load_models(driver)
    # A system that is slow to start still gets half of the time.
    end = max(started + seconds, clock.now() + seconds / 2)
    exam = Examination(driver, spec, end, clock)
    runner = _CheckRunner(exam)
    try:
        runner.run()
    finally:
        exam.release_reserve(hurry=runner.error is not None)
        try:
            runner.clean_up()
        finally:
            exam.close()
            with suppress(SystemFault):
                driver.close()
    checks = {name: runner.findings[name] for name in LABELS if name in runner.findings}
    return DoctorReport(
        spec.version, clock.now() - started, checks, abilities.reasons(exam), runner.error
    )


def _load_models(driver: Driver) -> None:
    """Make a reference system load its models.

    It loads each at its first use, and that time belongs to starting the system and not to a check.
    """
    with suppress(SystemFault):
        driver.add("warm-up", probes.session(1, probes.FIRST, _texts(probes.EARLIER)))
        driver.add("warm-up", probes.session(2, probes.SECOND, _texts(probes.LATER)))
        driver.search("warm-up", probes.LATER[0].question, 1, probes.NOW)
        driver.optional("delete_user", "warm-up")


class _CheckRunner:
    """Runs the checks, and collects their results in `findings`."""

    def __init__(self, exam: Examination) -> None:
        self.exam = exam
        self.findings: dict[str, CheckResult] = {}
        self.error: str | None = None
        self._before_main = 0
        self._written = sizes.LargeWrite([], whole=False)

    def run(self) -> None:
        exam = self.exam
        unchecked = CheckResult(
            "inconclusive", "It was not checked.", "Mend the fault above first."
        )
        try:
            self._checks()
        except OutOfTime as late:
            why = f", and {late}" if late.args else ""
            cure = "Allow more time with --seconds."
            unchecked = CheckResult("inconclusive", f"It was not checked: time ran out{why}.", cure)
            if "add" not in exam.seconds:
                self.error = f"No write was finished in time{why}."
        except (Transient, CheckupError) as fault:
            why = exam.driver.redact(str(fault)).rstrip(".")
            self.error = f"The system stopped answering: {why}."
            unchecked = CheckResult(
                "inconclusive", "It was not checked.", "Run it again when it is up."
            )
        # Any reply may have shown a leak, also one to a check that came later or did not end.
        if isolation.leaks(exam):
            self.findings["isolation"] = isolation.judge(exam, self._before_main)
        for name, method in (("listing", "memories"), ("k", "search"), ("crowding", "search")):
            if method in exam.lacks:
                self.findings[name] = _LACKING[method]
        wanted = {"cleanup": False, "answers": self._answers, "structure": structure.shown(exam)}
        for name in (name for name in LABELS if wanted.get(name, True)):
            self.findings.setdefault(name, unchecked)

    def clean_up(self) -> None:
        exam = self.exam
        finding = CheckResult("inconclusive", "It was not checked, since nothing was written.")
        if any(user.sessions for user in exam.users):
            text = f"Test users may remain. Their ids begin with {exam.stem}."
            finding = CheckResult("inconclusive", text, "Delete them when the system is up.")
            with suppress(CheckupError):
                finding = cleanup.judge(exam, leaking=bool(isolation.leaks(exam)))
        if finding.status == "fail" and (self.error or not exam.main.written_at):
            finding = CheckResult("inconclusive", finding.finding, "Mend the fault above first.")
        self.findings["cleanup"] = finding

    @property
    def _answers(self) -> bool:
        return self.exam.settings.agent.use == "system" or "search" in self.exam.lacks

    @property
    def _remembers(self) -> bool:
        """Whether the agent's answers can show what the system has stored."""
        return "answers" in self.findings and self.findings["answers"].status == "pass"

    def _checks(self) -> None:
        exam = self.exam
        with self._failing_check("indexing", "add"):
            self._write()
        if "add" in exam.broken:
            return
        with self._failing_check("indexing", "search"):
            indexing.observe(exam)
        with self._failing_check("listing", "memories"):
            if exam.can("memories"):
                exam.listing(exam.main)
        self._judge("indexing", partial(indexing.judge, exam))
        with self._failing_check("indexing", "search"):
            self._read(exam.neighbour)
        self._judge("dates", partial(dates.judge, exam))
        if self._answers:
            self._judge("answers", partial(answers.judge, exam))
        self._judge("isolation", self._isolation)
        self._judge("chinese", self._chinese)
        with self._failing_check("structure"):
            if finding := structure.judge(exam):
                self.findings["structure"] = finding
        if exam.shows_memories or self._remembers:
            self._production_checks()
        if exam.shows_memories:
            with self._failing_check("indexing", "add"):
                self._written = sizes.write(exam)
        if exam.can("memories"):
            self._judge("listing", partial(sizes.judge_listing, exam, self._written))
        if exam.can("search"):
            self._judge("k", partial(sizes.judge_k, exam, self._written))
        # A part of the index may have been later than all that was waited for.
        if exam.can("search") and not exam.lag:
            with suppress(OutOfTime, SystemFault):
                indexing.recheck(exam)
            if any(user.late for user in exam.users):
                self.findings["indexing"] = indexing.judge(exam)

    def _production_checks(self) -> None:
        """Check what production has and a small test lacks: shared facts, long turns and crowds.

        Everything is written first, so that a system with slow indexing is waited for only once.
        """
        exam, crowd = self.exam, None
        if isolation.leaks(exam):
            text = "It was not checked, since users are given each other's memories."
            unchecked = CheckResult("inconclusive", text, "Mend the leak first.")
            self.findings |= dict.fromkeys(("sharing", "crowding"), unchecked)
        if "sharing" not in self.findings:
            with self._failing_check("sharing"):
                self._require_time()
                sharing.write(exam, exam.twin)
        with self._failing_check("long_turn", cure=long_turn.SPLIT):
            self._require_time()
            long_turn.write(exam)
        if "crowding" not in self.findings and exam.can("search"):
            with self._failing_check("crowding"):
                self._require_time()
                crowd = crowding.begin(exam)
        self._judge("sharing", partial(sharing.judge, exam))
        self._judge("long_turn", partial(long_turn.judge, exam))
        if crowd:
            with self._failing_check("crowding"):
                crowding.write(exam, crowd)
            self._judge("crowding", partial(crowding.judge, exam, crowd))

    def _require_time(self) -> None:
        if not self.exam.has_time_to_write:
            raise OutOfTime

    def _write(self) -> None:
        exam = self.exam
        first = exam.try_read(exam.empty_user, probes.EARLIER[0].question)
        exam.boilerplate = {m.text for m in exam.own(exam.empty_user, first)}
        exam.observations.clear()
        sharing.write(exam, exam.neighbour)
        exam.try_read(exam.neighbour, probes.NEIGHBOUR[0].text)
        self._before_main = len(exam.observations)
        with self._failing_check("chinese", cure=chinese.UTF8):
            exam.add(exam.chinese, probes.session(1, probes.FIRST, _texts(probes.CHINESE)))
        exam.add(exam.main, probes.session(1, probes.FIRST, _texts(probes.EARLIER), _REPLIES[0]))
        exam.add(exam.main, probes.session(2, probes.SECOND, _texts(probes.LATER), _REPLIES[1]))

    def _read(self, user: ProbeUser) -> None:
        exam = self.exam
        indexing.settle(exam, user, lambda: any(exam.find(user, p) for p in user.probes))
        if exam.can("search"):
            for probe in exam.some(user.probes, 0 if exam.can("memories") else 2):
                exam.find(user, probe)

    def _isolation(self) -> CheckResult:
        isolation.observe(self.exam)
        return isolation.judge(self.exam, self._before_main)

    def _chinese(self) -> CheckResult:
        exam = self.exam
        self._read(exam.chinese)
        if exam.can("memories"):
            exam.listing(exam.chinese)
        return chinese.judge(exam)

    def _judge(self, name: str, judge: Callable[[], CheckResult]) -> None:
        if name not in self.findings:
            with self._failing_check(name):
                self.findings[name] = judge()

    @contextmanager
    def _failing_check(self, name: str, method: str = "", cure: str = _MEND) -> Iterator[None]:
        """If a call in the block fails permanently, fail the check `name`.

        Later checks then avoid `method`.
        """
        try:
            yield
        except Transient:
            raise
        except SystemFault as fault:
            if isinstance(fault, UnsupportedError) and method != "add":
                return
            self.findings[name] = CheckResult("fail", f"A call failed: {fault}", cure)
            if method:
                self.exam.broken.add(method)


_LACKING = {
    "memories": CheckResult(
        "not_measured",
        "The system does not list what it stores.",
        "Add memories(user), or waive the write step's lines.",
    ),
    "search": CheckResult("not_measured", "The system has no search."),
}


def _texts(facts: tuple[probes.Probe, ...]) -> list[str]:
    return [fact.text for fact in facts]
