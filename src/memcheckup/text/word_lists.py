"""Word lists, which are data: `data/words/` has one TOML file for each owner."""

import tomllib
from functools import cache
from importlib.resources import files


class WordLists:
    """One table of an owner's file. Give the owner as a literal: a fingerprint looks for it."""

    def __init__(self, owner: str, table: str) -> None:
        self._lists = _tables(owner)[table]

    def __getitem__(self, name: str) -> str:
        """The list as the alternatives of a regular expression, in its order."""
        return "|".join(self._lists[name])

    def words(self, name: str) -> tuple[str, ...]:
        return tuple(self._lists[name])

    def each(self) -> dict[str, str]:
        """Every list of the table as alternatives, by its name."""
        return {name: self[name] for name in self._lists}


@cache
def _tables(owner: str) -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(
        files("memcheckup.data").joinpath(f"words/{owner}.toml").read_text("utf-8")
    )
