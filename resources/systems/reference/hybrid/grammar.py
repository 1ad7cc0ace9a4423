"""The hybrid memory's grammar cues, in English and Chinese. None of them names a topic."""

import re
from functools import lru_cache

from memcheckup.text.normalize import HAN
from memcheckup.text.segments import terms


def _cue(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{english})\b|{chinese}".replace("'", "['’]"), re.IGNORECASE)


SELF = _cue("I|my|we|our|mine|I'm|im|ive", "我|咱|俺|家里")
LISTENER = _cue("you|your", "你|您")
REQUEST = _cue(
    "^(?:please|tell|give|write|show|explain|help|suggest|recommend|translate|make|find|let's)",
    "帮我|给我|推荐|请问|帮忙|一下",
)
QUESTION = re.compile(r"[?？]|[吗呢]\W*$|什么|怎么|为啥|哪[个些里儿]|多少|咋|啥|(.)[不没]\1")
OWN = _cue("my|our|I'm|I am|I've|we're|we've|as an?|being an?", f"[{HAN}]")
"""What lets a question carry a fact. Chinese can leave the owner out, so any of it may."""
HABIT = _cue(
    "always|never|every|usually|daily|weekly|years?|since|only|can't|\\w+days",
    "每|一直|从来|平时|一般|常|只|不能|年",
)
MOMENT = _cue("today|tonight|right now|this (?:morning|afternoon)", "今[天儿晚]|刚才")
FIGURE = re.compile(r"\d|[二两三四五六七八九十百千万]")
NAME = re.compile(rf"(?<=[a-z,] )[A-Z][a-z]+|(?<=[{HAN}])[A-Za-z]+")

CHANGE = _cue(
    "now(?:adays)?|these days|instead|new|mov(?:ed|ing)|relocated|switch(?:ed|ing)|swapped|"
    "chang(?:ed|ing)|replaced|shifted|traded|upgraded|became|promoted|joined|started|pushed|"
    "rescheduled|postponed|raised|lowered|increased|(?:up|down|back|over|forward|cut \\w+) to",
    "现在|如今|目前|以后|今后|改|换|搬|挪|调[到整成去]|转[到去岗行学]|迁|升[职任级]|跳槽|入职|新|开始|推迟|提前|"
    "[涨提加降减缩砍推延变][到成至为]",
)
ENDING = _cue(
    "no (?:longer|more)|any ?more|quit|stopped|g[ai]ven? up|packed (?:it )?in|dropped|"
    "cancell?ed|called off|(?:is|'s|are) (?:off|over)|sold|left|ended|fell through|"
    "(?:broke|split) up|got rid|done with|gone off|scrapped|ditched",
    "不再|没再|再也不|[不没][^，。！？]{1,8}了|戒|取消|[停退卖辞黄分][了掉]|辞职|离职|分手|放弃",
)
DENIED_CHANGE = _cue(
    r"(?:not|never|\w+n't) (?:\w+ )?"
    r"(?:quit|stop|giv|gave|mov|chang|switch|cancel|sell|sold|left)\w*",
    "[没不别]有?会?(?:[换搬改变戒停辞]|取消|放弃)",
)
NEGATION = _cue("not|no|never|\\w+n't|cannot", "不|没|别")
ADDITION = _cue("also|too|as well|another|second|still", "还[是在有报想养买]|也|另外|依然|仍")
PAST = _cue(
    "used to|back (?:then|when|in)|ago|as a (?:kid|child)|when I was|grew up",
    "以前|曾经|小时候|当年|那会儿",
)
UNREAL = _cue(
    "if|might|maybe|wish|would|someday|thinking (?:of|about)|considering",
    "如果|要是|假如|也许|说不定|考虑|要不要",
)
NO_CHANGE = (ADDITION, PAST, UNREAL, DENIED_CHANGE)
"""A clause with any of these outdates nothing."""
THIRD_PERSON = re.compile(
    r"^(?:(?:[Aa]nd|[Bb]ut|[Ss]o) )?(?:[Ss]?[Hh]e|[Hh]is|[Hh]er)\b|^[他她]"
    r"|^(?!We|It|My|Just|Now|\w+ly\b)[A-Z][a-z]+ (?:got|has|[a-z]+ed|lives|works|drives|uses)\b"
)
"""A clause that opens with someone or something other than the speaker."""

# Whose fact a clause gives, where it is not the speaker's. Each line is one relation.
_RELATIONS = [
    _cue(*pair)
    for pair in (
        ("mum|mom|mother", "妈|母亲|婆婆|岳母"),
        ("dad|father", "爸|父亲|公公|岳父"),
        ("parents|in-laws|grand(?:ma|pa|mother|father)|gran", "父母|爷爷|奶奶|外婆|外公|姥"),
        ("sister|brother", "[姐妹哥弟]{2}|我[姐妹哥弟]"),
        (
            "wife|husband|partner|(?:boy|girl)friend|fianc\\w+",
            "老公|老婆|爱人|媳妇|对象|[男女]朋?友",
        ),
        ("son|daughter|kids?|child(?:ren)?", "儿子|女儿|闺女|孩子|娃"),
        ("friend|colleague|co-?worker|neighbou?r|(?:room|flat)mate", "朋友|同事|邻居|室友|同学"),
        ("cousin|aunt|uncle|niece|nephew", "表[姐妹哥弟]|[舅姑姨叔侄]"),
    )
]
# A relation is the subject only near the start: "I went there with my son" is about me.
_SUBJECT_SPAN = re.compile(rf"^(?:[{HAN}]{{1,5}}|(?:(?!(?:I|[Ww]e)\b)\S+ ?){{1,4}})")

_OPENER = (
    r"(?:I|we|my|our|he|she|they|it|there|the|what|how|which|where|when|why|who|any|can|could|"
    r"is|are|do|does|should|that|with)\b"
)
_VERB = r"(?:am|have|work|live|drive|use|take|go|love|like|hate|need|want|\w+n['’]t|\w{3,}ed)\b"
_JOINT = re.compile(
    rf"(?<=[，；;])\s*|(?<=[{HAN}],)\s*|(?<=,) (?=(?:and|but|so|plus|though) |{_OPENER})"
    rf"|(?<!,) (?=(?:and|but|so) (?:(?:I|we|my|our)\b|{_VERB} \w))|\s+[-–—]+\s+",
    re.IGNORECASE,
)
_UNIT = re.compile(rf"[{HAN}]|[^\W{HAN}]+")


def clauses(sentence: str) -> list[str]:
    """Cut where a new claim can start. A scrap such as "Oh," or "对了，" stays with a neighbour."""
    found: list[str] = []
    start = 0
    for joint in _JOINT.finditer(sentence):
        if _stands_alone(sentence[start : joint.start()]) and _stands_alone(
            sentence[joint.end() :]
        ):
            found.append(sentence[start : joint.start()].strip())
            start = joint.end()
    return [*found, sentence[start:].strip()]


def _stands_alone(text: str) -> bool:
    return len(_UNIT.findall(text)) >= 3


@lru_cache(maxsize=1 << 14)
def subject(clause: str) -> int | None:
    """Which relation of the speaker a clause is about, or None for the speaker."""
    start = _SUBJECT_SPAN.match(clause)
    opening = start[0] if start else ""
    return next((n for n, relation in enumerate(_RELATIONS) if relation.search(opening)), None)


_PARTICLES = frozenset("我们的了是在有就都也还又很啊呀吧嘛呢哦个对这那着过得")
_FILLERS = frozenset(terms("remember remind said mentioned know still way like yes yeah"))
_LIGHT = frozenset(
    terms(
        "not no go get got like love want need make take use keep thing time day week year last "
        "one good great much lot more any still out up off back way feel think know see 喜欢 "
        "我们 我的 我是 我在 我家 一个 每天 已经 最近 还是 就是 就行 可以 时候 这个 一直 平时"
    )
)


@lru_cache(maxsize=1 << 14)
def topics(clause: str) -> frozenset[str]:
    """The terms that can show two clauses to be about one thing."""
    words = terms(CHANGE.sub(" ", clause))
    return frozenset(w for w in words if len(w) > 1 and not w[0].isdigit()) - _LIGHT


def content(clause: str) -> frozenset[str]:
    """What a clause says, as words, or as characters in Chinese, where pairs shift too easily."""
    words = {word for word in terms(clause) if not re.match(f"[{HAN}]", word)}
    characters = set(re.findall(f"[{HAN}]", clause)) - _PARTICLES
    return frozenset(words - _FILLERS | characters)
