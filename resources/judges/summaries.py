"""Whether a summary says only what its source turns say, and nothing outdated as true."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from memcheckup.resources.judges.gold import GoldJudge
from memcheckup.resources.judges.passages import words
from memcheckup.resources.judges.support import Claim, Passage, Support, joined
from memcheckup.schema.structure_rows import SummaryProblem
from memcheckup.text.normalize import is_chinese, squash
from memcheckup.text.segments import sentences
from memcheckup.text.word_lists import WordLists

_LISTS = WordLists("judges", "summaries")

_TRIED, _JOINED = 3, 3
_ON_TOPIC = 0.5
_DAY = r"\d{4}[-/年] ?\d\d?(?:[-/月] ?\d\d?日?|月)?(?:[T ]\d\d:\d\d(?::\d\d)?Z?)?"
# What a summary says of itself: a heading, a bullet, or the dates that it covers.
_HEADING = re.compile(
    rf"^\W*(?:(?:[\[(]?{_DAY}(?: ?(?:to|-|–|~|至|到) ?{_DAY})?[\])]?[:：,，]?"
    r"|(?:[\w ]{0,20} )?(?:summary|session|conversation|profile|notes)(?: of| for| on)?[\w ]{0,12}"
    rf"(?: ?\(?{_DAY}\)?)?[:：]|\w{{0,6}}(?:摘要|总结|概要|画像)[:：]|\d\d?[.)] )\s*)+",
    re.I,
)
_REPORTED = re.compile(
    rf"\b(?:also )?(?:sa(?:id|ys?)|(?:{_LISTS['reported_en']})(?:e?s?|ed))"
    r" (?:that )?(?=(?:I|my|s?he|they|his|her|their)\b)"
    "|(?<=我)还?(?:说|提到|表示|透露|称)[,:]?(?:自己|我)?"
)
_TALKED = re.compile(
    "(?:I|we|they|s?he|the assistant)(?: also| then| later)? "
    rf"(?:{_LISTS['talked_en']})(?:e?s|ed|ing)?\b(?: (?:{_LISTS['talked_about_en']}))*"
    f"|(?:我们?|助手)(?:[还也又]|[向和与跟]助手)*(?:{_LISTS['talked_zh']})[了起到]?",
    re.I,
)
_ASSISTANT = re.compile(
    r"^(?:the )?(?:assistant\b|AI\b|助手|助理)"
    r"(?: \w+ed| said| told \w+|建议|[回解][答释]|说|提醒|推荐)?"
    r"(?: that)?[,:]? ?",
    re.I,
)
_SUBJECT = rf"(?:{_LISTS['subject_en']})\b"
_VERB = (
    f"(?:(?:also|now|never|always|only) )?(?:{_LISTS['verb_en']}|(?:{_LISTS['verb_stems_en']})s?) "
)
_JOINT = re.compile(rf"; ?|,? (?:and|but|while) (?={_SUBJECT}|{_VERB})|, (?={_SUBJECT}|{_VERB})")
_HAN_JOINT = re.compile(f"[,;] ?(?!以及|和)(?:{_LISTS['joint_zh']})?")
_HAN_SUBJECT = re.compile(f"^(?:我的?)?(?:{_LISTS['subject_zh']})")


@dataclass(frozen=True)
class Verdict:
    problem: SummaryProblem | None
    claims: tuple[str, ...] = ()
    """Those that are at fault."""
    evidence: str = ""
    """What comes nearest to the first of them."""
    unsure: bool = False


def size(text: str) -> int:
    """About how many claims a summary makes."""
    return max(1, len(sentences(text)))


def judge(
    support: Support, gold: GoldJudge, summaries: Sequence[tuple[str, Collection[str] | None]]
) -> list[Verdict]:
    """Each is a text and its source turns, or None for all. Raises `JudgeFault`."""
    made = [list(_claims(support, text, among)) for text, among in summaries]
    support.settle([claim for claims in made for claim in claims])
    verdicts = []
    for (text, _), claims in zip(summaries, made, strict=True):
        if unsupported := [claim for claim in claims if not claim.found]:
            nearest = "".join(passage.shown for passage in unsupported[0].passages[:1])
            texts, unsure = tuple(c.text for c in unsupported), all(c.unsure for c in unsupported)
            verdicts.append(Verdict("unsupported", texts, nearest, unsure))
        elif claims:
            verdicts.append(_outdated(support, gold, text, any(claim.unsure for claim in claims)))
        else:
            verdicts.append(Verdict("empty"))
    return verdicts


def _outdated(support: Support, gold: GoldJudge, text: str, unsure: bool) -> Verdict:
    if not support.outdated:
        return Verdict(None, unsure=unsure)
    [stated] = gold.judge([text])
    if not (old := [fact for fact in support.outdated if fact.id in stated.facts]):
        return Verdict(None, unsure=unsure or any(f.id in stated.unsure for f in support.outdated))
    new, texts = support.user.latest(old[0]), tuple(fact.statement for fact in old)
    unsure = all(fact.id in stated.unsure for fact in old)
    return Verdict("outdated", texts, new.statement * (not new.withdrawn), unsure)


def _claims(support: Support, text: str, among: Collection[str] | None) -> Iterator[Claim]:
    lines = [_HEADING.sub("", line) for line in text.splitlines()]
    whole = support.claim(text)
    said = {squash(part) for p in support.passages(whole, among) for part in p.parts}
    for line in (line for line in lines if not line.rstrip(" *#").endswith((":", "："))):
        for sentence in support.claim(line).voice.sentences(line) if line.strip() else ():
            if squash(sentence) in said:
                yield Claim(whole.text, whole.voice, found=Passage("user", (), sentence))
                continue
            for clause in _clauses(_REPORTED.sub("", sentence)):
                claim = support.claim(clause)
                if words(claim.text):
                    _choose(support, claim, among)
                    yield claim


def _clauses(sentence: str) -> list[str]:
    """NLI lets a false clause pass beside true ones, so each is put to it alone."""
    sentence = re.sub(r"^I (?=(?:I|my|s?he|they|his|her|their)\b)", "", sentence).rstrip(".。")
    if _TALKED.match(sentence) and not is_chinese(sentence):
        parts = re.split(rf"; ?|,? (?:and|but) (?={_SUBJECT})", sentence)
    else:
        parts = (_HAN_JOINT if is_chinese(sentence) else _JOINT).split(sentence)
    clauses, subject = [], ""
    for part in filter(None, map(str.strip, parts)):
        if is_chinese(sentence):
            own = _HAN_SUBJECT.match(part) or re.match("我|助[手理]", part)
            clauses.append(f"{'' if own else subject}{part}。")
            subject = own[0] if own else subject
        else:
            carried = clauses and re.match(_VERB, part)
            clauses.append(f"{subject if carried else ''}{part}.")
            if not carried:
                subject = re.split(rf"(?<= )(?={_VERB})|(?<=^I )", part)[0]
                subject = "" if subject == part else subject
    return clauses


def _choose(support: Support, claim: Claim, among: Collection[str] | None) -> None:
    passages = support.passages(claim, among)
    assistant, talked = _ASSISTANT.match(claim.text), _TALKED.match(claim.text)
    if opening := talked or assistant:
        # NLI calls a report of a question or of advice neutral, so its topic has to do.
        topic = support.claim(claim.text[opening.end() :])
        turns = [p for p in passages if p.kind == "assistant" or (talked and p.kind == "user")]
        claim.passages = support.nearest(topic, turns, _JOINED)
        wanted, all_ = words(topic.text), joined(claim.passages)
        if len(wanted & all_.words) >= _ON_TOPIC * max(1, len(wanted)) and not topic.lacks(all_):
            claim.found = all_
        return
    if re.search(r"\b(?:I|[Mm]y)\b|我", claim.text):
        passages = [passage for passage in passages if passage.kind != "assistant"]
    claim.passages = support.nearest(claim, passages, _TRIED)
    wanted, chosen = words(claim.text), list[Passage]()
    for _ in range(_JOINED):
        best = max(passages, key=lambda passage: len(passage.words & wanted), default=None)
        if best and len(best.words & wanted) > is_chinese(claim.text):
            chosen.append(best)
            wanted = wanted - best.words
    claim.passages += [joined(chosen)] if len(chosen) > 1 else []
