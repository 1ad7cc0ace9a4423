"""The `[logs.sql]` table: a query that gives the log's rows."""

import re

from pydantic import Field, field_validator

from memcheckup.validation import Strict

_NOT_CODE = re.compile(r"""'[^']*'|"[^"]*"|--[^\n]*|/\*.*?\*/""", re.DOTALL)
# As SQLAlchemy finds them.
_PARAMETER = re.compile(r"(?<![:\w\\]):(\w+)(?![:\w])")
_LAST_SEMICOLON = re.compile(r";(?=(?:[\s;]|--[^\n]*+)*+\Z)")


class SqlSettings(Strict):
    url: str = Field(min_length=1)
    """A database's URL, as SQLAlchemy writes it. It is never stored."""
    query: str
    """One `SELECT` for the rows from `:start` up to `:end`, which are bound as times."""

    @field_validator("query")
    @classmethod
    def _is_one_week(cls, query: str) -> str:
        code = _NOT_CODE.sub(" ", query)
        if set(_PARAMETER.findall(code)) != {"start", "end"}:
            raise ValueError(
                "should have the parameters :start and :end, unquoted, and no other, as in "
                "`WHERE ts >= :start AND ts < :end`. To change a type, write CAST(:start AS date)"
            )
        if ";" in _LAST_SEMICOLON.sub("", code):
            raise ValueError("should be one statement, with no semicolon inside it")
        return query

    @property
    def statement(self) -> str:
        """The query for SQLAlchemy, which would see parameters in quotes and comments too."""
        escaped = _NOT_CODE.sub(lambda part: _PARAMETER.sub(r"\\:\1", part[0]), self.query)
        return _LAST_SEMICOLON.sub("", escaped)
