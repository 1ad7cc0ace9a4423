"""`${NAME}` in settings, and keeping secrets out of all that is stored or shown."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

_VARIABLE = re.compile(r"\$\{(\w+)\}")
_SECRET_KEY = re.compile(
    r"(?i)key$|secret|passw|token$|credential|authorization|cookie|^auth$|^dsn$|^headers$"
)
_IN_URL = re.compile(
    r"(?i)(?P<before>://[^/\s@:]*:|://(?=[^/\s@:]+@))(?P<login>[^/\s@]+)(?=@)"
    r"|(?P<name>(?:[?&;\s]|^-)[\w-]*(?:key|secret|password|token|sig|signature)=)(?P<value>[^&;\s]+)"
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
    return _map_secrets(value, lambda secret: MASK, _masked_url)


def identifying(value: Any) -> Any:
    """The tree for hashing. A secret's `${NAME}` is not read, so that rotating a key changes
    nothing, and a store can be read without it."""
    return _map_secrets(value, lambda secret: secret, lambda text: _masked_url(expand(text)))


def _masked_url(text: str) -> str:
    return _IN_URL.sub(lambda found: (found["before"] or found["name"]) + MASK, text)


def _map_secrets(value: Any, secret: Callable[[Any], Any], other: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {
            key: secret(item) if _SECRET_KEY.search(key) else _map_secrets(item, secret, other)
            for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        return [
            secret(item) if flagged else _map_secrets(item, secret, other)
            for item, flagged in _with_flags(value)
        ]
    return other(value) if isinstance(value, str) else value


def _with_flags(items: Sequence[Any]) -> Iterator[tuple[Any, bool]]:
    """Each word of a command line, and whether it follows a flag such as `--api-key`."""
    for before, item in zip([None, *items], items, strict=False):
        flag = isinstance(before, str) and before.startswith("-") and "=" not in before
        yield item, flag and bool(_SECRET_KEY.search(str(before).lstrip("-")))


def redactor(options: dict[str, Any]) -> Callable[[str], str]:
    """A function that blanks secrets out of any text, such as an error's: those in `options`,
    and those that a system may read from the environment itself."""
    found = {*_secrets(options, False), *_secrets(dict(os.environ), False)}
    secrets = sorted(
        {secret.strip() for secret in found if len(secret.strip()) >= _SHORTEST_SECRET},
        key=len,
        reverse=True,
    )

    def redact(text: str) -> str:
        for secret in secrets:
            text = text.replace(secret, MASK)
        return text

    return redact


def _secrets(value: Any, under_secret_key: bool) -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _secrets(item, under_secret_key or bool(_SECRET_KEY.search(key)))
    elif isinstance(value, list | tuple):
        for item, flagged in _with_flags(value):
            yield from _secrets(item, under_secret_key or flagged)
    elif isinstance(value, str):
        variables = [os.environ.get(name, "") for name in _VARIABLE.findall(value)]
        # A plain word, such as the name of a language, would be blanked out of memories.
        yield from (text for text in variables if under_secret_key or not _WORD.fullmatch(text))
        for text in (value, *variables):
            yield from (found["login"] or found["value"] for found in _IN_URL.finditer(text))
        if under_secret_key:
            yield from (value, value.rpartition(" ")[2])


def _map_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _map_text(item, change) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_map_text(item, change) for item in value]
    return change(value) if isinstance(value, str) else value
