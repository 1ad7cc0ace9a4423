"""The suite's turns behind the cases that a card lists. No log text comes this way."""

from collections.abc import Mapping

from memcheckup.assets.health_card.explain import story
from memcheckup.assets.offline.evidence import Row
from memcheckup.assets.offline.failing_cases import short
from memcheckup.assets.project import Project
from memcheckup.resources.judges.secrets import mask_secrets
from memcheckup.resources.store import storage
from memcheckup.resources.store.attempts import Attempt
from memcheckup.schema.card import CaseTurn
from memcheckup.steps import Step

MOST_TURNS, _LONGEST_TURN = 6, 300


class TurnFinder:
    """Finds turns for the cases of one version's finished steps."""

    def __init__(self, project: Project, attempts: Mapping[Step, Attempt]) -> None:
        self._project, self._attempts = project, attempts
        self._suites: dict[tuple[str, str], dict[str, list[Row]]] = {}

    def of(self, step: Step, user: str, case: str) -> tuple[CaseTurn, ...]:
        """The turns that state the case's facts, old and new, or that its memory cites."""
        attempt = self._attempts.get(step)
        if attempt is None or attempt.basis is None:
            return ()
        facts, turns = (
            self._suite(attempt.basis.suite_hash, name).get(user, []) for name in ("facts", "turns")
        )
        wanted: list[str] = []
        for table, kind in story.KINDS.items():
            if table in attempt.tables:
                for row in attempt.tables[table].filter(user=user, case=case).head(1).to_dicts():
                    stated = [
                        it.turns for it in story.fact_histories(row, kind, facts, turns, None)
                    ]
                    # Each fact's first turn comes before any fact's second, in case of a cut.
                    wanted += [each[0].id for each in stated if each]
                    wanted += [*row.get("sources", ()), *(t.id for each in stated for t in each)]
        kept = list(dict.fromkeys(wanted))[:MOST_TURNS]
        return tuple(
            CaseTurn(
                id=turn.id,
                time=turn.time,
                role=turn.role,
                text=short(mask_secrets(turn.text), _LONGEST_TURN),
            )
            for turn in story.suite_turns(kept, turns)
        )

    def _suite(self, suite_hash: str, name: str) -> dict[str, list[Row]]:
        """A table of the store's copy of the suite, by user. Empty if that copy is gone."""
        if (suite_hash, name) not in self._suites:
            path = self._project.store.root / "suites" / suite_hash / f"{name}.parquet"
            try:
                rows = storage.read_table(path).rows_by_key("user", named=True)
            except (OSError, storage.Unreadable):
                rows = {}
            self._suites[suite_hash, name] = rows
        return self._suites[suite_hash, name]
