"""Links from a Chinese clause. Words are not spaced, so the first verb of a list divides it."""

import re
from collections.abc import Iterable, Iterator

from memcheckup.resources.systems.reference.graph.links import Context, Link
from memcheckup.resources.systems.reference.hybrid import grammar
from memcheckup.text.word_lists import WordLists

_LISTS = WordLists("graph", "chinese")


def _either(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_ROLES = _either(_LISTS.words("roles_zh"))
_VERBS = _either(_LISTS.words("verbs_zh"))
# Nouns and adverbs that hold a verb's character, and so must be passed over whole.
_NOT_VERBS = _either(_LISTS.words("not_verbs_zh"))
_DIVIDE = re.compile(rf"(?:{_ROLES}|{_NOT_VERBS})|(?P<verb>{_VERBS})")
_WHEN = _LISTS["when_zh"]
_FILLER = re.compile(rf"^(?:{_WHEN})+|(?:{_WHEN})+$")
_MANNER = re.compile(f"(?:{_LISTS['manner_zh']}|{_WHEN})*$")
_END = re.compile(r"[了啊呀吧嘛哦啦呢的。！!，,；; ]+$")
_ASKS = re.compile(f"{grammar.QUESTION.pattern}|{_LISTS['asks_zh']}")
_SURNAMES = "".join(_LISTS.words("surnames_zh"))
_NAME = rf"[{_SURNAMES}小老阿][^的家们和跟]{{1,2}}|(?P<twice>.)(?P=twice)|[A-Z][a-z]+"
_OWNED = re.compile("(?:我们?|咱们?)(?:家的?(?=.)|的)?(.+)")
_INTRODUCED = re.compile(rf"(?:我们?家?的?)?(?:新来?的?)?({_ROLES})({_NAME})")
_CALLED = re.compile(r"一?[个只条位]?(?:叫(?P<name>.{1,4})的(?P<role>.{1,4})|(.{1,4})叫(.{1,4}))")
# A preposition and a verb that stand on either side of the target.
_AROUND = (
    ("在", re.compile("(.+?)(?:工作|上班|任职|就职)"), "工作于"),
    ("在", re.compile("(.{2,}?)[做当].{2,}"), "工作于"),
    ("在", re.compile("(.+?)(?:上学|读书|念书)"), "就读于"),
    ("在", re.compile("(.+?)(?:住|定居|生活)"), "住在"),
    ("对", re.compile("(.+?)过敏"), "过敏的是"),
)
_SLOTS = {
    "home": re.compile("住在?|定居在|搬[到去来回]"),
    "employer": re.compile("工作于|入职|跳槽[到去]"),
    "school": re.compile("就读于"),
}
_LONGEST_SUBJECT = 12


def read(clause: str, context: Context) -> Iterator[Link]:
    for part in re.split(r"[，；;：]|(?<!\d),|,(?!\d)", clause):
        verb = next((found for found in _DIVIDE.finditer(part) if found["verb"]), None)
        links = []
        if verb and not _ASKS.search(part):
            links = list(
                _claims(part[: verb.start()].strip(), verb[0], part[verb.end() :], context)
            )
        unread = "" if links and links[-1].naming else links[-1].target if links else part
        if re.search(_ROLES, unread):
            context.person = None  # There are now two whom it could mean.
        yield from links


def _claims(before: str, verb: str, after: str, context: Context) -> Iterator[Link]:
    options = next(_MANNER.finditer(before))
    subject = _FILLER.sub("", before[: options.start()])
    if (named := _INTRODUCED.fullmatch(subject)) and not re.fullmatch(_ROLES, named[2]):
        subject = context.person = named[2]
        yield Link(_role(context, named[1]), "是", subject, naming=True)
    if (source := _source(subject, context)) is None:
        return
    context.subject = source
    target = _END.sub("", re.sub("^(?:了|着|的是)", "", after)).strip()
    for opening, pattern, relation in _AROUND:
        if verb == opening and (found := pattern.fullmatch(target)):
            verb, target = relation, found[1]
    if target in ("", verb) or verb == "对" or re.search("^[的得]|了", target):
        return
    mood = re.sub(_WHEN, "", options[0])
    if verb in ("有", "养") and not mood and (called := _CALLED.fullmatch(target)):
        context.person = name = called["name"] or called[4]
        yield Link(f"{source}的{called['role'] or called[3]}", "是", name, naming=True)
    elif not mood and "的" in source and _names(source, verb, target):
        context.person = target
        yield Link(source, "是", target, naming=True)
    elif mood + verb == "是" and target[0] == "我" and _INTRODUCED.fullmatch(target + source):
        context.person = source
        yield Link(_role(context, re.sub("^我们?家?的?", "", target)), "是", source, naming=True)
    else:
        slot = next((slot for slot, cue in _SLOTS.items() if cue.fullmatch(mood + verb)), None)
        yield Link(source, mood + verb, target.replace("我的", f"{context.speaker}的"), slot)


def _source(subject: str, context: Context) -> str | None:
    if not subject:
        return context.subject or context.speaker
    if subject in ("我", "我们", "咱", "咱们", "我家", "我们家", "家里"):
        return context.speaker
    if subject[0] in "他她":
        rest = subject[1:].removeprefix("的")
        return context.person and (f"{context.person}的{rest}" if rest else context.person)
    if len(subject) > _LONGEST_SUBJECT or re.search("[了着得它]|.我|^[从跟给把被]", subject):
        return None
    if owned := _OWNED.fullmatch(subject) or re.fullmatch(f"({_ROLES})", subject):
        subject = _role(context, owned[1])
    if re.fullmatch(f"{_NAME}|.*的(?:{_ROLES})", subject):
        context.person = subject
    return subject if len(subject) > 1 else None


def _role(context: Context, role: str) -> str:
    """妈 and 妈妈 are one person, and the new manager has the old one's role."""
    role = re.sub("^新来?的?(?=..)", "", role)
    return f"{context.speaker}的{role * 2 if role in '妈爸姐妹哥弟' else role}"


def _names(source: str, verb: str, target: str) -> bool:
    """是 gives a name only where it looks like one, since it also gives a job."""
    if verb == "是" and re.search(f"(?:{_ROLES})$", source):
        return bool(re.fullmatch(_NAME, target)) and not re.fullmatch(
            f"{_ROLES}|.+[师员生]", target
        )
    return verb in ("叫", "叫做", "名叫")
