"""The health card as data. Its JSON form is public: keys may be added, never renamed or removed."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Literal

from memcheckup.lang import Translatable
from memcheckup.schema.audit import Audit
from memcheckup.schema.breakdowns import Breakdowns
from memcheckup.schema.decision import Action, Helps, Trend
from memcheckup.schema.expectations import Expectations
from memcheckup.schema.experiments import Experiments
from memcheckup.schema.figure import Figure
from memcheckup.schema.leaderboard import Leaderboard
from memcheckup.schema.own_metrics import OwnMetric
from memcheckup.schema.soak import Soak
from memcheckup.schema.structure import Structure
from memcheckup.schema.trust import Trust
from memcheckup.stats.records import Estimate, Frozen
from memcheckup.steps import Layer, Step

Verdict = Literal["pass", "fail", "inconclusive"]
Status = Literal["pass", "fail", "inconclusive", "not_measured", "info"]


class PassLine(Frozen):
    """A pass line. With `relative`, `max` is the margin on the worsening against control."""

    min: float | None = None
    max: float | None = None
    strict_min: bool = False
    strict_max: bool = False
    relative: bool = False
    warning: bool = False
    """Missing it is shown, and fails nothing."""


class MetricResult(Figure):
    """A figure with its status against its pass line. `reason` explains an unclear status."""

    status: Status
    line: PassLine | None = None
    marginal: bool = False
    """The interval straddles the line."""
    unsettled: bool = False
    """Inconclusive until more cases have labels.

    Either its unsure cases could change the status, or the labels so far do.
    """
    blocking: bool = False
    """Not measured, and that keeps the version from passing."""
    outcome: Literal["better", "no worse", "worse"] | None = None
    """How a canary stands against control."""


class CaseTurn(Frozen):
    """A turn of the suite that bears on a case. A long one is cut, and its secrets are masked."""

    id: str
    time: datetime
    role: str
    text: str


class FailingCase(Frozen):
    """One case that went wrong, or that ended in an error."""

    step: Step
    id: str
    user: str
    problem: Translatable
    asked: Translatable
    expected: tuple[Translatable, ...] = ()
    returned: tuple[Translatable, ...] = ()
    context: tuple[Translatable, ...] = ()
    """For a task, the memories in the agent's prompt."""
    cause: Translatable | None = None
    """For a fault of the store, its kind. `remedy` fits it."""
    remedy: Translatable | None = None
    evidence: tuple[str, ...] = ()
    """The turns that bear most on the memory in `returned`."""
    error: bool = False
    unsure: bool = False
    """It went wrong only by the judge's best guess."""
    explain: str | None = None
    """The command that shows this case in full."""
    turns: tuple[CaseTurn, ...] = ()


class StepReport(Frozen):
    """The state and verdict of one step's latest attempt."""

    state: Literal["done", "stale", "unfinished"]
    verdict: Verdict
    reason: Translatable | None = None
    run_id: str
    time: datetime
    cases: int = 0
    errors: int = 0
    notes: tuple[Translatable, ...] = ()
    rows: str
    """The folder of its rows, relative to the store."""


class Week(Frozen):
    """The online metrics of one week."""

    verdict: Verdict
    metrics: dict[str, MetricResult]
    expectations: Expectations = ()
    simulated: bool = False
    notes: tuple[Translatable, ...] = ()


class PastRun(Frozen):
    """One A/B on the current suite and judges, for the chart of task gain."""

    week: date
    time: datetime
    fingerprint: str
    task_gain: Estimate


class Flag(Estimate):
    """A finding that fails no line. The estimate is the share of cases that have the fault."""

    id: str
    layer: Layer
    label: Translatable
    text: Translatable


class Stage(Frozen):
    """One stage of the funnel: cases that passed it and every earlier stage that is visible."""

    name: Literal["stated", "stored", "retrieved", "used", "right"]
    count: int | None = None
    unseen: Translatable | None = None
    """Why there is no count."""


class Funnel(Frozen):
    """How many cases get from a stated fact to a right answer, stage by stage."""

    of: Literal["tasks", "attempts", "queries", "facts"]
    """What is counted. Attempts are the tasks' repeats."""
    stages: tuple[Stage, ...]
    right_anyway: int = 0
    """Right answers that failed an earlier stage, as a lucky guess does."""


class Cost(Frozen):
    """The failed tasks that are one layer's fault. With no layer, those of unknown cause."""

    layer: Layer | None
    tasks: int
    points: float
    """As a fraction of the tasks that need memory. All costs add up to 1 − `task_success`."""
    causes: dict[str, int] = {}


class Diagnosis(Frozen):
    """Which layer of the system to fix, and the evidence for that."""

    layer: Layer | None = None
    reason: Translatable | None = None
    """Why that layer, where the failed lines do not make it plain."""
    remedies: tuple[Translatable, ...] = ()
    cases: tuple[FailingCase, ...] = ()
    """A few that show the layer's fault."""
    flags: tuple[Flag, ...] = ()
    remarks: tuple[Translatable, ...] = ()
    """What the figures alone would hide, such as right answers that were luck."""
    funnel: Funnel | None = None
    costs: tuple[Cost, ...] = ()
    causes: dict[str, int] = {}
    """Failed tasks, by cause."""


class Merge(Frozen):
    """An active memory that joins statements which cannot all be true."""

    user: str
    id: str
    """Its case."""
    text: str
    conflicting: tuple[str, ...]
    originals: tuple[str, ...]
    approved: bool | None = None
    """A person's decision, if one was made."""
    explain: str | None = None
    turns: tuple[CaseTurn, ...] = ()


class Spend(Frozen):
    """The tokens and cost of one arm's replies. None if the agent did not say, or has no price."""

    replies: int
    tokens_in: int | None = None
    tokens_out: int | None = None
    cost: float | None = None


class AgentUse(Frozen):
    """How the agent was given memory, how steady its answers were, and what they cost."""

    access: Literal["prompt", "tool", "own"]
    repeats: int
    unsteady: int
    """Tasks that were right in some repeats and wrong in others."""
    arms: dict[str, Spend] = {}
    """For a team's own agent."""


class Change(Estimate):
    """This version's figure minus the other's, over the cases that both scored."""

    before: float | None = None
    after: float | None = None
    p_value: float | None = None
    unsure: int = 0
    """The cases that are unsure in either version. Each counts by the least that it has moved."""
    status: Status = "info"


class Flip(Frozen):
    """A case whose score differs between two versions."""

    metric: str
    id: str
    user: str
    asked: str
    before: float
    after: float
    worse: bool
    turns: tuple[CaseTurn, ...] = ()
    """Only the first flips of a comparison have them."""


class Fault(Frozen):
    """Cases that decide a verdict by themselves, however few they are."""

    step: Step
    kind: Literal["leak", "error", "must_pass", "secret"]
    status: Verdict
    text: Translatable
    cases: tuple[str, ...]
    """Each as user/case."""


class Comparison(Frozen):
    """A paired comparison with an older version. It fails on a loss that repeats, or a fault."""

    version: str
    verdict: Verdict
    reason: Translatable | None = None
    metrics: dict[str, Change] = {}
    flipped: tuple[Flip, ...] = ()
    faults: tuple[Fault, ...] = ()
    """New leaks, errors and stored secrets."""
    loss: float | None = None
    """The net loss that fails."""
    runs: dict[Step, int] = {}
    """How many runs of each version a step's changes are the mean of."""
    rerun: tuple[Step, ...] = ()
    """The steps whose verdict a further run could change."""


class Basis(Frozen):
    """What the offline figures were measured with. Only figures with the same `id` are alike."""

    id: str
    suite: str
    suite_hash: str
    suite_notes: tuple[Translatable, ...] = ()
    k: int
    token_budget: int
    judge: str
    agent: str
    """A hash of the agent and the sample of tasks. Empty where no task was run."""
    agent_name: str = ""
    """A team's own agent. Empty for the embedded one."""
    models: dict[str, str]
    package: str
    chosen: str = ""
    """A hash of the team's own choice of judges and thresholds."""
    labels: str = ""
    """A hash of the people's labels that overrode the judges."""


class VersionCard(Frozen):
    """Everything that the card says about one version."""

    verdict: Verdict
    covers: tuple[Step, ...]
    """The steps that the verdict is about. Others may be shown, and do not count."""
    gate: tuple[Literal["lines", "regression"], ...] = ("lines",)
    """What the verdict counts."""
    reasons: tuple[Translatable, ...] = ()
    """Why the verdict is not a pass, where no single line explains it."""
    diagnosis: Diagnosis = Diagnosis()
    metrics: dict[str, MetricResult] = {}
    """The offline figures, and the online figures of `week`."""
    own_metrics: dict[str, OwnMetric] = {}
    """What those metrics are that the team has added."""
    week: str | None = None
    weeks: dict[str, Week] = {}
    pooled: dict[str, MetricResult] = {}
    """Online figures over all full weeks, with intervals that stay valid under weekly looks."""
    steps: dict[Step, StepReport] = {}
    history: tuple[PastRun, ...] = ()
    failing_cases: tuple[FailingCase, ...] = ()
    """The worst of each step. `failing_case_counts` has the totals."""
    failing_case_counts: dict[Step, int] = {}
    conflicting_merges: tuple[Merge, ...] = ()
    """Those that no person has approved come first."""
    agent_use: AgentUse | None = None
    breakdowns: Breakdowns | None = None
    structure: Structure | None = None
    soak: Soak | None = None
    audit: Audit | None = None
    experiments: Experiments | None = None
    trust: Trust = Trust()
    against: Comparison | None = None
    must_pass: tuple[Fault, ...] = ()
    """For each covered step, the cases that must pass and did not."""
    expectations: Expectations = ()
    """The team's own, over the cases of each step and of `week`. Absent where there are none."""
    system: str | None = None
    fingerprint: str | None = None
    basis: Basis | None = None


class Decision(Frozen):
    """What to do with the version that the card leads with. It is never kinder than the verdict."""

    version: str
    action: Action
    simulated: bool = False
    """It rests, at least in part, on simulated logs."""
    helps: Helps
    """Whether the interval of the task gain is above zero, holds it, or is below it."""
    trend: Trend | None = None
    """None where there is no version before it."""


class Card(Frozen):
    """The whole health card: every version, and how they compare."""

    format: Literal[1] = 1
    generated_at: datetime
    decision: Decision | None = None
    versions: dict[str, VersionCard]
    comparison: Leaderboard | None = None
    notes: tuple[Translatable, ...] = ()
    """What a reader must know: the agent is a stand-in, the judges are uncalibrated."""
    warnings: tuple[Translatable, ...] = ()
    """What limits the card itself, such as versions that were measured on different suites."""


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    """The worst of the verdicts. With none, it is inconclusive."""
    order: tuple[Verdict, ...] = ("fail", "inconclusive", "pass")
    return min(verdicts, key=order.index, default="inconclusive")
