"""The Python API. Each function imports what it needs, so that `import memcheckup` stays light."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from html import escape
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from memcheckup import release  # noqa: F401 (It notes the time of this import.)

if TYPE_CHECKING:
    import dagster as dg
    import polars as pl

Config = str | PathLike[str]
_SETTINGS = "checkup.toml"


@dataclass(frozen=True)
class Result:
    """The outcome of `run`. It is true only for a pass, and prints as the lines that did not pass.

    Attributes:
        version: The version that was run.
        verdict: "pass", "fail" or "inconclusive".
        exit_code: That of `memcheckup run`: 0, 1 or 3.
        card: What `memcheckup run --format json` prints.
        problems: One sentence for each line, regression or step that did not pass.
    """

    version: str
    verdict: Literal["pass", "fail", "inconclusive"]
    exit_code: int
    card: dict[str, Any]
    problems: tuple[str, ...]
    _page: str = field(compare=False)

    def __bool__(self) -> bool:
        return self.verdict == "pass"

    def __str__(self) -> str:
        return "\n- ".join((f"{self.version}: {self.verdict}", *self.problems))

    def __repr__(self) -> str:
        return f"<{'; '.join((f'{self.version}: {self.verdict}', *self.problems))}>"

    def _repr_html_(self) -> str:
        """The card, for a notebook. The frame keeps the two pages' styles apart."""
        style = "width:100%;height:760px;border:0"
        page = escape(self._page)
        return f'<iframe sandbox title="Health card" style="{style}" srcdoc="{page}"></iframe>'

    def assert_passed(self) -> None:
        """Raise `AssertionError`, with every problem in full, unless the verdict is a pass."""
        __tracebackhide__ = True  # Pytest then points at the caller.
        if not self:
            raise AssertionError(str(self))


def run(
    version: str,
    config: Config = _SETTINGS,
    *,
    steps: str | Iterable[str] | None = None,
    against: str | None = None,
    gate: str | Iterable[str] | None = None,
    fail_fast: bool = False,
    resume: bool = False,
    workers: int | None = None,
) -> Result:
    """Run a version's offline steps, as `memcheckup run` does. A failed line raises nothing.

    Args:
        version: A version in the settings.
        config: The settings file.
        steps: Any of "write", "retrieval" and "tasks". By default, all three.
        against: An older version to compare with. It is run if need be.
        gate: What can fail: "lines", "regression", or by default both.
        fail_fast: Stop after the first step that fails.
        resume: Go on with the last run.
        workers: How many users are served at once.

    Raises:
        InputError: A file, setting or argument is wrong. The command would exit with 2.
        CheckupError: The work could not finish. The command would exit with 4.
    """
    from memcheckup.assets.execution import RunOptions
    from memcheckup.assets.health_card.render import html
    from memcheckup.assets.health_card.render.summary import problems
    from memcheckup.assets.project import Project
    from memcheckup.errors import EXIT_CODES, InputError
    from memcheckup.lang import speaking
    from memcheckup.pipelines import flows
    from memcheckup.pipelines.launcher import launching
    from memcheckup.schema.scope import scope_of

    scope = scope_of(version, steps, against, gate)
    if workers is not None and workers < 1:
        raise InputError("`workers` is 1 or more.")
    project = Project.open(Path(config))
    project.check([version, *([against] if against else [])])
    with launching(project) as launcher:
        card = flows.run(launcher, version, RunOptions(fail_fast, resume, workers, scope))
    verdict = card.versions[version].verdict
    with speaking(project.settings.lang):
        said, page = problems(card, version), html.render(card)
    return Result(version, verdict, EXIT_CODES[verdict], card.model_dump(mode="json"), said, page)


def read_card(config: Config = _SETTINGS, *, versions: Sequence[str] = ()) -> dict[str, Any]:
    """What `memcheckup card --format json` prints. It runs nothing.

    Args:
        config: The settings file.
        versions: By default, all that have results.
    """
    from memcheckup.assets.health_card.cached import current_card
    from memcheckup.settings import load_settings

    named = [versions] if isinstance(versions, str) else list(versions)
    return current_card(load_settings(Path(config)), named).model_dump(mode="json")


def read_cases(
    version: str, step: str, config: Config = _SETTINGS, *, week: date | None = None
) -> "pl.DataFrame":
    """A step's stored cases, passed or not, with one row for each.

    The column `table` says what kind of case a row is. A task has a row for each repeat.

    Args:
        version: A version that has been measured.
        step: "write", "retrieval", "tasks" or "online".
        config: The settings file.
        week: For "online", any day of one week. By default, every measured week.
    """
    from memcheckup.assets.case_rows import case_rows
    from memcheckup.assets.project import Project
    from memcheckup.errors import chosen
    from memcheckup.steps import STEPS

    [known] = chosen("step", [step], STEPS)
    return case_rows(Project.open(Path(config)), version, known, week)


def build_definitions(
    config: Config = _SETTINGS,
    *,
    prefix: str = "",
    upstream: Iterable[Any] = (),
    resources: Mapping[str, object] | None = None,
) -> "dg.Definitions":
    """The checkup's assets, checks, jobs, schedule and sensors, to merge with a team's own.

    Args:
        config: The settings file.
        prefix: Goes before every name, so that none clashes with the team's or another checkup's.
        upstream: The team's assets, or their keys, that `log_files` depends on.
        resources: The team's own `store`, `models`, `judges`, `system`, `agent` or `notifier`.
    """
    from memcheckup.pipelines import definitions

    return definitions.build_definitions(
        Path(config), prefix=prefix, upstream=upstream, resources=resources
    )
