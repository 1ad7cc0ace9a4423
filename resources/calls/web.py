"""JSON requests over HTTP, with each failure classed as transient or permanent."""

from textwrap import shorten
from typing import TYPE_CHECKING, Any

from memcheckup.resources.hosting.faults import (
    SystemFault,
    TimedOut,
    Transient,
    transient_for_status,
)

# Showing a card imports this module, and makes no request.
if TYPE_CHECKING:
    import httpx

_LARGEST_REPLY = 256 * 2**20


class StatusFault(SystemFault):
    """An HTTP error status that a retry would not change."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


def exchange(client: "httpx.Client", method: str, url: str, **request: Any) -> "httpx.Response":
    """Send one request and return its successful reply. Raises `Transient` or `SystemFault`."""
    import httpx

    # The query may hold a key.
    what = f"{method} {url.partition('?')[0]}"
    try:
        response = client.request(method, url, **request)
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout) as error:
        kind = Transient if isinstance(error, httpx.ConnectError) else TimedOut
        raise kind(f"{what} could not connect ({error}).", untouched=True) from None
    except httpx.TimeoutException:
        raise TimedOut(f"{what} gave no reply in time.") from None
    except (httpx.NetworkError, httpx.RemoteProtocolError, httpx.ProxyError) as error:
        raise Transient(f"{what} lost its connection ({error}).") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise SystemFault(f"{what} could not be made ({type(error).__name__}).") from None
    status = response.status_code
    if response.is_success:
        return response
    message = f"{what} gave {status} {response.reason_phrase}. {shortened(response.text)}".strip()
    raise transient_for_status(status, message, response.headers) or StatusFault(message, status)


def json_of(response: "httpx.Response") -> Any:
    """Parse a reply's JSON. Raises `SystemFault` if it is not JSON."""
    try:
        if len(response.content) > _LARGEST_REPLY:
            raise ValueError
        return response.json()
    except (ValueError, RecursionError):
        what = f"{response.request.method} {response.request.url.path}"
        gave = shortened(response.text)
        raise SystemFault(f"{what} did not give JSON. It gave: {gave}") from None


def shortened(text: str) -> str:
    """Shorten a text for an error message.

    It cuts only between words, since part of an API key could not be recognized and redacted.
    """
    return shorten(
        text[:2000], 200, placeholder=" …", break_on_hyphens=False, break_long_words=False
    )
