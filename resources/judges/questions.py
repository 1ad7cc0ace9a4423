"""Whether a user's turn asks something. It needs no question mark, and small talk is none."""

import re
import unicodedata

from memcheckup.text.segments import sentences

_END_LENGTH = 1000

# Greetings, acknowledgements and follow-ups that mean nothing without the turn before.
_SMALL_TALK = re.compile(
    r"\b(?:h(?:i|ey|ello|iya|owdy)(?: there| again)?|good (?:morning|afternoon|evening|night|day)"
    r"|how (?:are|r) (?:you|u|things)(?: doing)?(?: today)?|how(?: is|'?s) (?:it going|your day)"
    r"|how (?:have you been|do you do|was your (?:day|weekend)|about you|so|come)|and you"
    r"|what(?: is|'?s) (?:up|new|next)|(?:are )?(?:you|any(?:one|body))(?: still)? (?:there|here)"
    r"|(?:can|could|will) you help(?: me)?(?: out)?(?: with something)?|are you sure"
    r"|is that (?:so|all|it)"
    r"|(?:can|may) i ask (?:you )?(?:something|a question)|(?:what|anything) else|what do you mean"
    r"|(?:many )?thanks?(?: you)?(?: (?:so|very) much| a lot)?|thx|cheers|ok(?:ay)?|got it|i see"
    r"|(?:good)?bye|see you|y(?:es|eah|ep)|no(?:pe)?|sure|right|alright|really|seriously|great|cool"
    r"|perfect|nice|fine|sorry|pardon|please|excuse me|oh|ah|um+|hmm+|huh|eh|so|and|well|why|what"
    r"|will do|sounds good)\b"
    r"|[你您]们?好[吗么]?|(?:早上|上午|中午|下午|晚上)好|[早晚]安|哈[喽啰]|嗨|在不在"
    r"|[你还]*在[吗么嘛]|有人在?[吗么]"
    r"|你?(?:最近|今天)(?:过得)?(?:怎么样|还?好吗)|吃了[吗没]"
    r"|(?:能|可以)帮(?:帮我|我一?个忙|个忙|我)吗"
    r"|谢谢[你您]?|多谢|感谢|好的?|行|可以|收到|明白|知道了|再见|真的|假的|确定|是的?|对|这样|还有"
    r"|然后"
    r"|什么意思|为什么|为啥|什么|请问|[你嗯哦噢啊呀哈喂呢吗吧了啦那]"
)
_LEAD_IN = re.compile(
    r"^(?:(?:h(?:i|ey|ello)(?: there)?|good (?:morning|afternoon|evening)|ok(?:ay)?|so|and|also|but"
    r"|well|sorry|please|pls|thanks|thank you|excuse me|by the way|btw|(?:a |one )?quick question"
    r"|(?:once )?again|just|oh|um+)\b\W*"
    r"|(?:[你您]好|请问一?下?|我?想?问一?下|麻烦你?|那么?|对了|再问一[下次遍])\W*)+"
)
_AUXILIARY = (
    r"(?:am|is|are|was|were|do|does|did|can|could|will|would|shall|should|may|has|have)(?:n'?t)?"
)
_SUBJECT = r"(?:i|you|u|we|he|she|they|it|there|this|that|these|those|the|my|our|your|an?|any\w*)"
_ENGLISH = re.compile(
    # "What a day", "when I got home" and "what you said" open statements.
    r"^(?:(?:in|at|on|for|to|from|by) )?(?:what|which|who|whom|whose|where|when|why|how)(?:'?s"
    r"|'\w+)?\b"
    r"(?! (?:an?|i|we|you|he|she|they|it|nice|lovely|kind of you|wonderful|annoying|sad|funny)\b)"
    r"|^(?!(?:do|have) (?:it|this|that|these|those|the|my|an?|your)\b"
    rf"|don'?t you dare){_AUXILIARY} {_SUBJECT}\b"
    r"|^(?:is|are|does|should) (?!not\b)\w+ \w+"
    r"|^(?:tell me|explain|show me|look up|find out|let me know|any (?:idea|tip|advice|suggestion))"
    r"|^(?:remind me|check) (?:again )?(?:of|wh\w+|how|if)\b"
    r"|^i(?:'d| would)?(?: just)? (?:want|wanted|need|like|love) to (?:know|find out|ask)\b"
    r"|^i(?:'m| am| was)? (?:wonder(?:ing)?|curious) \w"
    r"|^i (?:forgot|forget|can'?t remember) (?:wh\w+|how)\b"
)
_CHINESE = re.compile(
    r"[吗嗎]$|(?<![什怎这那多要])么$|[了有]没有?$|([\u3400-\u9fff])[不没]\1|还是.+呢$|是否|能否"
    r"|可否|请问"
    r"|(?<![没不])(?:什么|什麼|啥|怎么|怎麼|怎样|如何|为何|咋|哪(?!怕)|谁|多少|多久"
    r"|多[长远大高贵重])(?![^,，]{0,4}[都也])"
    r"|(?<![好这那前十过没有])几[点号月岁楼时天个次路]|(?:星期|周|礼拜)几"
    r"|^(?:我想知道|告诉我|(?:帮我)?查一?[下查询])"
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
