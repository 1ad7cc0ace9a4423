"""Whom a statement and a memory are about, where nobody has given the user's name."""

import re
from collections.abc import Sequence

from memcheckup.resources.models import Models
from memcheckup.text.normalize import HAN, is_chinese
from memcheckup.text.perspective import roles
from memcheckup.text.segments import STOP_WORDS

_LATIN = re.compile(
    r"([A-Z][a-z]+(?<!ly)(?:[ -][A-Z][a-z]+)?)"
    rf"(?=['’]s |: I\b| ?[{HAN}]| (?:[a-z]+ly |now |never |no longer )?"
    r"(?:[a-z]+(?:s|ed|n['’]t)|can|cannot|will|would|must|had|did|got|went|left|sold|bought|ran"
    r"|won|quit|grew|took|gave|broke|met|lost|made)\b)"
)
_HAN = re.compile(
    "((?:[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩冯邓曹彭曾肖田董潘袁蔡蒋余杜叶程魏苏吕丁沈"
    f"姚卢姜崔钟谭陆汪范金廖贾夏方白孟秦江顾小老阿]|欧阳)[{HAN}]{{1,2}}?)"
    "(?=[的是在有对不没住养喜爱最每会能想要打计准已正目现今去上下从把和跟用开吃喝讨害患毕于以曾刚平经希觉买学做:：]"
    r"|[^\w]|[\da-zA-Z])"
)
_OF_THE_USER = re.compile(r"\b(?:I|[Mm]y|[Mm]e|[Uu]ser)\b|我|用户")
# A capital or a surname does not tell "Priya is" from "Rent is", so the embedding has a say: a word
# is placed on the line from common subjects (-0.5) to names (0.5).
_EXAMPLES = {
    False: (
        "John Mary Ahmed Sofia Wei Olga Raj Emma Luis Aiko Ben Nina",
        "Budget Car Coffee Birthday Monday London Work Project Google Phone Dinner Health",
    ),
    True: (
        "王伟 李芳 张敏 刘强 陈丽 杨洋 赵磊 周杰 林晓雨 黄志明 小红 老孙",
        "周末 方案 高铁 钱包 黄色 任务 马路 金额 房租 白天 小学 老家",
    ),
}
_NAME_LIKE = -0.1
_SURELY_NAMED = re.compile(
    r"[王李张刘陈赵吴]|\w+ (?:lives|works|likes|loves|hates|dislikes|wants|prefers|drives|owns)\b"
)


def guess_names(models: Models, statement: str, memory: str) -> Sequence[str]:
    """The names for the matcher: the user's, and then anyone else's who is a subject."""
    ours, theirs = (_subject(models, text.strip()) for text in (statement, memory))
    if ours is None:
        # "The user" may be anybody, so a memory that gives a name and no other person is theirs.
        return [theirs] if theirs and theirs not in statement else []
    if theirs and (theirs in ours or ours in theirs):
        return [min(ours, theirs, key=len), max(ours, theirs, key=len)][: 1 + (ours != theirs)]
    if ours in memory:
        return []
    other = theirs and is_chinese(theirs) == is_chinese(ours)
    return [ours, theirs] if theirs and other else [ours]


def _subject(models: Models, text: str) -> str | None:
    found = _LATIN.match(text) or _HAN.match(text)
    if not found or roles(found[1]) or found[1].casefold() in STOP_WORDS:
        return None
    if _OF_THE_USER.search(text) and not text.startswith((":", "："), found.end()):
        return None
    if _SURELY_NAMED.match(text):
        return found[1]
    names, others = (models.embed(t.split()).mean(axis=0) for t in _EXAMPLES[is_chinese(found[1])])
    [word], line = models.embed([found[1]]), names - others
    return found[1] if (word - (names + others) / 2) @ line / (line @ line) > _NAME_LIKE else None
