"""Made-up cards for the rendering tests. No figure here was measured."""

import random
from datetime import UTC, date, datetime, timedelta

from memcheckup.assets.health_card import trend
from memcheckup.assets.health_card.decision import decide
from memcheckup.display import wording
from memcheckup.lang import N_, plural
from memcheckup.metrics.catalog import METRICS
from memcheckup.schema.card import (
    AgentUse,
    Basis,
    Card,
    CaseTurn,
    Change,
    Comparison,
    Cost,
    Diagnosis,
    FailingCase,
    Flag,
    Flip,
    Funnel,
    Merge,
    MetricResult,
    PassLine,
    PastRun,
    Spend,
    Stage,
    StepReport,
    VersionCard,
    Week,
)
from memcheckup.schema.trust import JudgeTrust, Trust
from memcheckup.stats.records import Estimate
from memcheckup.steps import NUMBERED_STEPS

NOW = datetime(2026, 11, 30, 9, 30, tzinfo=UTC)
LAST_WEEK = date(2026, 11, 23)
RELATIVE = PassLine(max=0.25, relative=True)
BASIS = Basis(
    id="5d1c07aa",
    suite="builtin:core",
    suite_hash="9f2c41d07be35a68",
    k=5,
    token_budget=1000,
    judge="embedded",
    agent="embedded",
    models={"embedding": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@86741b4e"},
    package="0.1.0",
)
HOSTILE = (
    '"><script>document.title="owned"</script><img src="http://127.0.0.1:9/x.png" onerror="x()">'
    "</style></details> | [link](http://127.0.0.1:9/) ![i](x) @octocat #12 `code` **bold** $x$ "
    ":smile: www.example.com [bold red]markup[/] {{ 7 * 7 }} ]]> &amp; \\| "
    "\x1b[2J\x00\x07\u202e\ufffe\n# heading\n" + "w" * 150
)

# Each metric's line, its interval's half-width, and its values for v1 and v2.
_OFFLINE = {
    "retention": (PassLine(min=0.85), 0.04, 0.86, 0.92),
    "consistency": (PassLine(min=0.9), 0.04, 0.88, 0.95),
    "normalization_rate": (PassLine(min=0.2, max=0.4), 0.015, 0.18, 0.26),
    "duplicate_rate": (None, 0.02, 0.14, 0.03),
    "recall_at_k": (None, 0.05, 0.78, 0.86),
    "precision_at_k": (None, 0.04, 0.35, 0.61),
    "ndcg_at_k": (PassLine(min=0.8), 0.025, 0.72, 0.83),
    "hit_rate": (PassLine(min=0.8), 0.02, 0.97, 0.95),
    "latency_p95_ms": (PassLine(max=200, strict_max=True), 15, 260, 180),
    "baseline_success": (None, 0.06, 0.61, 0.61),
    "task_success": (None, 0.06, 0.74, 0.83),
    "oracle_success": (None, 0.04, 0.93, 0.93),
    "task_gain": (PassLine(min=0.1), 0.07, 0.13, 0.22),
    "reuse_rate": (None, 0.07, 0.52, 0.76),
}
_LUCK = plural("Luck gave {n:,} right answer: {kinds}.", "Luck gave {n:,} right answers: {kinds}.")


def reading(value, line=None, spread=0.02, **changes):
    def meets(number):
        return (line.min is None or number >= line.min) and (line.max is None or number < line.max)

    status = "info" if line is None else "pass" if meets(value) else "fail"
    marginal = line is not None and meets(value - spread) != meets(value + spread)
    fields = {"low": value - spread, "high": value + spread, "n": 240, "marginal": marginal}
    return MetricResult(**{"value": value, "line": line, "status": status, **fields, **changes})


def canary(value, control, status="pass"):
    worse = value / control - 1
    return MetricResult(
        value=value,
        low=value * 0.85,
        high=value * 1.15,
        n=1480,
        control=control,
        control_low=control * 0.95,
        control_high=control * 1.05,
        control_n=28100,
        worsening=Estimate(value=worse, low=worse - 0.15, high=worse + 0.15),
        line=RELATIVE,
        status=status,
        outcome={"pass": "better" if worse < -0.15 else "no worse", "fail": "worse"}.get(status),
        reason="It needs about 60 more users." if status == "inconclusive" else None,
    )


def weeks(count, repeats, simulated):
    dice, made = random.Random(repeats), {}
    for back in range(count):
        status = {2: "inconclusive", 4: "fail"}.get(back % 9, "pass")
        noise = dice.uniform(0.9, 1.1) if back else 1
        level = 0.17 if status == "fail" else repeats * noise
        control = random.Random(back).uniform(0.95, 1.05) if back else 1
        made[str(LAST_WEEK - timedelta(weeks=back))] = Week(
            verdict=status,
            simulated=simulated,
            metrics={
                "repeat_question_rate": canary(level, 0.124 * control, status),
                "corrections_per_100_turns": canary(repeats * 40 * noise, 4.6 * control),
            },
        )
    return made


def report(step, **changes):
    fields = {"state": "done", "verdict": "pass", "run_id": "c0ffee12", "time": NOW, "cases": 240}
    return StepReport(**{**fields, "rows": f"runs/c0ffee12/{step}", **changes})


def diagnosis(good, **changes):
    counts = (240, 226, 212, 204, 199) if good else (240, 214, 190, 183, 178)
    stages = zip(("stated", "stored", "retrieved", "used", "right"), counts, strict=True)
    lost = {
        "write": {"never stored": 14} if good else {"never stored": 21, "an outdated fact won": 14},
        "retrieval": {"stored but not retrieved": 14 if good else 15},
        "agent": {"retrieved but not used": 13 if good else 12},
    }
    fields = {
        "funnel": Funnel(of="tasks", stages=[Stage(name=name, count=n) for name, n in stages]),
        "costs": [
            Cost(layer=layer, tasks=(n := sum(causes.values())), points=n / 240, causes=causes)
            for layer, causes in lost.items()
        ],
    }
    if not good:
        shown = FailingCase(
            step="write",
            id="city",
            user="lin",
            problem=N_("The old value is still served as true."),
            asked=N_("Has this been replaced? {fact}", fact="用户在北京工作。"),
            explain="memcheckup explain v1 lin/city",
        )
        fields |= {"layer": "write", "remedies": [METRICS["consistency"].remedy], "cases": [shown]}
    return Diagnosis(**fields | changes)


def version(good, week_count=6, simulated=True, **changes):
    metrics = {
        name: reading(values[good], line, spread)
        for name, (line, spread, *values) in _OFFLINE.items()
    }
    metrics["precision_at_k"] = metrics["precision_at_k"].model_copy(
        update={"ceiling": 0.68, "errors": 3}
    )
    metrics["store_precision"] = MetricResult(
        status="not_measured", missing="data", reason="The gold does not list all worth keeping."
    )
    logs = weeks(week_count, 0.071 if good else 0.098, simulated)
    steps = NUMBERED_STEPS if logs else NUMBERED_STEPS[:3]
    failed = () if good else ("write", "retrieval")
    fields = {
        "verdict": "pass" if good else "fail",
        "covers": steps,
        "metrics": metrics | (logs[max(logs)].metrics if logs else {}),
        "week": max(logs, default=None),
        "weeks": logs,
        "pooled": {"repeat_question_rate": canary(0.083, 0.121)} if logs else {},
        "diagnosis": diagnosis(good),
        "steps": {s: report(s, verdict="fail" if s in failed else "pass") for s in steps},
        "history": [
            PastRun(
                week=LAST_WEEK - timedelta(weeks=back),
                time=NOW - timedelta(weeks=back),
                fingerprint="old" if back > 3 else "new",
                task_gain=reading(metrics["task_gain"].value - back % 5 / 50, spread=0.07),
            )
            for back in range(week_count)
        ],
        "failing_cases": [
            FailingCase(
                step="retrieval",
                id="q17",
                user="lin",
                problem="An outdated fact ranks first",
                asked="我现在在哪个城市上班？",
                expected=("用户已经从北京搬到杭州工作。",),
                returned=("我在北京工作，每天坐地铁通勤。", "周末想去西湖边走走。"),
                turns=[CaseTurn(id="t3", time=NOW, role="user", text="下个月起我去杭州上班。")],
            ),
            FailingCase(
                step="tasks",
                id="t04",
                user="ana",
                problem="Retrieved but not used",
                asked="Book a table for Friday: the steak house or the falafel place?",
                expected=("the falafel place",),
                returned=("the steak house",),
                context=("Ana stopped eating meat in March.",),
            ),
            FailingCase(
                step="tasks", id="t09", user="bo", problem="Timed out", asked="Hi", error=True
            ),
        ],
        "failing_case_counts": {"retrieval": 41, "tasks": 23},
        "system": "python:my_memory:build",
        "fingerprint": "77ab01c2",
        "basis": BASIS,
    }
    return VersionCard(**{**fields, **changes})


def comparison(other="v1", asked="Where do I work now?"):
    worse = Change(value=-0.09, low=-0.14, high=-0.04, n=240, p_value=0.0004, status="fail")
    return Comparison(
        version=other,
        verdict="fail",
        metrics={
            "recall_at_k": worse.model_copy(update={"before": 0.95, "after": 0.86}),
            "task_success": Change(
                value=0.09, low=-0.01, high=0.19, n=80, before=0.74, after=0.83, status="pass"
            ),
        },
        flipped=[
            Flip(
                metric="recall_at_k",
                id=f"q{at}",
                user="lin",
                asked=asked,
                before=float(at > 0),
                after=float(at == 0),
                worse=at > 0,
            )
            for at in range(30)
        ],
    )


def card(versions, **changes):
    return Card(generated_at=NOW, versions=versions, **changes)


def example():
    notes = ("The agent is a small stand-in for your own.", "The judges are uncalibrated.")
    return card({"v1": version(False), "v2": version(True)}, notes=notes)


def regressed():
    gate = ("lines", "regression")
    return card({"v2": version(True, 0, verdict="fail", gate=gate, against=comparison())})


def flagged():
    """Four versions with a team's own agent and calibrated judges. The last passes, with flags."""
    flag = Flag(id="junk", layer="write", label=N_("Junk"), text="41% of memories state nothing")
    merge = Merge(
        user="lin",
        id="memory 4",
        text="用户在北京和杭州工作。",
        conflicting=("用户在北京工作。", "用户在杭州工作。"),
        originals=("我在北京上班。", "我调到杭州了。"),
        explain="memcheckup explain graph 'lin/memory 4'",
    )
    spend = Spend(replies=720, tokens_in=181_200, tokens_out=9_400, cost=0.0328)
    judge = JudgeTrust(
        state="trusted", n=50, agreement=0.94, kappa=0.86, false_accept=0.1, false_reject=0.033
    )
    own = {
        "basis": BASIS.model_copy(update={"agent_name": "gpt-x at example.test"}),
        "agent_use": AgentUse(access="prompt", repeats=3, unsteady=7, arms={"memory": spend}),
        "trust": Trust(
            judges={"answer": judge},
            corrected={"task_success": Estimate(value=0.8, low=0.71, high=0.89, n=50)},
        ),
    }
    more = dict.fromkeys(("strict_success", "grounding_rate", "audit_rate"), reading(0.7))
    hidden = diagnosis(True).funnel.model_dump()
    hidden["stages"][1].update(count=None, unseen=N_("The system does not list what it stores."))
    last = diagnosis(
        True,
        layer="write",
        flags=[flag],
        remedies=["Leave out small talk."],
        remarks=[_LUCK.format(n=3, kinds=wording.tallied({"outdated grounds": 3}))],
    )
    return card(
        {
            "flat": version(False, 0, **own),
            "hybrid": version(True, 0, **own),
            "hosted": version(True, 0, diagnosis=diagnosis(True, funnel=hidden), **own),
            "graph": version(
                True,
                0,
                diagnosis=last,
                metrics=version(True, 0).metrics | more,
                conflicting_merges=[merge, merge.model_copy(update={"approved": True})],
                **own,
            ),
        }
    )


def troubled():
    """A version with each way of being undecided, beside one with nothing measured."""
    metrics = version(True).metrics | {
        "retention": MetricResult(
            status="not_measured",
            missing="system",
            blocking=True,
            line=PassLine(min=0.85),
            reason="The system has no memories() method.",
        ),
        "ndcg_at_k": reading(
            0.9,
            PassLine(min=0.8),
            status="inconclusive",
            n=12,
            doubts=("Only 12 cases were scored.",),
        ),
        "hit_rate": reading(0.5, PassLine(min=0.8, warning=True), status="info"),
        "repeat_question_rate": canary(0.17, 0.124, "fail"),
    }
    steps = {step: report(step, verdict="inconclusive") for step in NUMBERED_STEPS}
    steps["tasks"] = report("tasks", state="stale", verdict="inconclusive", reason="It changed.")
    undecided = version(
        True, verdict="inconclusive", covers=NUMBERED_STEPS[:3], metrics=metrics, steps=steps
    )
    nothing = VersionCard(verdict="inconclusive", covers=(), reasons=(N_("It has not been run."),))
    return card({"新版": undecided, "next": nothing}, warnings=("One run did not finish.",))


def crowded():
    """Eight versions on two bases, with a year of weeks."""
    other = BASIS.model_copy(update={"id": "e41b9902", "suite": "locomo10.json", "k": 10})
    return card(
        {
            f"release-2026.{at}": version(at % 2 == 1, 52, basis=other if at > 5 else BASIS)
            for at in range(1, 9)
        },
        warnings=("The versions were measured on different suites.",),
    )


def failing():
    """Five versions. The last fails every offline line, and the card has every caveat."""
    lines = [name for name, metric in METRICS.items() if metric.step in ("write", "retrieval")]
    metrics = version(False).metrics | dict.fromkeys(lines, reading(0.4, PassLine(min=0.9)))
    trust = Trust(judges={"fact": JudgeTrust()})
    worst = version(False, metrics=metrics, trust=trust)
    stale = version(
        True, 0, verdict="inconclusive", steps={"write": report("write", state="stale")}
    )
    versions = {"stale": stale, **{f"v{at}": version(at == 2) for at in (1, 2, 3)}, "v4": worst}
    changes = comparison("v3")
    return card(
        versions,
        decision=decide("v4", worst, trend.of(changes, ["latency_p50_ms", "latency_p95_ms"])),
        notes=(wording.STAND_IN,),
        warnings=("One run did not finish.",),
    )


def hostile(text=HOSTILE):
    texts = (text,)
    basis = BASIS.model_copy(
        update={
            "suite": text,
            "judge": text,
            "agent": text,
            "agent_name": text,
            "models": {text: text},
        }
    )
    week = Week(verdict="pass", notes=texts, metrics={"repeat_question_rate": canary(0.1, 0.12)})
    made = version(
        False,
        reasons=texts,
        system=text,
        basis=basis,
        gate=("lines", "regression"),
        against=comparison(text, text).model_copy(update={"reason": text}),
        diagnosis=Diagnosis(
            layer="agent",
            reason=text,
            remedies=texts,
            remarks=texts,
            cases=[
                FailingCase(
                    step="tasks",
                    id=text,
                    user=text,
                    problem=text,
                    asked=text,
                    explain=text,
                    turns=[CaseTurn(id=text, time=NOW, role=text, text=text)],
                )
            ],
            flags=[Flag(id="junk", layer="write", label=text, text=text)],
            costs=[Cost(layer="agent", tasks=1, points=0.5, causes={text: 1})],
        ),
        conflicting_merges=[
            Merge(user=text, id=text, text=text, conflicting=texts, originals=texts, explain=text)
        ],
        metrics={"retention": reading(0.5, PassLine(min=0.85), reason=text, doubts=texts)},
        weeks={str(LAST_WEEK): week},
        steps={"write": report("write", state="unfinished", reason=text, notes=texts, rows=text)},
        failing_cases=[
            FailingCase(
                step="write",
                **dict.fromkeys(("id", "user", "problem", "asked"), text),
                **dict.fromkeys(("expected", "returned", "context"), texts),
            )
        ],
    )
    other = version(True, 0, basis=BASIS.model_copy(update={"id": "other"}))
    lead = decide(f"v{text}", made, trend.of(made.against))
    return card({f"v{text}": made, "plain": other}, decision=lead, notes=texts, warnings=texts)


def empty():
    return card({})


ALL = (example, flagged, regressed, troubled, crowded, hostile, empty)
