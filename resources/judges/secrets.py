"""Finds and masks the secrets that users tell: passwords, codes, keys, cards and national ids.

It needs no model and no network. A team's own credentials are the job of `settings.secrets`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Literal, get_args

from stdnum import luhn
from stdnum.cn import ric
from stdnum.us import ssn

from memcheckup.resources.judges.secret_names import is_placeholder, named_secrets, whole
from memcheckup.text.word_lists import WordLists

REVISION = 1
"""Raised with any change here, in `secret_names` or in the word lists that can alter a finding."""

Kind = Literal["password", "code", "key", "card number", "national id"]

MASK = re.compile(rf"\[masked (?P<kind>{'|'.join(get_args(Kind))})(?: (?P<number>\d{{1,9}}))?\]")
"""What stands in a secret's place. A number tells one secret from another."""

_KIND_OF_NAME: dict[str, Kind] = {
    "password": "password",
    "login": "password",
    "code": "code",
    "lock": "code",
    "token": "key",
    "long_token": "key",
    "seed": "key",
    "card": "card number",
    "id": "national id",
}
# One character for one, so that places in the text stay the same.
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u3000\xa0\u2009\u202f\t‘’“”「」『』‐‑–—−", '     \'\'""""""-----'
)
_PLUGINS = {
    "aws": "AWSKeyDetector",
    "azure_storage_key": "AzureStorageKeyDetector",
    "discord": "DiscordBotTokenDetector",
    "github_token": "GitHubTokenDetector",
    "gitlab_token": "GitLabTokenDetector",
    "jwt": "JwtTokenDetector",
    "mailchimp": "MailchimpDetector",
    "openai": "OpenAIDetector",
    "pypi_token": "PypiTokenDetector",
    "sendgrid": "SendGridDetector",
    "slack": "SlackDetector",
    "square_oauth": "SquareOAuthDetector",
    "stripe": "StripeDetector",
    "telegram_token": "TelegramBotTokenDetector",
}
_KEYS = WordLists("secrets", "keys")
_LONGEST_KEY_HEAD = 400
_PASSES = 4

_KEY_START = re.compile(r"(?<![\w-])(?=[\w.:/+=-]{20})\w", re.ASCII)
_KEY_REST = re.compile(r"(?:[\w+/=-]|\.(?=\w))*+", re.ASCII)
_PREFIXED = re.compile(rf"(?:{_KEYS['prefixes']})(?=[a-z_-]*+[A-Z\d])[\w-]{{16}}", re.ASCII)
_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----"
    r"(?:(?:(?!-----).){8,}+-----END [A-Z\d ]{1,40}-----|(?:(?:\s|\\n)*+[A-Za-z\d+/=]{16,}+)++)",
    re.DOTALL,
)
_IN_URL = re.compile(
    r"://[^\s/:@\0]{0,100}:(?P<password>[^\s/\0]{1,200})@(?=[\w\[])"
    rf"|[?&][\w-]{{0,30}}(?:{_KEYS['in_url']})=(?P<key>[\w.%+/=~-]{{8,}}+)",
    re.ASCII | re.IGNORECASE,
)
_ALONE = r"(?a)(?<![A-Za-z\d+])(?<![A-Za-z\d]-)(?<!\d\.)(?:{})(?![A-Za-z\d]|-\d)"
_CARD = re.compile(
    _ALONE.format(
        r"(?P<card>\d{13,19}|\d{4}(?P<gap>[ .-])"
        r"(?:\d{6}(?P=gap)\d{4,5}|\d{4}(?P=gap)\d{4}(?P=gap)\d{3,4}))(?P<more>[ -]\d{3})?"
    )
)
_ISSUED = re.compile(
    r"4\d{15}(?:\d{3})?|(?:5[1-5]|2[2-7]|35)\d{14}|3[47]\d{13}|3[068]\d{12}|6\d{15,18}"
)
_RESIDENT_ID = re.compile(
    _ALONE.format(r"[1-8]\d{5}[ -]?(?:19|20)\d\d[01]\d[0-3]\d[ -]?\d{3}[\dXx]")
)
_SSN = re.compile(_ALONE.format(r"\d{3}-\d\d-\d{4}"))
_OTHER_NUMBER = re.compile(
    rf"{whole(WordLists('secrets', 'others')['numbers'])}(?: card|卡)?"
    r"(?:(?!card|visa|pa[iy]|with|卡|付|身份)[^\d,;。\0]){0,24}$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Secret:
    """The secret is `text[start:end]`."""

    kind: Kind
    start: int
    end: int


def find_secrets(text: str) -> list[Secret]:
    """In the order of the text, and none overlaps another. A mask is no secret."""
    text = MASK.sub(lambda mask: "\0" * len(mask[0]), text.translate(_HALF_WIDTH))
    named = (Secret(_KIND_OF_NAME[name], *span) for name, span in named_secrets(text))
    every = [*_keys(text), *_numbers(text), *named]
    found: list[Secret] = []
    for secret in sorted(every, key=lambda it: it.start):
        if not found or secret.start >= found[-1].end:
            found.append(secret)
        elif secret.end > found[-1].end:
            found[-1] = Secret(found[-1].kind, found[-1].start, secret.end)
    return found


def mask_secrets(text: str) -> str:
    """The text with a mask such as `[masked password]` in the place of each secret."""
    # A mask can uncover a secret that was joined to the one before it.
    for _ in range(_PASSES):
        if not (found := find_secrets(text)):
            return text
        pieces, at = [], 0
        for secret in found:
            pieces += [text[at : secret.start], f"[masked {secret.kind}]"]
            at = secret.end
        text = "".join([*pieces, text[at:]])
    return f"[masked {found[0].kind}]"


@cache
def _key_patterns() -> list[re.Pattern[str]]:
    """Only the plugins' patterns are used. Their `verify` would send the key to its vendor."""
    plugins = (
        getattr(import_module(f"detect_secrets.plugins.{module}"), name)
        for module, name in _PLUGINS.items()
    )
    return [_PREFIXED, *(pattern for plugin in plugins for pattern in plugin.denylist)]


def _keys(text: str) -> Iterator[Secret]:
    for found in _PRIVATE_KEY.finditer(text):
        yield Secret("key", *found.span())
    for found in _IN_URL.finditer(text):
        kind: Kind = "password" if found["password"] else "key"
        if not is_placeholder(found[kind]):
            yield Secret(kind, *found.span(kind))
    end = 0
    for start in (word.start() for word in _KEY_START.finditer(text)):
        if start < end:
            continue
        # Some of the patterns take quadratic time in a search, so each gets one short try.
        heads = (it.match(text, start, start + _LONGEST_KEY_HEAD) for it in _key_patterns())
        if (head := next(filter(None, heads), None)) and (
            rest := _KEY_REST.match(text, head.end())
        ):
            end = rest.end()
            if not is_placeholder(text[start:end].removeprefix("https://")):
                yield Secret("key", start, end)


def _numbers(text: str) -> Iterator[Secret]:
    """Those that their form gives away, unless the text calls them something else."""
    found = [
        Secret("national id", *it.span())
        for it in _RESIDENT_ID.finditer(text)
        if ric.calc_check_digit(_bare(it[0])) == it[0][-1].upper()
    ]
    found += [
        Secret("national id", *it.span()) for it in _SSN.finditer(text) if ssn.is_valid(it[0])
    ]
    for it in _CARD.finditer(text):
        # Three more digits end a long number, or are the security code of a short one.
        if any(_ISSUED.fullmatch(n) and luhn.is_valid(n) for n in map(_bare, (it[0], it["card"]))):
            found.append(Secret("card number", *it.span()))
    return (it for it in found if not _OTHER_NUMBER.search(text, max(0, it.start - 40), it.start))


def _bare(number: str) -> str:
    return re.sub(r"[ .-]", "", number)
