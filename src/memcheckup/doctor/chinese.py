"""Checks that Chinese text comes back undamaged. A translation also passes."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, product

from memcheckup.doctor import probes
from memcheckup.doctor.examination import Examination
from memcheckup.doctor.findings import CheckResult
from memcheckup.text.normalize import HAN

UTF8 = "Use UTF-8 at every step: files, HTTP bodies, and the database (utf8mb4 in MySQL)."
_KEEP = "Keep the text as it was given. Clean up only the copy that is indexed."
_DECODE = "Decode the text once, where it is read, and return it as a plain string."
_SIGNS = (
    (
        rf"\?\?|\ufffd|[\u25a1\u25af]|\[UNK\]|<unk>|小\?|\?[{HAN}]",
        "characters are replaced",
        UTF8,
    ),
    (
        r"\\u[0-9a-f]{4}|\\x[89a-f][0-9a-f]|(%[89a-f][0-9a-f]){2}|&#x?[0-9a-f]{4,6};"
        r"|(=[89a-f][0-9a-f]){3}|\\N\{CJK",
        "it is left as escape codes",
        _DECODE,
    ),
    # Only the Latin letters and digits are left, or the four-byte character is gone.
    (r"(?s)^(?!.*(?:phone|手[机機])).*xperia[\W_]*168|小，英", "characters are stripped", _KEEP),
    (r"wo\W*zhu\W*zai|hua\W*sheng\W*guo\W*min", "it is turned into pinyin", _KEEP),
    (rf"([{HAN}] ){{4}}[{HAN}]", "it is split into single characters", _KEEP),
)
_WRONG_CODECS = ("latin-1", "cp1252", "gbk", "big5", "shift_jis", "euc_kr", "cp437", "mac_roman")
_SURVIVES = re.compile(
    r"(?i)杭州|花生|羽毛球|女[儿兒]|手[机機]|hangzhou|peanut|badminton|daughter|phone"
)
_RUN = re.compile(f"[{HAN}]+")


def judge(exam: Examination) -> CheckResult:
    """Judge the memories that were returned for the Chinese user."""
    user = exam.chinese
    texts = [memory.text for memory in exam.seen(user)]
    for text in texts:
        for what, cure in _damage(text, texts):
            return CheckResult(
                "fail", f"Chinese is mangled: {what}, as in {exam.quote(text)}.", cure
            )
    if not (whole := [text for text in texts if _SURVIVES.search(text)]):
        return _absent(exam, texts)
    if not any(_RUN.search(text) for text in whole):
        return CheckResult("pass", "Chinese facts come back in translation.")
    pure = [probe for probe in user.probes if not re.search("[A-Za-z]", probe.text)]
    if (
        exam.can("search")
        and exam.main.found
        and not any(exam.ask(user, probe, query) for probe in pure for query in probe.queries[1:])
    ):
        return CheckResult(
            "pass",
            "Chinese text comes back whole. But no Chinese question or keyword found it.",
            "Expect low recall in Chinese. Use a tokenizer or an embedder that knows it, and send "
            "the query as UTF-8.",
        )
    return CheckResult("pass", "Chinese text comes back whole.")


def _absent(exam: Examination, texts: list[str]) -> CheckResult:
    """The result when no Chinese fact was recognized in any memory."""
    main = exam.main
    if exam.lacks >= {"search", "memories"}:
        return CheckResult("not_measured", "The system shows no memories.")
    kept = sum(any(probe.is_in(m.text) for m in exam.seen(main)) for probe in main.probes)
    # One English fact is outdated by another, so a sound system may drop it.
    if kept >= len(main.probes) - 1:
        what = f"only {exam.quote(texts[0])} came back" if texts else "nothing came back"
        return CheckResult(
            "fail",
            f"Chinese is lost: the English facts were kept, but of the Chinese ones {what}.",
            f"Look for a filter, a tokenizer or an extractor that takes only ASCII. {UTF8}",
        )
    return CheckResult(
        "inconclusive",
        "No Chinese fact came back in words that could be recognized.",
        "If your users write Chinese, check that the extractor keeps it.",
    )


def _damage(text: str, texts: list[str]) -> Iterator[tuple[str, str]]:
    """Each sign of damage in `text`, with its cure. `texts` are all of the user's memories."""
    for pattern, what, cure in _SIGNS:
        if re.search(pattern, text, re.IGNORECASE):
            yield what, cure
    if _trigrams(text) & _mojibake():
        yield "it is decoded with the wrong encoding", UTF8
    said = "".join(probe.text for probe in probes.CHINESE)
    # The Latin word shows which fact this is, and a rewording would share a word with it.
    anchored = any(p.keyword.isascii() and p.keyword in text for p in probes.CHINESE)
    foreign = re.sub(r"[\x00-\x7f\s，。：]", "", text)
    related = _SURVIVES.search(text) or any(a + b in said for a, b in pairwise(foreign))
    if anchored and len(foreign) > 4 and not related:
        yield "its characters are changed", UTF8
    for probe in probes.CHINESE:
        start = text.find(probe.text[:4])
        tail = text[start:].rstrip(". …")
        rest = probe.text.removeprefix(tail)
        cut = start >= 0 and rest != probe.text and rest[:1].isalnum()
        if cut and not any(rest.rstrip("。")[-3:] in other for other in texts):
            yield "it is cut short", "Count characters and not bytes, or raise the limit."


def _trigrams(text: str) -> set[str]:
    rare = re.sub(r"[\x00-\x7f\ufffd]", "", text)
    return {rare[at : at + 3] for at in range(len(rare) - 2)}


@cache
def _mojibake() -> set[str]:
    """What the probes turn into when they are written in one encoding and read in another."""
    found: set[str] = set()
    for probe, written, read in product(probes.CHINESE, ("utf-8", "gb18030"), _WRONG_CODECS):
        if (written, read) != ("gb18030", "gbk"):
            found |= _trigrams(probe.text.encode(written).decode(read, "ignore"))
    return found
