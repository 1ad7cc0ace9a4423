"""`${NAME}` in settings, and keeping secrets out of all that is stored or shown."""

import html
import json
import os
import re
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any
from urllib.parse import quote_plus, unquote

_VARIABLE = re.compile(r"\$\{(\w+)\}")
_SECRET_KEY = re.compile(
    r"(?i)key$|secret|passw|token$|credential|authorization|cookie|^auth$|^dsn$|^headers$"
)
_NAME_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SURELY_SECRET = re.compile(
    r"(?:api|access|private|master|license)_?(?:key|token)(?!i)|pwd|passphrase|(?:^|_)(?:pass|pw)$"
)
_MAYBE_SECRET = re.compile(
    r"(?:key|token)s?(?:_|$)|webhook"
    r"|(?:^|_)(?:pass|pw|auth|creds?|pat|jwt|bearer|ak|sk|dsn|salt|signature)(?:_|$)"
)
_ABOUT_A_SECRET = re.compile(
    r"_(?:file|path|dir|sock|name|field|column|prefix|header|type|mode|model|method|env|var"
    r"|encoding|counter|limit|budget|ttl)$"
)
_PLAIN = re.compile(r"[A-Za-z][a-z]{0,11}|[A-Z]{1,12}|[\d.]{1,9}")
_TOKEN = re.compile(r"[\w.+=-][\w.+=/-]*", re.ASCII)
_RANDOM = re.compile(r"(?<![A-Za-z0-9])(?=[A-Za-z]*\d+[A-Za-z]+\d)[A-Za-z0-9]{16,}", re.ASCII)
_IN_URL = re.compile(
    r"(?i)(?P<before>://[^/\s@:]*:|://(?=[^/\s@:]+@))(?P<login>[^/\s]+)(?=@)"
    r"|(?P<name>(?:[?&;\s]|^-)[\w-]{0,40}(?:key|secret|password|pwd|token|sig|signature)=)"
    r"(?P<value>[^&;\s]+)"
)
_CREDENTIAL = re.compile(
    r"(?P<name>\b(?:Bearer|Basic) (?=[a-z]*+[A-Z]?[a-z]*+[\dA-Z._-])"
    r"|(?i:api.?key|secret|password|passwd|pwd|token)[\"']?[:=] ?[\"'](?=[^\"'\s]+[\"'])"
    r"|(?i:api.?key|secret|password|passwd|pwd|token)[:=] ?(?=[A-Za-z_-]*+\d))[^\s\"',;]{8,}"
    r"|\b(?:sk|gh[pousr]|github_pat|xox[a-z]|hf|glpat)[-_][\w-]{16,}"
    r"|\b(?:AKIA|ASIA|AIza)[\w-]{16,}|\beyJ[\w-]{8,}\.[\w.-]{16,}"
)
_WORD = re.compile(r"[A-Za-z][a-z]{0,11}")
_SHORTEST_SECRET = 6
MASK = "***"


class UnsetVariableError(KeyError):
    def __str__(self) -> str:
        return f"the environment variable {self.args[0]} is not set. Set it, or write a value."


def expand(value: Any) -> Any:
    """Replace each `${NAME}` in a tree of settings with that environment variable."""

    def lookup(match: re.Match[str]) -> str:
        if match[1] not in os.environ:
            raise UnsetVariableError(match[1])
        return os.environ[match[1]]

    return _map_text(value, lambda text: _VARIABLE.sub(lookup, text))


def masked(value: Any) -> Any:
    """The tree without the values of keys such as `api_key`, and without secrets in URLs."""
    return _map_secrets(value, _is_secret, lambda secret: MASK, _masked_url)


def identifying(value: Any) -> Any:
    """The tree for hashing. A secret's `${NAME}` is not read, so that rotating a key changes
    nothing, and a store can be read without it."""
    return _map_secrets(
        value,
        # Only the clearest names: a setting that is taken for a secret would make nothing stale.
        lambda name, item: bool(_SECRET_KEY.search(name)),
        lambda secret: secret,
        lambda text: _masked_url(expand(text)),
    )


def _masked_url(text: str) -> str:
    return _IN_URL.sub(lambda found: (found["before"] or found["name"]) + MASK, text)


def _map_secrets(
    value: Any,
    is_secret: Callable[[str, Any], bool],
    secret: Callable[[Any], Any],
    other: Callable[[str], str],
) -> Any:
    def below(item: Any) -> Any:
        return _map_secrets(item, is_secret, secret, other)

    if isinstance(value, dict):
        return {
            key: (secret if is_secret(key, item) else below)(item) for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        return [(secret if flagged else below)(item) for item, flagged in _with_flags(value)]
    return other(value) if isinstance(value, str) else value


def _with_flags(items: Sequence[Any]) -> Iterator[tuple[Any, bool]]:
    """Each word of a command line, and whether it follows a flag such as `--api-key`."""
    for before, item in zip([None, *items], items, strict=False):
        flag = isinstance(before, str) and before.startswith("-") and "=" not in before
        yield item, flag and bool(_SECRET_KEY.search(str(before).lstrip("-")))


def redactor(options: dict[str, Any]) -> Callable[[str], str]:
    """A function that blanks known secrets out of any text, however they are escaped: those in
    `options`, and those that a system may read from the environment itself."""
    found = {*_secrets(options, False), *_secrets(dict(os.environ), False)}
    found |= {value for value in os.environ.values() if _is_random(value)}
    pattern = _pattern(frozenset(secret.strip() for secret in found))
    return lambda text: pattern.sub(MASK, text)


def error_redactor(options: dict[str, Any]) -> Callable[[str], str]:
    """As `redactor`, and blanks whatever has the shape of a credential, since a system may have
    its keys from a vault. The environment is read each time, as a system may load a .env file."""

    def redact(text: str) -> str:
        text = _masked_url(redactor(options)(text))
        return _CREDENTIAL.sub(lambda found: (found["name"] or "") + MASK, text)

    return redact


def _is_secret(name: str, value: Any) -> bool:
    """Whether a setting or a variable holds a secret, with its telling word anywhere in its name.
    A plain value under an unclear name is none: it would be blanked out of memories."""
    if _SECRET_KEY.search(name):
        return True
    if not isinstance(value, str) or name in ("PWD", "OLDPWD"):
        return False
    words = "_".join(_NAME_PART.findall(name)).lower()
    if _ABOUT_A_SECRET.search(words):
        return False
    return bool(
        _SURELY_SECRET.search(words)
        or (_MAYBE_SECRET.search(words) and not _PLAIN.fullmatch(value))
    )


def _is_random(value: str) -> bool:
    return bool(_TOKEN.fullmatch(value) and _RANDOM.search(value))


def _secrets(value: Any, under_secret_key: bool) -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _secrets(item, under_secret_key or _is_secret(key, item))
    elif isinstance(value, list | tuple):
        for item, flagged in _with_flags(value):
            yield from _secrets(item, under_secret_key or flagged)
    elif isinstance(value, str):
        variables = [os.environ.get(name, "") for name in _VARIABLE.findall(value)]
        # A plain word, such as the name of a language, would be blanked out of memories.
        yield from (text for text in variables if under_secret_key or not _WORD.fullmatch(text))
        for text in (value, *variables):
            for found in _IN_URL.finditer(text):
                yield from (secret := found["login"] or found["value"], unquote(secret))
            with suppress(ValueError, RecursionError):
                yield from _secrets(json.loads(text), False) if text.startswith("{") else ()
        if under_secret_key:
            yield from (value, value.rpartition(" ")[2])
            # Several keys in one variable, or the lines of a private key.
            yield from (part for part in re.split(r"[,;\s]", value) if _is_random(part))
            yield from (p for p in value.split(",") if not _PLAIN.fullmatch(p.strip()))


@lru_cache(maxsize=32)
def _pattern(secrets: frozenset[str]) -> re.Pattern[str]:
    kept = sorted((s for s in secrets if len(s) >= _SHORTEST_SECRET), key=lambda s: (-len(s), s))
    spellings = ["".join(map(_any_spelling, secret)) for secret in kept]
    encoded = [re.escape(text) for secret in kept for text in _in_base64(secret)]
    # An error that was cut short quotes only a key's beginning.
    cut = [f"{run[:10]}[A-Za-z0-9]*" for secret in kept for run in _RANDOM.findall(secret)]
    return re.compile("|".join((*spellings, *encoded, *cut)) or "(?!)")


def _any_spelling(character: str) -> str:
    """As it is, or escaped for a URL (once or twice), JSON, Python or HTML."""
    if character.isascii() and character.isalnum():
        return character
    raw = character.encode("utf-8", "replace")
    spellings = {
        character,
        *("".join(f"{mark}{byte:02x}" for byte in raw) for mark in ("%", "%25", "\\x")),
        *(f"&#{number};" for number in (ord(character), f"x{ord(character):x}")),
        f"\\{character}",
        f"\\u{ord(character):04x}",
        json.dumps(character)[1:-1],
        html.escape(character),
        quote_plus(raw),
    }
    return f"(?i:{'|'.join(map(re.escape, sorted(spellings, key=len, reverse=True)))})"


def _in_base64(secret: str) -> Iterator[str]:
    """Its part of a longer text in base64, such as a Basic header, wherever in that it starts."""
    raw = secret.encode("utf-8", "replace")
    for before in range(3):
        text = b64encode(bytes(before) + raw).decode()
        yield text[-(-before * 4 // 3) : (before + len(raw)) * 4 // 3]


def _map_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _map_text(item, change) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_map_text(item, change) for item in value]
    return change(value) if isinstance(value, str) else value
