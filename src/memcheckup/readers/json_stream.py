"""Reads JSON text of any size piece by piece, holding about one record in memory."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import IO, Any

from memcheckup.readers import copies
from memcheckup.readers.records import DECODER, MAX_LINE_CHARACTERS

LARGE = object()
"""Stands for a value that is longer than a record may be."""

_GAP = re.compile(r"[\s,\ufeff\x1a]*")


class NotJsonError(Exception):
    """The text is not valid JSON at `line`."""

    def __init__(self, line: int) -> None:
        self.line = line


class Cursor:
    """A position in a UTF-8 JSON file, which only moves forward."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._decoder = file, codecs.getincrementaldecoder("utf-8")()
        self._text, self._at, self._end, self._is_read = "", 0, 0, False
        self.line = 1
        self.passed = 0
        """How many characters lie behind it."""

    def next_mark(self) -> str:
        """Move to the next character that is not a space or a comma, and return it.

        At the end of the file the result is empty.
        """
        while True:
            self._fill()
            gap = _GAP.match(self._text, self._at)
            if not gap or gap.end() == self._at:
                return self._text[self._at : self._at + 1]
            self._move(gap.end())

    def look(self) -> Any:
        """Parse the next value without moving past it, as `skip` does.

        `LARGE` if it is too long.
        """
        self.next_mark()
        limit = self._at + MAX_LINE_CHARACTERS
        try:
            value, self._end = DECODER.raw_decode(self._text, self._at)
        except json.JSONDecodeError as error:
            stopped = len(self._text) if error.msg.startswith("Unterminated") else error.pos
            if stopped > limit:
                return LARGE
            raise NotJsonError(self.line + self._text.count("\n", self._at, error.pos)) from None
        except ValueError:
            raise NotJsonError(self.line) from None
        return LARGE if self._end > limit else value

    def skip(self) -> None:
        """Move past the value that `look` returned."""
        self._move(self._end)

    def items(self) -> Iterator[None]:
        """Stop before each item of the list that opens here. The caller moves past it."""
        return self._inside("]")

    def members(self) -> Iterator[str]:
        """Stop before each value of the object that opens here, and yield its key."""
        for _ in self._inside("}"):
            if not isinstance(key := self.look(), str):
                raise NotJsonError(self.line)
            self.skip()
            if self.next_mark() != ":":
                raise NotJsonError(self.line)
            self._move(self._at + 1)
            yield key

    def _inside(self, closing: str) -> Iterator[None]:
        self._move(self._at + 1)
        while (mark := self.next_mark()) != closing:
            if not mark:
                raise NotJsonError(self.line)
            yield
        self._move(self._at + 1)

    def _move(self, to: int) -> None:
        self.line += self._text.count("\n", self._at, to)
        self.passed += to - self._at
        self._at = to

    def _fill(self) -> None:
        # With some to spare, so that a word that the end cuts lies past the limit.
        while not self._is_read and len(self._text) - self._at < MAX_LINE_CHARACTERS + 64:
            block = self._file.read(copies.BLOCK)
            self._is_read = not block
            self._text, self._at = self._text[self._at :] + self._decoder.decode(block), 0
