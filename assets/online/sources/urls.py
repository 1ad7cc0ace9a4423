"""The name by which a URL is stored and shown, which holds no credentials."""

import re
from urllib.parse import parse_qsl

from memcheckup.files import digest

_SCHEME = re.compile(r"(?:\w+::)*[A-Za-z][\w+.-]+://")
LOGIN = re.compile(r"(?<=://)(?:[^/?:]*:(?!\d+[/?])\S*|[^/?]*)@")
"""A password that was not escaped may hold any character."""
_OF_A_SIGNATURE = re.compile(
    r"(?i)^x-|sig|key|token|secret|pass|pwd|auth|cred|expire|policy|^s[a-z]{1,4}$(?<!start)(?<!since)"
)


def is_url(name: str) -> bool:
    """A `file://` URL is only a way to write a local path."""
    return bool(_SCHEME.match(name)) and not name.startswith("file://")


def shown(url: str) -> str:
    """The URL without its login and its query.

    A short hash stands for those parts of the query that say which file is meant. So two exports
    have two names, and one export keeps its name when it is signed again.
    """
    place, _, query = LOGIN.sub("", url).partition("?")
    if not re.search(r"https?://", place):
        # Elsewhere a question mark is part of a glob, unless settings follow it.
        return place if not query or re.match(r"\w+=", query) else f"{place}?{query}"
    telling = sorted(pair for pair in parse_qsl(query) if not _OF_A_SIGNATURE.search(pair[0]))
    return f"{place}#{digest(telling)[:6]}" if telling else place
