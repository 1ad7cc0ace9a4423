"""DingTalk and WeCom refuse a message with status 200 and an `errcode`, which Apprise ignores."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any
from unittest.mock import patch

import requests

_codes: ContextVar[list[int]] = ContextVar("codes")
_patching = threading.Lock()


@contextmanager
def refusals() -> Iterator[list[int]]:
    """Gives a list of the error codes in the replies to the requests made inside.

    Apprise hands back no reply, so they are read as they pass through its HTTP client.
    """
    codes: list[int] = []

    def send(session: requests.Session, request: Any, **options: Any) -> requests.Response:
        response = real(session, request, **options)
        # Other threads' requests are none of ours.
        if _codes.get(None) is codes:
            with suppress(ValueError, TypeError, LookupError):
                if code := int(response.json()["errcode"]):
                    codes.append(code)
        return response

    with _patching:
        real, token = requests.Session.send, _codes.set(codes)
        try:
            with patch.object(requests.Session, "send", send):
                yield codes
        finally:
            _codes.reset(token)
