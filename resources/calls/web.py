"""JSON over HTTP, with each failure sorted into what may pass and what will not."""

from textwrap import shorten
from typing import TYPE_CHECKING, Any

from memcheckup.resources.hosting.faults import SystemFault, TimedOut, Transient, passing

# Showing a card imports this module, and makes no request.
if TYPE_CHECKING:
    import httpx

_LARGEST_REPLY = 256 * 2**20


class StatusFault(SystemFault):
    """A status that another try would not change."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


def exchange(client: "httpx.Client", method: str, url: str, **request: Any) -> "httpx.Response":
    """One request, and its successful reply. Raises `Transient` or `SystemFault`."""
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
    raise passing(status, message, response.headers) or StatusFault(message, status)


def json_of(response: "httpx.Response") -> Any:
    """Raises `SystemFault` for a reply that is not JSON."""
    try:
        if len(response.content) > _LARGEST_REPLY:
            raise ValueError
        return response.json()
    except (ValueError, RecursionError):
        what = f"{response.request.method} {response.request.url.path}"
        gave = shortened(response.text)
        raise SystemFault(f"{what} did not give JSON. It gave: {gave}") from None


def shortened(text: str) -> str:
    """For an error. It cuts between words, since part of a key could not be found and blanked."""
    return shorten(
        text[:2000], 200, placeholder=" …", break_on_hyphens=False, break_long_words=False
    )
