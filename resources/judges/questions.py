"""Whether a user's turn asks something. It needs no question mark, and small talk is none."""

import re
import unicodedata

from memcheckup.text.segments import sentences
from memcheckup.text.word_lists import WordLists

_LISTS = WordLists("judges", "questions")

_END_LENGTH = 1000

# Greetings, acknowledgements and follow-ups that mean nothing without the turn before.
_SMALL_TALK = re.compile(rf"\b(?:{_LISTS['small_talk_en']})\b|{_LISTS['small_talk_zh']}")
_LEAD_IN = re.compile(rf"^(?:(?:{_LISTS['lead_in_en']})\b\W*|(?:{_LISTS['lead_in_zh']})\W*)+")
_AUXILIARY = f"(?:{_LISTS['auxiliary_en']})(?:n'?t)?"
_SUBJECT = f"(?:{_LISTS['subject_en']})"
_ENGLISH = re.compile(
    # "What a day", "when I got home" and "what you said" open statements.
    rf"^(?:(?:in|at|on|for|to|from|by) )?(?:{_LISTS['question_words_en']})(?:'?s|'\w+)?\b"
    rf"(?! (?:{_LISTS['statement_after_wh_en']})\b)"
    rf"|^(?!(?:do|have) (?:{_LISTS['object_of_an_order_en']})\b|don'?t you dare)"
    rf"{_AUXILIARY} {_SUBJECT}\b"
    r"|^(?:is|are|does|should) (?!not\b)\w+ \w+"
    f"|^(?:{_LISTS['requests_en']})"
    r"|^(?:remind me|check) (?:again )?(?:of|wh\w+|how|if)\b"
    r"|^i(?:'d| would)?(?: just)? (?:want|wanted|need|like|love) to (?:know|find out|ask)\b"
    r"|^i(?:'m| am| was)? (?:wonder(?:ing)?|curious) \w"
    r"|^i (?:forgot|forget|can'?t remember) (?:wh\w+|how)\b"
)
_CHINESE = re.compile(
    r"[吗嗎]$|(?<![什怎这那多要])么$|[了有]没有?$|([\u3400-\u9fff])[不没]\1|还是.+呢$"
    "|是否|能否|可否|请问"
    f"|(?<![没不])(?:{_LISTS['question_words_zh']})(?![^,，]{{0,4}}[都也])"
    "|(?<![好这那前十过没有])几[点号月岁楼时天个次路]|(?:星期|周|礼拜)几"
    "|^(?:我想知道|告诉我|(?:帮我)?查一?[下查询])"
)
# A question word inside a report asks nothing: 我知道怎么做了.
_REPORT = re.compile(r"(?<![想不])(?:知道|明白|清楚)(?!.*[吗么]$)|无论|不管")


def is_question(text: str) -> bool:
    return any(_asks(sentence) for sentence in sentences(_plain(own_words(text))))


def own_words(text: str) -> str:
    """Both ends of a very long turn. Its middle is pasted matter, and slow to search."""
    return text if len(text) <= 2 * _END_LENGTH else f"{text[:_END_LENGTH]}\n{text[-_END_LENGTH:]}"


def gist(text: str) -> str:
    """The turn without its greetings, thanks and lead-ins such as "quick question"."""
    parts = sentences(unicodedata.normalize("NFKC", text).replace("’", "'"))
    kept = " ".join(part for part in parts if _says_something(part.lower()))
    lead_in = _LEAD_IN.match(kept.lower())
    return kept[lead_in.end() if lead_in else 0 :] or text


def _plain(text: str) -> str:
    text = re.sub(r"https?://\S+", "link", unicodedata.normalize("NFKC", text))
    return text.replace("’", "'").lower()


def _says_something(sentence: str) -> bool:
    return any(map(str.isalnum, _SMALL_TALK.sub("", sentence)))


def _asks(sentence: str) -> bool:
    if not _says_something(sentence):
        return False
    clauses = [clause.strip(" .!?。~") for clause in re.split(r"[,;:]", sentence)]
    if re.search(r"\?[\W_]*$", sentence):
        # In "thanks for the plan, how are you?" the mark belongs to the greeting.
        greeting = not _says_something(clauses[-1]) and re.search("how|up|there|好|在", clauses[-1])
        if not greeting:
            return True
    for at, clause in enumerate(clauses):
        if not _says_something(clause):
            continue
        # After a comma these open a relative clause.
        relative = at > 0 and re.match(r"which (?:is|was|means)|who\b", clause)
        if not relative and _ENGLISH.match(_LEAD_IN.sub("", clause)):
            return True
        if _CHINESE.search(clause) and not _REPORT.search(clause):
            return True
    return False
