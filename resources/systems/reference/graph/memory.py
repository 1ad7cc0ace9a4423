"""`builtin:graph`: links between the things that a user mentions, searched by walking them."""

import re
from collections import Counter
from dataclasses import replace
from datetime import datetime
from functools import partial

from memcheckup.contract import Edge, Memory, Session
from memcheckup.resources.systems.reference.graph import chinese, english, revise
from memcheckup.resources.systems.reference.graph import search as graph_search
from memcheckup.resources.systems.reference.graph.links import Context, Link
from memcheckup.resources.systems.reference.graph.store import Fact, Graph
from memcheckup.resources.systems.reference.hybrid import grammar
from memcheckup.resources.systems.reference.hybrid.notes import Note, Statement
from memcheckup.resources.systems.reference.lexicon import terms
from memcheckup.resources.systems.reference.options import whole
from memcheckup.resources.systems.reference.user_stores import WORTH_KEEPING, UserStores
from memcheckup.text.normalize import is_chinese

_PRONOUN = re.compile(r"^(?:(?<![\w'])[Ss]?[Hh]e(?= )|[他她](?!们))")
_ANYONE = "\0"
# A longer clause is pasted text, and the readers' patterns are slow on it.
_LONGEST_CLAUSE = 400


class GraphMemory(UserStores[Graph]):
    """The option is described in docs/connect.md."""

    def __init__(self, *, hops: int = 2) -> None:
        super().__init__(Graph)
        self._hops = whole("hops", hops, 0)

    def add(self, user: str, session: Session) -> None:
        said = [turn.text for turn in session.turns if turn.role == "user"]
        mentions = Counter(term for text in said for term in terms(text))
        with self._store_of(user, keep=True) as graph:
            wanted = partial(_joins_on, graph, mentions)
            extracted = self._extractor.extract(session.turns, WORTH_KEEPING, wanted)
            talks: dict[str, Context] = {}
            for turn, statements in zip(session.turns, extracted, strict=True):
                if statements:
                    note = Note(graph.new_id(), turn.speaker, turn.id, session.time, statements)
                    context = talks.setdefault(turn.speaker, Context(turn.speaker))
                    for fact in _facts(graph, note, context):
                        self._take_in(graph, fact)
                elif turn.role == "user":
                    # Whoever was named in a turn that was not kept, it is not who was before.
                    talks.pop(turn.speaker, None)

    def search(self, user: str, query: str, k: int, now: datetime) -> list[Memory]:
        with self._store_of(user) as graph:
            if not graph.active or k < 1:
                return []
            scores = graph_search.scores(graph, query, self.models.embed([query])[0], self._hops)
            found: dict[Note, float] = {}
            for fact in sorted(scores, key=scores.__getitem__, reverse=True):
                found.setdefault(fact.note, scores[fact])
                if len(found) == k:
                    break
            return [replace(note.memory(), score=score) for note, score in found.items()]

    def memories(self, user: str) -> list[Memory]:
        with self._store_of(user) as graph:
            notes = dict.fromkeys(fact.note for fact in graph.active)
            return [*(note.memory() for note in notes), *graph.retired]

    def edges(self, user: str) -> list[Edge]:
        """A link that several facts give is one edge."""
        sources: dict[Edge, list[str]] = {}
        with self._store_of(user) as graph:
            for fact in graph.facts:
                again = [turn for repeat in fact.statement.repeats for turn in repeat.sources]
                for link in fact.links:
                    edge = Edge(link.source, link.relation, link.target, (), fact.retired_at)
                    sources.setdefault(edge, []).extend([fact.note.turn, *again])
        return [replace(edge, sources=tuple(dict.fromkeys(ids))) for edge, ids in sources.items()]

    def _take_in(self, graph: Graph, fact: Fact) -> None:
        note = fact.note
        earlier = [old for old in graph.latest(fact.keys) if old.note is not note]
        if same := revise.repeated(fact, earlier):
            same.statement.repeats.append(note.remove(fact.statement, graph.new_id()))
            return
        for old in revise.outdated(fact, earlier):
            graph.remove(old)
            old.retired_at = note.time
            ended = old.note.remove(old.statement, graph.new_id())
            graph.retired.append(replace(ended, retired_at=note.time, superseded_by=note.id))
            if not all(link.naming for link in old.links):
                self._keep_names(graph, old, but={k.source for k in fact.links if k.naming})
        graph.insert(fact)

    def _keep_names(self, graph: Graph, old: Fact, but: set[str]) -> None:
        """When "my sister Mia lives in Oslo" ends, Mia is still the sister."""
        for link in [link for link in old.links if link.naming and link.source not in but]:
            old.links.remove(link)
            gap = " " if link.relation.isascii() else ""
            text = gap.join([link.source, link.relation, link.target])
            [vector] = self.models.embed([text])
            statement = replace(old.statement, text=text, sentence=text, vector=vector, repeats=[])
            note = replace(old.note, id=graph.new_id(), statements=[statement])
            graph.insert(Fact(note, statement, link.source, [link]))


def _links(clause: str, context: Context) -> list[Link]:
    if len(clause) > _LONGEST_CLAUSE:
        return []
    return list((chinese if is_chinese(clause) else english).read(clause, context))


def _joins_on(graph: Graph, mentions: Counter[str], clause: str) -> bool:
    """The extractor looks for facts about the speaker. A graph also wants those that introduce
    someone, or tell of something that has come up elsewhere."""
    for link in _links(clause, Context(_ANYONE, person=_ANYONE)):
        head = terms(re.split("'s |的", link.source)[0])
        if link.naming or (head and all(graph.under(t) or mentions[t] > 1 for t in head)):
            return True
    return False


def _facts(graph: Graph, note: Note, context: Context) -> list[Fact]:
    facts, sentence = [], None
    for statement in note.statements:
        if statement.sentence != sentence:
            sentence, context.subject = statement.sentence, None
        fact = _read(graph, note, statement, context)
        statement.telling = statement.telling or bool(fact.links)
        facts += [fact] if statement.telling else []
    return facts


def _read(graph: Graph, note: Note, statement: Statement, context: Context) -> Fact:
    person = context.person
    links = _links(statement.text, context)
    if person and not any(link.naming for link in links[:1]):
        statement.text = _PRONOUN.sub(lambda _: person, statement.text)
    if grammar.UNREAL.search(statement.text):
        links = [link for link in links if link.naming]
    links = [k if k.naming else replace(k, source=graph.name_of(k.source)) for k in links]
    claims = [link for link in links if not link.naming] or links
    return Fact(note, statement, claims[0].source if claims else note.speaker, links)
