"""Graphiti as a `MemorySystem`. A user is a group, a turn an episode, and a memory an edge."""

import threading
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from graphiti_core.edges import EntityEdge, EpisodicEdge
from graphiti_core.errors import GroupsEdgesNotFoundError
from graphiti_core.nodes import EntityNode, EpisodeType, EpisodicNode
from graphiti_core.search.search_config_recipes import EDGE_HYBRID_SEARCH_RRF
from graphiti_core.search.search_filters import ComparisonOperator, DateFilter, SearchFilters
from graphiti_core.utils.datetime_utils import ensure_utc
from graphiti_core.utils.maintenance.graph_data_operations import clear_data

from memcheckup.contract import Edge, Memory, Session
from memcheckup.resources.hosting.faults import SystemFault
from memcheckup.resources.systems.adapters.graphiti.watch import reported, watch_llm
from memcheckup.resources.systems.adapters.ledger import Ledger
from memcheckup.resources.systems.adapters.libraries import AdapterScope, spoken


class _Said(NamedTuple):
    time: datetime
    turn: str


@dataclass
class _Group:
    lock: threading.Lock = field(default_factory=threading.Lock)
    episodes: dict[str, _Said] = field(default_factory=dict)


class GraphitiSystem:
    """A `Graphiti` behind the contract. `current_only` leaves invalidated facts out of searches."""

    # A session takes several LLM calls a turn, so a second try goes on where the first stopped.
    idempotent = True

    def __init__(self, graphiti: Any, scope: AdapterScope, current_only: bool) -> None:
        self._graphiti, self._scope, self._current_only = graphiti, scope, current_only
        self._groups: dict[str, _Group] = {}
        self._ledger = Ledger()
        self.take_usage = self._ledger.take
        watch_llm(graphiti, scope)

    def add(self, user: str, session: Session) -> None:
        group = self._group(user)
        # A try that ran out of time may still be going on.
        with group.lock, self._ledger.charging(user):
            done = set(group.episodes.values())
            for at, turn in enumerate(session.turns):
                if (said := _Said(session.time, turn.id)) not in done:
                    adding = self._graphiti.add_episode(
                        name=turn.id,
                        episode_body=spoken(turn),
                        source=EpisodeType.message,
                        source_description="conversation",
                        # Graphiti finds the turns before this one by time alone.
                        reference_time=session.time + timedelta(microseconds=at),
                        group_id=user,
                    )
                    group.episodes[self._scope.wait(reported(adding)).episode.uuid] = said

    def search(self, user: str, query: str, k: int, now: datetime) -> list[Memory]:
        # `Graphiti.search` writes K into this recipe, where `add_episode` would then read it.
        recipe = EDGE_HYBRID_SEARCH_RRF.model_copy(update={"limit": k})
        valid = [
            [DateFilter(comparison_operator=ComparisonOperator.is_null)],
            [DateFilter(date=now, comparison_operator=ComparisonOperator.greater_than)],
        ]
        filters = SearchFilters(invalid_at=valid if self._current_only else None)
        found = self._scope.wait(
            self._graphiti.search_(query, recipe, group_ids=[_named(user)], search_filter=filters)
        )
        scored = zip(found.edges, found.edge_reranker_scores, strict=True)
        return [self._memory(user, edge, now, score) for edge, score in scored]

    def memories(self, user: str) -> list[Memory]:
        return [memory for _, memory in self._facts(user)]

    def edges(self, user: str) -> list[Edge]:
        names = {node.uuid: node.name for node in self._all(EntityNode, user)}
        return [
            Edge(
                names[edge.source_node_uuid],
                edge.name,
                names[edge.target_node_uuid],
                memory.sources,
                memory.retired_at,
            )
            for edge, memory in self._facts(user)
        ]

    def summaries(self, user: str) -> list[Memory]:
        """Each entity's summary. Its sources are the turns that mention the entity."""
        episodes, cited = self._group(user).episodes, dict[str, list[str]]()
        for mention in self._all(EpisodicEdge, user):
            if said := episodes.get(mention.source_node_uuid):
                cited.setdefault(mention.target_node_uuid, []).append(said.turn)
        return [
            Memory(id=node.uuid, text=node.summary, sources=cited.get(node.uuid, ()))
            for node in self._all(EntityNode, user)
            if node.summary
        ]

    def delete_user(self, user: str) -> None:
        with self._group(user).lock:
            self._scope.wait(clear_data(self._driver(user), group_ids=[user]))
        self._groups.pop(user, None)

    def close(self) -> None:
        self._scope.close()

    def _all(self, kind: Any, user: str) -> list[Any]:
        try:
            found = self._scope.wait(kind.get_by_group_ids(self._driver(user), [user]))
        except GroupsEdgesNotFoundError:
            return []
        return sorted(found, key=lambda it: it.created_at)

    def _facts(self, user: str) -> list[tuple[Any, Memory]]:
        if not (edges := self._all(EntityEdge, user)):
            return []
        last = max(said.time for said in self._group(user).episodes.values())
        # Turns are microseconds apart, and the last one may have retired a fact.
        now = last + timedelta(seconds=1)
        return [(edge, self._memory(user, edge, now)) for edge in edges]

    def _driver(self, user: str) -> Any:
        """The database driver for a user. Only FalkorDB has a separate graph for each group."""
        return self._graphiti.driver.clone(database=_named(user))

    def _group(self, user: str) -> _Group:
        """The user's episodes, including those that an earlier process added before a resume."""
        if user not in self._groups:
            found = self._scope.wait(EpisodicNode.get_by_group_ids(self._driver(user), [user]))
            said = {
                it.uuid: _Said(ensure_utc(it.valid_at).replace(microsecond=0), it.name)
                for it in found
            }
            self._groups.setdefault(user, _Group(episodes=said))
        return self._groups[user]

    def _memory(self, user: str, edge: Any, now: datetime, score: float | None = None) -> Memory:
        """An edge as a memory. Its `created_at` and `expired_at` are real time, so are not used."""
        episodes = self._group(user).episodes
        said = [episodes[id_] for id_ in edge.episodes if id_ in episodes]
        end = ensure_utc(edge.invalid_at)
        return Memory(
            id=edge.uuid,
            text=edge.fact,
            sources=tuple(it.turn for it in said),
            score=score,
            created_at=min((it.time for it in said), default=None),
            # A lease that ends next year is still true.
            retired_at=end if end and end <= now else None,
        )


def _named(user: str) -> str:
    if not user:
        raise SystemFault("Given no group, Graphiti would use every user's data.")
    return user
