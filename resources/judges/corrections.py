"""Whether a user's turn rejects or corrects the reply before it. Cues only: it needs no model.

The same words mean different things after different replies. "No" answers a question, declines
an offer, and corrects a statement or details that were read back.
"""

import math
import re
import unicodedata
from collections.abc import Sequence

from memcheckup.resources.judges.questions import is_question
from memcheckup.text.segments import sentences, terms

REVISION = 1
"""Raised whenever a change can alter a verdict."""

_MOST_CHARACTERS = 600

_OUTRIGHT = re.compile(
    r"\b(?:that|this|it|you|answer)(?:'s|'re| is| are| was)? ?(?:still |just |completely |totally "
    r"|all )?"
    r"(?:wrong|incorrect|mistaken|outdated|out of date"
    r"|(?:not|isn't) (?:quite )?(?:right(?! now)|correct|true|it\b|what i))"
    r"|^(?:no\W+)?(?:wrong|incorrect|not quite|not (?:right|correct|true))\b(?! (?:now|away))"
    r"|\bnot what i \w+"
    r"|\b(?:that|this)(?:'s| is)(?: not| the wrong| my old)(?: my|(?<=wrong)|(?<=old))\b"
    r"|\bi(?:'ve| have)? (?:already |just )?told you\b"
    r"|(?:^|[,.!] |\b(?:no|but) )i (?:already |just )?(?:said|meant|asked for)\b"
    r"|\bi (?:never|didn't|did not) (?:say|said|ask|asked|mean|want|tell|told)\b"
    r"|\bdidn't i (?:tell|say)"
    r"|\byou(?:'ve| have)? (?:forgot|misunderst|misheard|misread|mixed|ignored|missed|keep \w+ing"
    r"|made a mistake"
    r"|(?<!when you )(?<!if you )(?:\w+ ){0,3}wrong|didn't (?:answer|listen|understand))"
    r"|\bcan't be (?:right|correct)"
    r"|\byou(?:'re| are) (?:confusing|mixing|not listening)"
    r"|(?<!对)不对(?![外称劲])|(?<![我没])(?:[记搞弄说写算理解看听]错|搞混|记混)|^错[了啦]"
    r"|[你又]错了|是错的|不正确|答非所问"
    r"|\b(?:that|this)(?:'s| is| was) (?:the|an) (?:old|wrong|previous)\b|^wrong\b"
    r"|那是我?(?:以前|之前|原来|旧)的"
    r"|我(?:说|问|要|指)的是|我的意思是|不是(?:这个|这样|那个|我[说要问想])"
    r"|我(?:不是|都|已经|早就|之前|上次|刚才|明明)+(?:[跟和]你)?(?:说|讲|告诉)[过了你]"
    r"|我(?:什么时候|没|从没|可没)说|你(?:怎么)?又?忘了|说了多少[遍次]"
)
# The user's own slip, or a fault in something else.
_NOT_THE_REPLY = re.compile(
    r"\bmy (?:bad|mistake)\b|\b(?:if|whether|is) (?:that|this|it)(?:'s| is)? (?:wrong|incorrect)"
    r"|\bi meant to (?:ask|thank|tell)|(?:哪里|哪儿|什么|如果|要是).{0,3}不对"
    r"|我.{0,2}[记搞弄说写算看]错"
)
_READS_BACK = re.compile(
    r"(?<!i can )(?<!can i )(?<!shall i )\bconfirm(?:ing)?\b|\bfor confirmation[.:,]"
    r"|\b(?:verify|review|clarify|double.check|make sure|to be (?:sure|clear))\b"
    r"|\b(?:correct|right|yes)\s*\?"
    r"|\b(?:that|this|it) (?:all |sound )?(?:correct|right|ok|okay|fine)\b"
    r"|(?:^|[.,!] |\bso )you(?: would|'d)? (?:want|like|need|wish|said)\b|^so\b"
    r"|\b(?:let me get this|i understand)\b"
    r"|确认|核对|[对是][吗吧么]|对不对|没错吧|[你您]是(?:想|要|说)"
)
_ANYTHING_ELSE = re.compile(
    r"\b(?:any|some)thing (?:else|more|further)\b"
    r"|\b(?:further|more|other|additional) (?:help|assist|question)"
    r"|\b(?:that|this) be all|\bis that all|\b(?:help|assist)\w* (?:you )?further|\bwhat else|还有"
    r"|还需要|其他|别的"
)
_ASKS_FOR_DETAILS = re.compile(
    r"(?:^|[.?,] |for )(?:what|which|where|when|how (?:many|much|long))\b[^.]*\?|什么|哪|多少|几"
)
_DETAIL = re.compile(
    r"\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|tomorrow"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
    r"|[明后]天|(?:周|星期)[一二三四五六日天]|[两二三四五六七八九十][个位人张点号]"
)
_AGREES = re.compile(
    r"^\W*(?:(?:oh|ah|well|hmm+|um+)\W+)?(?:y(?:es+|eah?|ep|up|a)|sure|ok(?:ay)?|right|alright"
    r"|correct|exactly|perfect|great|good"
    r"|fine|confirmed|absolutely|indeed|thanks?|please do|go ahead|cool|i confirm"
    r"|no (?:problem|worries|changes))\b"
    r"|\b(?:that|it|this|all|everything)(?:'?s| is| would be| will be|'ll be)? ?(?:all |just "
    r"|exactly |very )?"
    r"(?:right|correct|fine|good|great|perfect|it\b|works|(?:will|would|should) work|suits|ok)"
    r"|\b(?:sounds|looks|seems|works) \w+"
    r"|^(?:对(?!不起)|是的|嗯|好|没错|没问题|可以|行|确认|不错|谢谢)"
)
_NO = re.compile(
    r"^\W*(?:(?:ah|uh|um+|hmm+|wait|sorry|actually|well|oops)\W+)*"
    r"(?:no+(?! (?:problem|worries|one|idea|wonder|way|rush|need|doubt|kidding|matter|changes)\b)"
    r"|nope|nah|negative)\b"
    r"|^(?:不是(?!吧)|不不|不行|不要|不[,!。 ]|没有[,啊])"
)
_CLOSES = re.compile(
    r"\bthank|\bthat(?:'s| is| will be|'ll be| would be) (?:all|it|everything|fine|ok|enough)"
    r"|\bnot (?:right )?now"
    r"|\b(?:i'm|i am|all) (?:good|fine|set|done)|\bnothing\b|\bbye\b|\blater\b"
    r"|\bnot (?:yet|at (?:this|the))|谢谢|不用|没事|没有了|就这[样些]"
)
_CHANGES = re.compile(
    r"\b(?:actually|instead|rather|chang(?:e|ed|ing)|make (?:it|that)|second thoughts?"
    r"|scratch that|wait|hold on"
    r"|sorry|should be|switch|prefer)\b|改[成为到一]|换[成一个到]|应该是|其实|等一?[下等]|还是"
)
_REPLACES = re.compile(r"\b(?:should (?:be|have been)|supposed to be)\b|应该是")
_DENIES = re.compile(
    r"(?:\bnot|n't|\bno longer|\bnever|\bstopped|\bquit"
    r"|\b(?:moved|switched|changed) (?:away )?from|\bleft) ([^,.;!?]+)"
    r"|(?:不是|不在|不住|不再|早就不|已经不|不吃|不喝|不喜欢|没有|没养)([^,。;!?]+)"
)
_ABOUT_SELF = re.compile(r"\b(?:i|my|we|our)\b|, not\b|我|,不是|不是.+是")
_ABOUT_USER = re.compile(r"\byour?\b|[你您]")
_UNSURE = re.compile(
    r"\b(?:not|n't) (?:sure|know|mind|wait|believe|bad|a problem|thought|think of)"
)


class CorrectionJudge:
    def __init__(self, threshold: float = 0.0) -> None:
        self._threshold = threshold

    def corrects(self, pairs: Sequence[tuple[str, str]]) -> list[bool]:
        """For each (reply, the user's next turn)."""
        return [margin > self._threshold for margin in self.margins(pairs)]

    def margins(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """All infinite, since rules decide."""
        return [
            math.inf
            if _corrects(_plain(reply[-_MOST_CHARACTERS:]), _plain(turn[:_MOST_CHARACTERS]))
            else -math.inf
            for reply, turn in pairs
        ]


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").lower().split())


def _corrects(reply: str, turn: str) -> bool:
    if _OUTRIGHT.search(turn) and not _NOT_THE_REPLY.search(turn):
        return True
    refuses, changes = _NO.match(turn), _CHANGES.search(turn)
    if _AGREES.search(turn) and not refuses:
        return False
    if not _ANYTHING_ELSE.search(reply) and not _ASKS_FOR_DETAILS.search(reply):
        details = _DETAIL.search(turn)
        if _READS_BACK.search(reply):
            # What is no yes, question or goodbye gives other details than those read back.
            if changes or details:
                return True
            return not _CLOSES.search(turn) and bool(refuses or not is_question(turn))
        if _DETAIL.search(reply) and details and (refuses or _REPLACES.search(turn)):
            return True
        if "?" in reply and _DETAIL.search(reply) and details and changes:
            return True
    if (refuses or _DENIES.search(turn)) and _denies_claim(reply, turn):
        return True
    if not refuses or _CLOSES.search(turn):
        return False
    return not _invites_no(reply) or _restates(reply, turn)


def _invites_no(reply: str) -> bool:
    return bool("?" in reply or _ANYTHING_ELSE.search(reply) or is_question(reply))


def _restates(reply: str, turn: str) -> bool:
    """Whether a "no" is aimed past the closing question, at what the reply said of the user."""
    claims = [
        clause
        for clause in re.split(r"(?<=[.,!?。])", reply)
        if re.match(r" ?your\b|[你您]的", clause) and not clause.endswith("?")
    ]
    return bool(re.search(r"\bmy\b|我", turn) and set(terms(turn)) & set(terms(" ".join(claims))))


def _denies_claim(reply: str, turn: str) -> bool:
    """Whether the turn denies, of the user, something that the reply stated."""
    if not _ABOUT_SELF.search(turn) or _UNSURE.search(turn) or _CLOSES.search(turn):
        return False
    contrast = re.search(r"^not\b.+,|, ?not\b|,不是|不是.+是", turn)
    stated = {
        term
        for sentence in sentences(reply)
        if not sentence.endswith("?")
        and (contrast or _ABOUT_USER.search(sentence))
        and not _DENIES.search(sentence)
        for term in terms(sentence)
    }
    for match in _DENIES.finditer(turn):
        denied = set(terms(match[1] or match[2])) - {"anymor", "now", "longer"}
        if denied and len(denied & stated) * (3 if match[2] else 2) >= len(denied):
            return True
    return False
