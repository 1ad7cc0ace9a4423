"""`system = "http"`: a service that follows a small protocol, or any JSON API through a mapping."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from http import HTTPStatus
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import quote, urlsplit

import httpx
from pydantic import AfterValidator, BeforeValidator

from memcheckup.resources.calls.web import StatusFault, exchange, json_of
from memcheckup.resources.hosting.faults import UnsupportedError
from memcheckup.resources.systems.adapters.service.adapter import Service, Values
from memcheckup.resources.systems.adapters.service.mapping import (
    CALLS,
    LISTINGS,
    MappedCall,
    ServiceMapping,
    protocol,
)
from memcheckup.resources.systems.adapters.service.replies import Refused
from memcheckup.resources.systems.adapters.service.templates import fill, fill_text

_NO_ROUTE = (HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED)
_CURES = {
    3: "Redirects are not followed. Give the final address.",
    401: "Check `headers`.",
    403: "Check `headers`.",
    404: "Check `url` and the call's path.",
    405: "Check `url` and the call's method.",
}


def _address(url: str) -> str:
    with suppress(ValueError, httpx.InvalidURL):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and httpx.URL(url).host and parts.port != 0:
            return url
    raise ValueError("give an address such as http://127.0.0.1:8000")


def _headers(headers: dict[str, str]) -> dict[str, str]:
    # A key that was read from a file often ends with a line break.
    trimmed = {name: value.strip() for name, value in headers.items()}
    for name, value in trimmed.items():
        if not re.fullmatch(r"[A-Za-z0-9_.-]+", name) or not re.fullmatch(r"[ -~]*", value):
            raise ValueError("a header is one line of ASCII, under a name such as X-Api-Key")
    return trimmed


Address = Annotated[str, AfterValidator(_address)]
Headers = Annotated[dict[str, str], AfterValidator(_headers)]
_Method = Annotated[
    Literal["GET", "POST", "PUT", "PATCH", "DELETE"], BeforeValidator(lambda it: str(it).upper())
]


class HttpCall(MappedCall):
    """The HTTP request for one call. Its path, query and body may hold placeholders."""

    method: _Method | None = None
    """POST with a body, and GET without."""
    path: str
    query: dict[str, Any] = {}
    body: Any = None

    def template(self) -> Any:
        return [self.path, self.query, self.body]


class Options(ServiceMapping[HttpCall]):
    """The `options` of `system = "http"`. With no calls mapped, the protocol is used."""

    url: Address
    headers: Headers = {}


def build(options: Options, folder: Path, timeout: float) -> Service:
    """Connect to the service through the mapping in `options`, or else through the protocol."""
    transport = _Http(options, timeout)
    if options.mapped:
        options.check("{user}" in "".join([options.url, *options.headers.values()]))
        return Service(options, transport, timeout, mapped=True)
    calls: dict[str, Any] = {}
    for name in CALLS:
        body, reading = protocol(name)
        calls[name] = HttpCall(path=f"/{name}", body=body, **reading)
    mapping = options.model_copy(update=calls | {"add": (calls["add"],)})
    return Service(mapping, transport, timeout, mapped=False)


class _Http:
    """The `Transport` for HTTP."""

    def __init__(self, options: Options, timeout: float) -> None:
        self._options = options
        self._answered: set[str] = set()
        address = httpx.URL(options.url)
        parts = urlsplit(options.url)
        # The login goes apart from the address, which errors quote.
        self._base = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"
        self._query = parts.query
        self._client = httpx.Client(
            auth=(address.username, address.password) if address.userinfo else None,
            timeout=timeout,
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=None),
        )

    def send(self, name: str, call: HttpCall, values: Values) -> Any:
        try:
            response = self._request(call, values)
        except StatusFault as fault:
            if not self._options.mapped and self._lacks(name, fault.status, values["user"]):
                raise UnsupportedError(f"The service has no /{name} ({fault.status}).") from None
            cure = _CURES.get(fault.status) or _CURES.get(fault.status // 100, "")
            said = str(fault).partition(f" gave {fault.status} ")[2].partition(". ")[2]
            raise Refused(f"{fault} {cure}".strip(), said) from None
        self._answered.add(name)
        kind = response.headers.get("Content-Type", "")
        with suppress(ValueError):
            return response.json()
        # A page in place of a reply is a login screen or a site's catch-all, which stored nothing.
        wanted = name in ("search", *LISTINGS, "answer") and not kind.startswith("text/plain")
        is_page = "html" in kind and "<" in response.text
        return json_of(response) if wanted or is_page else response.text

    def release(self, user: str) -> None:
        """All users share one client."""

    def close(self) -> None:
        self._client.close()

    def _request(self, call: HttpCall, values: Values) -> httpx.Response:
        user = values["user"]
        headers = {name: it.replace("{user}", user) for name, it in self._options.headers.items()}
        if "key" in values:
            headers["Idempotency-Key"] = values["key"]
        path, _, query = fill_text(call.path, values, lambda it: quote(it, safe="")).partition("?")
        filled = str(httpx.QueryParams(fill(call.query, values)))
        url = f"{self._base}/{path.lstrip('/')}" if path else self._base
        url += "?" + both if (both := "&".join(filter(None, [self._query, query, filled]))) else ""
        return exchange(
            self._client,
            call.method or ("GET" if call.body is None else "POST"),
            url.replace("{user}", quote(user, safe="")),
            headers=headers,
            json=fill(call.body, values),
        )

    def _lacks(self, name: str, status: int, user: str) -> bool:
        """Whether the service lacks this route. A 404 shows that only if the base URL is right."""
        if name == "add" or name in self._answered:
            return False
        if status not in _NO_ROUTE or name in ("search", "answer"):
            return status == HTTPStatus.NOT_IMPLEMENTED
        if not self._answered:
            probe = {"user": user, "query": "hello", "k": 1, "now": datetime.now(UTC)}
            with suppress(UnsupportedError):
                self.send("search", HttpCall(path="/search", body=protocol("search")[0]), probe)
        return True
