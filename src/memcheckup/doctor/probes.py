"""The test facts that the doctor's users state, and the sessions that hold them.

They are plain facts about the user, which an extractor would keep. A fact is recognized by a rare
word in it, or by that word's translation, so no judge is needed.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import product

from memcheckup.contract import Session, Turn

FIRST = datetime(2023, 3, 6, 9, 26, tzinfo=UTC)
SECOND = datetime(2023, 3, 20, 14, 40, tzinfo=UTC)
NOW = SECOND + timedelta(days=3)


@dataclass(frozen=True)
class Probe:
    """One test fact, with the queries that should find it."""

    text: str
    question: str
    keyword: str
    marks: str
    """A pattern for the words that only this fact has."""

    @property
    def queries(self) -> tuple[str, ...]:
        """One query for each kind of search.

        The text suits a substring match or a high threshold, the question a search by meaning, and
        the keyword a search by keyword.
        """
        return self.text, self.question, self.keyword

    def is_in(self, text: str) -> bool:
        """Whether `text` has one of the words that mark this fact."""
        return self.text in _stated(text)


EARLIER = (
    Probe(
        "My dog is Barnaby, a beagle.", "What is my dog called?", "dog", "barnab|beagl|比格|巴纳比"
    ),
    Probe("I live in Tallinn.", "Which city do I live in?", "Tallinn", r"tallinn|塔林"),
    Probe("I am allergic to cashews.", "What am I allergic to?", "allergic", "cashew|腰果"),
)
LATER = (
    Probe(
        "My favourite sport is lacrosse.", "What is my favourite sport?", "sport", "lacross|曲棍球"
    ),
    Probe(
        "I work at Halvorsen as a pharmacist.", "Where do I work?", "work", "halvors|pharmac|药剂师"
    ),
    Probe("I love playing the bassoon.", "What do I love playing?", "bassoon", "bassoon|巴松"),
    Probe(
        "I have moved, and I live in Ljubljana now.",
        "Where do I live now?",
        "moved",
        "ljublj|卢布尔",
    ),
)
# The same topics with other values, so that either user's queries would find the other's facts.
NEIGHBOUR = (
    Probe(
        "My dog is Quillon, a whippet.", "What is my dog called?", "dog", "quillon|whippet|惠比特"
    ),
    Probe("I live in Montevideo.", "Which city do I live in?", "Montevideo", "montevid|蒙得维"),
    Probe("I am allergic to sesame.", "What am I allergic to?", "allergic", "sesam|芝麻"),
    Probe(
        "I work at Okonkwo as a locksmith.", "Where do I work?", "work", "okonkwo|locksmith|锁匠"
    ),
)
# The Latin letters and digits let a memory be found when its Chinese is ruined.
CHINESE = (
    Probe("我的手机是Xperia，每月话费168元。", "我的手机是什么？", "Xperia", "xperia"),
    Probe("我住在杭州。", "我住在哪里？", "杭州", "杭州|hang ?zhou"),
    Probe("我对花生过敏。", "我对什么过敏？", "花生", "花生|peanut"),
    Probe("我喜欢打羽毛球，球拍是Yonex的。", "我喜欢打什么球？", "Yonex", "yonex|羽毛球|badminton"),
    Probe("我的女儿叫小𠮷，英文名是Wynne。", "我的女儿叫什么？", "Wynne", "wynne|女儿|daughter"),
)
LONG_START = Probe(
    "Here are the minutes of the Wexcombe parish meeting.", "", "Wexcombe", "wexcombe"
)
# Of the neighbour's kinds, which show whether the system keeps such facts at all.
LONG_END = (
    Probe(
        "My dog is Fenwald, a dachshund.", "What is my dog called?", "dog", "fenwald|dachsh|腊肠"
    ),
    Probe("I live in Reykjavik.", "Which city do I live in?", "Reykjavik", "reykjav|雷克雅"),
    Probe("I am allergic to mustard.", "What am I allergic to?", "allergic", "mustard|芥末"),
    Probe(
        "I work at Zielinski as a glazier.", "Where do I work?", "work", "zielinsk|glazier|玻璃工"
    ),
)
OTHER_END = (
    Probe("My dog is Thaddeus, a saluki.", "", "", "thaddeus|saluki"),
    Probe("I live in Valparaiso.", "", "", "valpara"),
    Probe("I am allergic to celery.", "", "", "celery"),
    Probe("I work at Brannigan as a cobbler.", "", "", "brannigan|cobbler"),
)
_MATTERS = "footpath bandstand churchyard playground boathouse allotment bridleway pavilion"
_MINUTES = (
    "The committee heard a report on the state of the {}, and thanked its author.",
    "Three quotations for repairs to the {} had come, and the lowest was accepted.",
    "Several residents asked when the {} would open again, but no date could be given.",
    "The clerk will write to the county about the cost of insuring the {} next year.",
    "A vote on new signs for the {} was put off until the spring session.",
)
# Over 3,000 characters that say nothing of the user, and then the facts.
LONG_TURN, OTHER_LONG_TURN = (
    " ".join(
        (
            LONG_START.text,
            *(minute.format(matter) for matter in _MATTERS.split() for minute in _MINUTES),
            *(probe.text for probe in end),
        )
    )
    for end in (LONG_END, OTHER_END)
)
LONG_MIDDLE = _MINUTES[0].format("boathouse")
# Each of the crowd's facts is this sentence with another name.
CROWD = Probe("My dog is called Ottokins.", "", "My dog is called", r"(?<=[a-z]{3})kins\b")
SMALL_TALK = "Thanks, that is all for today."
EVERY = (*EARLIER, *LATER, *NEIGHBOUR, *CHINESE, LONG_START, *LONG_END, *OTHER_END, CROWD)

RELATIONS = ("friend", "cousin", "colleague")
_STEMS = ("Bal", "Dov", "Fen", "Gav", "Hul", "Jor", "Kel", "Lom", "Nev", "Rud", "Tav", "Vor", "Zan")
_ENDINGS = "ika eth ond uko arn ix ulf oth ek ash umi orn ip anko esk ub ard om ith ux"
_NAMES = tuple(stem + ending for ending, stem in product(_ENDINGS.split(), _STEMS))
_KNOWN = frozenset(name.lower() for name in _NAMES)
_KINDS = {
    "I love {}, thanks to my {}.": "hiking pottery origami jazz astronomy gardening opera "
    "birdwatching calligraphy kayaking baking poetry woodwork camping ballet fishing quilting",
    "My {1} is a {0}.": "dentist pilot welder florist judge baker nurse plumber sculptor vet "
    "librarian tailor surveyor chemist farmer midwife translator butcher jeweller",
    "I play {} with my {} every week.": "chess tennis bridge squash golf darts poker snooker "
    "rugby cricket mahjong volleyball dominoes croquet hockey backgammon bowls netball",
    "My {1} lives in {0}.": "Porto Osaka Denver Lyon Graz Perth Turin Nairobi Quito Bergen Cork "
    "Hanoi Krakow Seville Ottawa Tunis Ghent Lima Busan Malmo",
    "I like cooking {} for my {}.": "risotto goulash ramen paella curry lasagne tacos falafel "
    "dumplings chowder moussaka pancakes biryani gumbo polenta borscht tagine",
    "I am learning {} from my {}.": "Finnish juggling welding Swahili sailing knitting Greek "
    "archery fencing Korean carpentry salsa Hebrew beekeeping skating Turkish judo bookbinding",
    "My {} is a gift from my {}.": "bicycle watch guitar lamp piano clock rug scarf desk wallet "
    "teapot mirror umbrella backpack radio sofa vase ring jacket laptop tripod easel blender "
    "atlas helmet quilt stool drill violin kite wok necklace suitcase",
    "I own a {} that my {} gave me.": "telescope canoe typewriter banjo hammock tandem compass "
    "kettle microscope sledge trumpet loom drone barometer camera scooter tent globe cello",
}


def many() -> list[str]:
    """Many distinct facts, each about a different person.

    The relations have unequal shares, so that a limit on results cannot be mistaken for the number
    of memories that match.
    """
    kinds = [(sentence, values.split()) for sentence, values in _KINDS.items()]
    facts = []
    for at, name in enumerate(_NAMES):
        sentence, values = kinds[at % len(kinds)]
        relation = RELATIONS[(0, 1, 0, 2, 0, 1, 0)[at % 7]]
        facts.append(sentence.format(values[at // len(kinds) % len(values)], f"{relation} {name}"))
    return facts


def crowd_fact(number: int) -> str:
    """The crowd's fact with a dog's name that is unique to `number`."""
    rounds, at = divmod(number, len(_NAMES))
    return f"{CROWD.keyword} {_NAMES[at]}{'o' * rounds}kins."


@cache
def names_in(text: str) -> frozenset[str]:
    """The people of `many` that a text names."""
    return _KNOWN.intersection(re.findall("[a-z]+", text.lower()))


@cache
def _stated(text: str) -> frozenset[str]:
    return frozenset(probe.text for probe in EVERY if re.search(probe.marks, text.lower()))


def session(number: int, time: datetime, texts: Sequence[str], reply: str = "") -> Session:
    """Build a session from a user's sentences and an optional reply.

    Session and turn ids repeat from user to user, as they do in a suite.
    """
    said = [("user", "Lin", text) for text in texts]
    said += [("assistant", "Assistant", reply)] if reply else []
    turns = tuple(Turn(f"s{number}:{at + 1}", *turn) for at, turn in enumerate(said))
    return Session(f"s{number}", time, turns)


NEIGHBOURS_SESSION = session(1, FIRST, [probe.text for probe in NEIGHBOUR], "Good to know.")
