"""The base model for files that people write by hand, and plain messages for their errors."""

import re
from collections.abc import Sequence
from typing import Any, get_args

from pydantic import BaseModel, ConfigDict, ValidationError

from memcheckup.errors import suggest

Location = tuple[str | int, ...]
PYTHON_NAME = re.compile(r"python:(\w+(?:\.\w+)*?)(?:\.py)?:(\w+(?:\.\w+)*)")


class Strict(BaseModel):
    """A model that refuses unknown keys, so that a misspelled key cannot fall back to a default."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        use_attribute_docstrings=True,
        defer_build=True,
    )


def python_target(use: str) -> tuple[str, str]:
    """The module and the callable in `python:module:callable`. Raises `ValueError`."""
    if not (found := PYTHON_NAME.fullmatch(use)):
        raise ValueError("should be python:module:callable, as in python:my_module:score")
    return found[1], found[2]


def first_fault(error: ValidationError, model: type[BaseModel]) -> tuple[Location, str]:
    """The location of the first validation error, and a sentence that describes it.

    The sentence never quotes the value, which may be a secret.
    """
    # A misspelled key is also a missing one, and the misspelling is what to mend.
    fault = min(error.errors(), key=lambda item: item["type"] != "extra_forbidden")
    where = tuple(part for part in fault["loc"] if part != "[key]")
    name = ".".join(part for part in where if isinstance(part, str))
    if fault["type"] == "extra_forbidden":
        key = str(where[-1])
        return where, f"unknown key '{key}'. {suggest(key, _keys_at(model, where[:-1]))}"
    if fault["type"] == "missing":
        return where, f"'{name}' is missing. Add it."
    if fault["type"] in ("model_type", "dict_type"):
        problem = "should hold keys and values"
    elif fault["type"] in ("tuple_type", "list_type"):
        problem = "should be a list, as in [a, b]"
    else:
        problem = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
    return where, f"{name or 'the file'}: {problem.rstrip('.')}" + ("" if "?" in problem else ".")


def _keys_at(model: type[BaseModel], where: Sequence[str | int]) -> list[str]:
    for part in where:
        if isinstance(part, str) and part in model.model_fields:
            model = _model_in(model.model_fields[part].annotation) or model
    return list(model.model_fields)


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
