"""Another library's error as one of ours, with no credentials in it."""

import re
from collections.abc import Callable
from textwrap import shorten
from typing import Any, TypeVar

from memcheckup.assets.online.sources.urls import LOGIN
from memcheckup.errors import CheckupError
from memcheckup.settings import Settings
from memcheckup.settings.load import fault
from memcheckup.settings.secrets import UnsetVariableError, error_redactor, expand
from memcheckup.validation import Location

T = TypeVar("T")
_QUERY = re.compile(r"\?\S*=[^\s'\"]*")


def guarded(work: Callable[[], T], explain: Callable[[Exception], CheckupError]) -> T:
    """Run `work`, and raise what `explain` makes of any error that is not ours."""
    try:
        return work()
    except CheckupError as error:
        ours = error
    except Exception as error:  # Each driver has its own kinds.
        ours = explain(error)
    # Dagster logs the causes of an error, even those that `from None` hides.
    ours.__cause__ = ours.__context__ = None
    raise ours


def reason(error: BaseException, *secrets: object) -> str:
    """An error's first line. `secrets` are the URLs and settings that it may quote."""
    said = error_redactor({"given": secrets})(_QUERY.sub("", LOGIN.sub("", str(error).strip())))
    first = said.partition("\n")[0]
    return shorten(f"{type(error).__name__}: {first}".rstrip(": "), 240, placeholder="…")


def expanded(settings: Settings, where: Location, value: Any) -> Any:
    """A setting with its `${NAME}` filled in."""
    try:
        return expand(value)
    except UnsetVariableError as error:
        raise fault(settings, where, str(error)) from None
