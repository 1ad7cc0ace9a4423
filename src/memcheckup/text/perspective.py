"""Memories and facts put in the user's own voice, so that both speak of the same "I"."""

import re
from functools import lru_cache

from memcheckup.text.normalize import HAN, is_chinese, respell
from memcheckup.text.segments import sentences
from memcheckup.text.word_lists import WordLists

_LISTS = WordLists("judges", "perspective")

# Words of one row can name the same person. A row may hold a wider word, such as "child".
_PEOPLE = WordLists("judges", "people").each()
_ROLES = {role: re.compile(f"(?<![a-z])(?:{w})(?![a-z])", re.I) for role, w in _PEOPLE.items()}
_ANYONE = "|".join(_PEOPLE.values())
# Names that look like adverbs.
_NAME_IN_LY = (
    r"(?i:[b-df-hj-np-tv-z]{0,2}[aeio]lly|(?:em|l|cec|fam|sic)ily|(?:kimb|b?ev)erly"
    r"|[cm]arly|italy|july)\b"
)
_ADVERB = rf"(?!{_NAME_IN_LY})[a-z]+ly"
_NAMED = re.compile(
    rf"^(?!(?:{_LISTS['not_names_en']})\b)((?:(?={_NAME_IN_LY})[A-Z][a-z]+|[A-Z][a-z]+"
    rf"(?<!ly))(?= (?:{_LISTS['after_a_name_en']})\b)(?<!Now)(?<!Also)(?<!Still)(?<!Never)"
    "(?<!Always)(?<!Often)|[小老][王李张刘陈杨赵黄周吴徐孙])"
)
_SELF = re.compile(r"\b(?:I|[Mm]y|[Mm]e|[Ww]e|[Oo]ur|us)\b|[我咱]")
_SPEAKER = re.compile(
    r"(?:[\[(][^\])]{1,40}[\])] ?)?([^:,.!?()]{1,30}?)(?: ?\([^)]{1,40}\))?:(?!\d\d) ?"
)
_ASSISTANTS = ("assistant", "ai", "bot", "agent", "助手", "助理", "客服")
_USERS = ("the user", "user", "human", "用户")
_THE_USER = (
    "(?i:the user|^user)(?! (?:experience|interface|research))"
    f"|该?用户(?!{_LISTS['user_compounds_zh']})"
)
_HABITS = _LISTS["habits_en"]
_DEEDS = _LISTS["deeds_en"]
# Any word in -s is taken for a verb, unless a verb follows it: "Sings alto", but "Cats are fun".
_NO_SUBJECT = re.compile(
    f"(?:(?:{_ADVERB}|{_LISTS['adverbs_en']}) )?"
    rf"(?:(?:{_HABITS}|{_DEEDS}|[a-z]{{3,}}ed)(?:n?'t)?(?=[ :])|[a-z]{{2,}}[^su\W]s"
    rf"(?= (?!(?:{_HABITS}|{_DEEDS}|{_LISTS['after_a_plural_en']})\b)(?!.*:\D)))(?!.*\?)",
    re.I,
)
_NO_COPULA = re.compile(
    f"(?:(?:{_ADVERB}|now|not) )?(?:(?:{_LISTS['participles_en']}) "
    r"|(?:allergic|afraid|fluent|fond|unable|intolerant) |[a-z]{3,}ing (?=(?:an?|for|to|in|at) )"
    r"|(?<=ly )[a-z]{3,}ing )(?!.*(?:\?|\bis\b))",
    re.I,
)
_FIELD = re.compile(r"^([^\W\d][\w' ]{0,24}):(?!\d\d(?!\d)(?<=\d:\d\d)) ?")
_TRIPLE = re.compile(r"^[(\[<]([^,()]+), ?([^,()]+), ?([^()]+)[)\]>]\.?$")
_VERB = re.compile(
    r"\bI ((?:\w+ly |now |also |still |never |always |often |no longer )?)"
    r"(is|has|does|goes|[a-z]+[^su\W]s)(n't)?\b(?<!always)(?<!sometimes)(?<! was)"
)
_FIRST_PERSON = {"is": "am", "has": "have", "does": "do", "goes": "go"}
_HIS = re.compile(
    r"\b(?:his|their|her(?= [a-z\d]))\b|\b(?P<subject>s?he|they)\b|(?<![其吉])[他她](?!们)", re.I
)


@lru_cache(maxsize=1 << 14)
def in_first_person(
    text: str, names: tuple[str, ...], others: tuple[str, ...] = ()
) -> tuple[str, ...]:
    """The sentences of a text, respelled, with the user as "I" or 我.

    `names` are the user's, and `others` those of other people who speak in the conversation.
    """
    own = {name.casefold() for name in (*names, *_USERS)}
    foreign = {name.casefold() for name in (*others, *_ASSISTANTS)}
    called = [re.escape(name) for name in sorted(names, key=len, reverse=True) if name]
    name = re.compile(rf"(?<![A-Za-z])(?:{'|'.join([_THE_USER, *called])})('s)?(?![a-z])")
    speaker, someone_else, found = "", False, []
    for sentence in map(respell, sentences(text)):
        sentence = sentence.lstrip("-*•# ")
        if (prefix := _SPEAKER.match(sentence)) and prefix[1].casefold() in own | foreign:
            speaker, sentence = prefix[1], sentence[prefix.end() :]
        sentence = _as_prose(sentence)
        if speaker.casefold() in foreign:
            sentence = _addressed(re.sub(r"\bI\b|我", speaker, sentence).replace("My ", "Their "))
        elif name.match(sentence) or not (speaker or _SELF.search(sentence)):
            if name.search(sentence):
                sentence, someone_else = name.sub(_own_pronoun, sentence), False
            else:
                sentence = _with_subject(_addressed(sentence))
            if not someone_else:
                sentence = _own_pronouns(sentence)
            sentence = _VERB.sub(_conjugated, sentence)
        someone_else = someone_else or bool(roles(sentence) or _NAMED.match(sentence))
        if sentence:
            found.append(re.sub("^my ", "My ", sentence))
    return tuple(found)


@lru_cache(maxsize=1 << 10)
def romanized(name: str) -> tuple[str, ...]:
    """How a translation may spell a Chinese name: 小林 as Xiaolin, Xiao Lin or Xiao-lin."""
    if not re.fullmatch(f"[{HAN}]{{2,4}}", name):
        return ()
    from pypinyin import Style, lazy_pinyin, pinyin

    # A surname may have a reading of its own: 曾 is Zeng, and elsewhere ceng.
    surnames = pinyin(name[0], style=Style.NORMAL, heteronym=True)[0]
    rest = [syllable.replace("v", "u") for syllable in lazy_pinyin(name)[1:]]
    given, found = "".join(rest), []
    for first in (surname.replace("v", "u") for surname in surnames):
        found += [f"{first}{given}".title(), f"{first}-{given}".capitalize()]
        found += [" ".join([first, *rest]).title(), f"{first} {given}".title()]
        if len(rest) > 1:
            found += [f"{given} {first}".title(), given.title()]
    return tuple(dict.fromkeys(found))


def roles(text: str) -> set[str]:
    """The relatives and acquaintances that a text mentions."""
    return {role for role, pattern in _ROLES.items() if pattern.search(text)}


def without_people(text: str) -> str:
    return re.sub(f"(?<![a-z])(?:{_ANYONE})+(?:'s)?(?![a-z])", " ", text, flags=re.I)


def _as_prose(sentence: str) -> str:
    """Triples, `key = value` and JSON with their punctuation taken out."""
    sentence = _TRIPLE.sub(r"\1 \2 \3", sentence)
    if sentence.startswith("{"):
        sentence = re.sub(r'[{}\[\]"]', "", sentence)
    sentence = re.sub(r"(?<=[A-Za-z])_(?=[A-Za-z])|(?<=[a-z]{3})\.(?=[a-z]+ ?[=:])", " ", sentence)
    sentence = re.sub(" ?= ?", ": ", sentence)
    sentence = re.sub(r"(?<=\d) ?[x×](?= ?/| (?:a|per|weekly|daily)\b)", " times", sentence)
    if len(parts := re.split(r" ?(?:-+>|→|\||--) ?", sentence)) == 3:
        sentence = " ".join(parts)
    return re.sub(f"(?<=[{HAN}]) (?=[{HAN}])", "", sentence)


def _with_subject(sentence: str) -> str:
    """ "Lives in Leeds" and "city: Leeds" as whole sentences."""
    if _NO_COPULA.match(sentence):
        return f"I am {sentence[0].lower()}{sentence[1:]}"
    if _NO_SUBJECT.match(sentence) and not _NAMED.match(sentence):
        return "I " + _FIELD.sub(r"\1 ", sentence[0].lower() + sentence[1:])
    if field := _FIELD.match(sentence):
        key, value = field[1], sentence[field.end() :]
        if not is_chinese(key):
            return f"My {key} is {value}"
        return f"我{key}{value}" if key.endswith(("喜欢", "讨厌")) else f"我的{key}是{value}"
    return re.sub(
        "^(?=是|有(?![人的些个])|患|会|喜欢|讨厌|擅长|习惯|正在|住在|养了|对.{1,8}过敏)",
        "我",
        sentence,
    )


def _own_pronoun(found: re.Match[str]) -> str:
    if is_chinese(found.string):
        return "我"
    if found[1]:
        return "my"
    return "mine" if found.string.endswith(" of ", 0, found.start()) else "I"


def _own_pronouns(sentence: str) -> str:
    """He, she and they, up to the first mention of somebody else."""

    def swap(found: re.Match[str]) -> str:
        before = sentence[: found.start()]
        if roles(before) or _NAMED.match(sentence):
            return found[0]
        return "我" if found[0] in "他她" else "I" if found["subject"] else "my"

    return _HIS.sub(swap, sentence)


def _addressed(sentence: str) -> str:
    for you, me in (("you're|you are", "I am"), ("your", "my"), ("you", "I")):
        sentence = re.sub(rf"\b(?:{you}|^(?i:{you}))\b", me, sentence)
    return re.sub("(?<!迷)[你您]", "我", sentence)


def _conjugated(found: re.Match[str]) -> str:
    verb = _FIRST_PERSON.get(found[2]) or re.sub(
        r"(?<=ch|sh|ss)es$|s$", "", re.sub(r"(?<=\w\w)ies$", "y", found[2])
    )
    return f"I {found[1]}{verb}{' not' if found[3] else ''}"
