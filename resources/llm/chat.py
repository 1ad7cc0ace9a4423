"""Calls an OpenAI-compatible chat endpoint, for the agent and the LLM judge.

API keys are removed from every error.
"""

import json
import re
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

from memcheckup.errors import CheckupError, InputError
from memcheckup.resources.calls.breaker import PROBE, CircuitBreaker, redacted_error
from memcheckup.resources.calls.retries import Outage, retrying
from memcheckup.resources.calls.timeout import TimeoutRunner
from memcheckup.resources.calls.web import StatusFault, exchange, json_of
from memcheckup.resources.hosting.faults import SystemFault, Transient
from memcheckup.resources.llm.completion import Completion, read_completion
from memcheckup.resources.llm.reasoning import adapt_request
from memcheckup.settings import Settings
from memcheckup.settings.endpoint import Endpoint
from memcheckup.settings.load import fault
from memcheckup.settings.model import CallSettings
from memcheckup.settings.secrets import UnsetVariableError, error_redactor, expand

# Showing a card imports this module, and makes no request.
if TYPE_CHECKING:
    import httpx

_ROUTE = "/chat/completions"
_FIRST_CONNECTS = 4
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.A)
_NO_SUCH_MODEL = re.compile(
    r"(?i)model_not_found|(?:invalid|unknown|no such) model|not a valid model|is pinned to"
    r"|model\b.{0,80}(?:not (?:be )?found|not exist)|模型不存在"
)


def check_endpoint(settings: Settings, table: Literal["agent", "judge"]) -> None:
    """Refuse endpoint settings that cannot make a request, naming the line. No call is made."""
    endpoint: Endpoint = getattr(settings, table)
    for key, example in (("base_url", "http://localhost:8000/v1"), ("model", "its name")):
        if getattr(endpoint, key) is None:
            message = f'use = "openai" needs `{key}`. Add {key} = "{example}" to [{table}].'
            raise fault(settings, (table, "use"), message)
    checks: dict[str, Callable[[Any], object]] = {
        "api_key": lambda key: _headers(key, {}),
        "headers": lambda headers: _headers(None, headers),
        "options": lambda options: json.dumps(options, allow_nan=False),
    }
    for key, check in checks.items():
        try:
            check(expand(getattr(endpoint, key)))
        except UnsetVariableError as error:
            raise fault(settings, (table, key), str(error)) from None
        except (TypeError, ValueError):
            cure = "Put dates in quotes." if key == "options" else "Use printable ASCII only."
            raise fault(settings, (table, key), f"`{key}` cannot be sent. {cure}") from None


class Chat:
    """A thread-safe client for one endpoint, with retries. Call `check_endpoint` first."""

    def __init__(self, endpoint: Endpoint, calls: CallSettings) -> None:
        import httpx

        url = httpx.URL(endpoint.base_url or "")
        path = url.path.rstrip("/").removesuffix(_ROUTE) + _ROUTE
        self._url = str(url.copy_with(path=path, userinfo=b""))
        self._redact = error_redactor(endpoint.secrets)
        self._name = self._redact(f"The endpoint at {self._url.partition('?')[0]}")
        self._body = endpoint.model_dump(include={"model", "temperature", "max_tokens"})
        self._body |= expand(endpoint.options)
        self._client = httpx.Client(
            headers=_headers(expand(endpoint.api_key), expand(endpoint.headers)),
            auth=(url.username, url.password) if url.userinfo else None,
            timeout=calls.timeout,
            limits=httpx.Limits(max_connections=None),
            event_hooks={"response": [lambda response: self._reached.set()]},
        )
        # The client's own time-out starts anew with each byte, and some servers trickle spaces.
        self._runner, self._retries = TimeoutRunner(calls.timeout), calls.retries
        self._breaker = CircuitBreaker(self._name, self._probe)
        self._reached, self._over = threading.Event(), threading.Event()
        self._end: CheckupError = Outage(f"{self._name} is closed.")
        self._failed_connects = 0

    def complete(
        self,
        messages: Sequence[Mapping[str, Any]],
        tools: Sequence[Mapping[str, Any]] | None = None,
        response_format: Mapping[str, Any] | None = None,
        **overrides: Any,
    ) -> Completion:
        """Get one complete reply.

        `overrides` replace keys of the request's body, and a value of None leaves a key out.

        Raises:
            SystemFault: This request failed. It is a `StatusFault` if the server refused it.
            InputError: The key, the address or the model is wrong.
            Outage: The endpoint has stopped answering.
        """
        asked = {"messages": messages, "tools": tools or None, "response_format": response_format}
        body = self._body | asked | overrides
        try:
            try:
                completion = retrying(
                    lambda: read_completion(self._post(body), bool(tools)),
                    self._retries,
                    self._over.wait,
                )
            except SystemFault as error:
                failure = redacted_error(error, self._redact)
            else:
                self._breaker.passed()
                return completion
            # A caller finds out whether the server has structured output by asking for it.
            if not (response_format and isinstance(failure, StatusFault)):
                self._breaker.failed(failure)
        except CheckupError as error:
            self._end = redacted_error(error, self._redact)
            self._over.set()
        else:
            raise failure
        # Raised out here, so that no error with a secret in it is chained to it.
        raise self._end

    def close(self) -> None:
        self._over.set()
        self._client.close()
        self._runner.close()

    def _post(self, body: Mapping[str, Any]) -> Any:
        if self._over.is_set():
            raise redacted_error(self._end, self._redact)
        sent = adapt_request({key: value for key, value in body.items() if value is not None})
        # ASCII escapes carry any text, even half a surrogate pair.
        content = json.dumps(sent).encode()
        try:
            reply = self._runner.run(
                lambda: exchange(self._client, "POST", self._url, content=content)
            )
        except StatusFault as refusal:
            if cure := self._cure(refusal):
                raise InputError(f"{self._name} {cure}") from None
            raise
        except Transient as error:
            if error.untouched and not self._reached.is_set():
                self._failed_connects += 1
                if self._failed_connects > min(self._retries, _FIRST_CONNECTS - 1):
                    raise Outage(f"{error} Start the server, or correct `base_url`.") from None
            raise
        return json_of(reply)

    def _probe(self) -> None:
        body = self._body | {"messages": [{"role": "user", "content": PROBE}]}
        retrying(lambda: self._post(body), min(self._retries, 2), self._over.wait)

    def _cure(self, refusal: StatusFault) -> str | None:
        """What to do about a status that every later request would get too."""
        status, said = refusal.status, str(refusal).partition(" gave ")[2]
        first = not self._breaker.has_answered
        # Servers quote a part of the key that they refuse, and a part cannot be blanked.
        if status == 401 or (first and re.search("(?i)api.?key", said)):
            return f"refused the key (status {status}). Check `api_key` and `headers`."
        if status == 402:
            return "asks for payment (status 402). Add credit to the account."
        # Later on, the same statuses can be a filter's verdict on one request.
        if not first:
            return None
        if _NO_SUCH_MODEL.search(said):
            return f"does not serve '{self._body['model']}'. Check `model`. It gave {said}"
        if status == 403:
            return "refused access (status 403). Check `api_key`, and that it may use `model`."
        if status in (404, 405, 501) or 300 <= status < 400:
            return f"is not there. Check `base_url`, which usually ends in /v1. It gave {said}"
        return None


def _headers(api_key: str | None, extra: Mapping[str, str]) -> "httpx.Headers":
    """Raises `ValueError`. A key that was pasted or read from a file often ends in a line break."""
    import httpx

    headers = httpx.Headers({"Content-Type": "application/json"})
    key = {"Authorization": f"Bearer {api_key.strip()}"} if api_key and api_key.strip() else {}
    for name, value in (*key.items(), *extra.items()):
        if not (_HEADER_NAME.fullmatch(name) and re.fullmatch("[ -~]*", value.strip())):
            raise ValueError
        headers[name] = value.strip()
    return headers
