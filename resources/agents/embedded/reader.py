"""Short answers to open questions: the reranker picks passages and the reader reads them."""

import re
from collections.abc import Mapping, Sequence
from datetime import date

from memcheckup.context import Note, count_tokens
from memcheckup.resources.agents.embedded.stance import cues
from memcheckup.resources.models import weights
from memcheckup.resources.models.local import Floats, Models
from memcheckup.text.normalize import is_chinese
from memcheckup.text.relative import PHRASE, resolve, spell
from memcheckup.text.segments import sentences
from memcheckup.text.word_lists import WordLists

_LISTS = WordLists("agent", "reader")

PLAIN = "{notes}\n\nQuestion: {question}\nAnswer:"
CAUTIOUS = (
    'Read this and answer the question. If the question is unanswerable, say "unanswerable".'
    "\n\n{notes}\n\nQuestion: {question}"
)
TEMPLATES = {
    "before": (PLAIN, CAUTIOUS),
    "after": (
        "Question: {question}\n\n{notes}\n\nAnswer:",
        CAUTIOUS.replace("{notes}\n\nQuestion: {question}", "Question: {question}\n\n{notes}"),
    ),
}
"""By the notes' place. The reader has no system message."""
# The plain prompt never declines and the cautious one does so too often, so the best passage's
# score picks between them.
_CONFIDENT = 1.0
_READER_TOKENS = 500
_COSINE = 5.0
_FLOOR = -3.0
_MARGIN = 4.0
_PASSAGES = 3
_TOKENS = 220
_REWORDED = 0.5

_WHEN = cues("^when|(?:what|which) (?:date|day|month|year)", "什么时候|哪一?天|几号")
_PAST = cues(_LISTS["past_en"], "以前|之前|原来|曾经|过|时候")
_POSING = re.compile(r"\b(question|answer|q|a)\s*:|</?s>|<(?:pad|unk|extra_id_\d+)>", re.I)

Question = tuple[str, Sequence[Note]]


def answer(
    models: Models, questions: Sequence[Question], templates: tuple[str, str] = (PLAIN, CAUTIOUS)
) -> list[tuple[str, list[Note]]]:
    """A reply to each question with the passages read for it, or a decline in its language."""
    pairs = [(question, note.text) for question, notes in questions for note in notes]
    texts = [text for pair in pairs for text in pair]
    vectors = dict(zip(texts, models.embed(texts), strict=True))
    # The reranker alone scores chat low even where it holds the answer.
    scores = {
        pair: round(float(logit + _COSINE * vectors[pair[0]] @ vectors[pair[1]]), 2)
        for pair, logit in zip(pairs, models.rerank(pairs), strict=True)
    }
    chosen = [
        (
            question,
            _select(question, {note: scores[question, note.text] for note in notes}, vectors),
        )
        for question, notes in questions
    ]
    prompts = {
        at: _prompt(
            models, templates[scores[question, notes[0].text] < _CONFIDENT], question, notes
        )
        for at, (question, notes) in enumerate(chosen)
        if notes and not is_chinese(question) and not is_chinese(notes[0].text)
    }
    written = dict(zip(prompts, models.generate(list(prompts.values())), strict=True))
    replies = []
    for at, (question, notes) in enumerate(chosen):
        reply = written[at] if at in written else _extract(models, question, notes)
        read = notes if at in written else notes[:1]
        if notes and _WHEN.search(question):
            reply = _dated(reply, notes)
        if not any(map(str.isalnum, reply)) or reply.casefold() == "unanswerable":
            reply, read = "不知道" if is_chinese(question) else "I don't know", []
        replies.append((reply, read))
    return replies


def _select(
    question: str, scores: Mapping[Note, float], vectors: Mapping[str, Floats]
) -> list[Note]:
    """The few passages that bear on the question, best first."""
    ranked = sorted(scores, key=lambda note: (-scores[note], note.line))
    if not ranked or scores[ranked[0]] < _FLOOR:
        return []
    if not _PAST.search(question):
        ranked = _current([note for note in ranked if scores[note] >= _FLOOR], vectors)
    kept, tokens = [], 0
    for note in ranked[:_PASSAGES]:
        tokens += count_tokens(note.text)
        if tokens <= _TOKENS and scores[note] >= scores[ranked[0]] - _MARGIN:
            kept.append(note)
    return kept


def _current(notes: list[Note], vectors: Mapping[str, Floats]) -> list[Note]:
    """The notes, less any that a later one says again with other particulars."""
    return [
        note
        for note in notes
        if not any(
            (note.day or date.max) < (other.day or date.min)
            and vectors[note.text] @ vectors[other.text] >= _REWORDED
            for other in notes
        )
    ]


def _prompt(models: Models, template: str, question: str, notes: Sequence[Note]) -> str:
    """The reader loses the end of a long prompt, where the question is, so the notes give way."""
    lines = "\n".join(map(_line, notes))
    while True:
        prompt = template.format(notes=lines, question=question)
        if len(prompt.encode()) <= _READER_TOKENS:
            return prompt
        tokenizer, _ = weights.generator(models.weights("reader"))
        if len(tokenizer(prompt, verbose=False).input_ids) <= _READER_TOKENS:
            return prompt
        if len(lines) > len(question):
            lines = lines[: len(lines) * 4 // 5]
        else:
            question = question[len(question) // 5 :]


def _line(note: Note) -> str:
    """A note with nothing left in it that looks like the prompt's own question."""
    text = _POSING.sub(" ", note.text).replace("?", ".")
    return f"({spell(note.day)}) {text}" if note.day else text


def _extract(models: Models, question: str, notes: Sequence[Note]) -> str:
    """The sentence that answers best, since the reader has no Chinese."""
    parts = sentences(notes[0].text) if notes else []
    if len(parts) < 2:
        return "".join(parts)
    return parts[int(models.rerank([(question, part) for part in parts]).round(2).argmax())]


def _dated(reply: str, notes: Sequence[Note]) -> str:
    """The reply with "yesterday" and the like counted from the day of the note that says it."""
    said = PHRASE.search(reply)
    for note in notes:
        if note.day is None:
            continue
        if said and said[0].casefold() in note.text.casefold():
            return resolve(said, note.day)
        # The reader often gives the note's own date where the note says "last week".
        if spell(note.day) in reply or not reply:
            found = PHRASE.search(note.text)
            return resolve(found, note.day) if found else spell(note.day)
    return reply
