"""The fast path for JSON Lines: Polars reads the lines that it reads exactly as Python does."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress

import polars as pl

from memcheckup.readers.records import MAX_LINE_CHARACTERS, ColumnBatch, Picker

# Half an emoji and a raw control character are left to Python, which mends them.
_CHARACTER = (
    r'(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u(?i-u:[0-9a-cef][0-9a-f]{3}|d[0-7][0-9a-f]{2}'
    r"|d[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}))"
)
_TEXT = rf'"{_CHARACTER}*"'
# Only numbers that both write back with the same digits.
_NUMBER = r"0|-?[1-9][0-9]{0,14}(?:[0-9]{0,3}|\.[0-9]{1,9})"
_SCALAR = rf"(?:{_TEXT}|null|true|false|{_NUMBER})"
# Polars writes a list back as JSON, but forgets to escape a backslash or a control character.
_LISTED = (
    r'"(?:[^"\\\x00-\x1f]|\\["/n]'
    r'|\\u(?i-u:00[a-f][0-9a-f]|0[1-9a-f][0-9a-f]{2}|[1-9a-cef][0-9a-f]{3}))*"'
)
_FIELD = rf'"[a-z_]+": ?(?:{_LISTED}|null|true|false|{_NUMBER}|0\.[0-9]{{1,20}})'
_MEMORY = rf"(?:{_LISTED}|\{{{_FIELD}(?:, ?{_FIELD})*\}})"
_VALUES = {
    "role": rf'"{_CHARACTER}+"',
    "text": f"(?:{_TEXT}|null)",
    "retrieved": rf"(?:{_SCALAR}|\[(?:{_MEMORY}(?:, ?{_MEMORY})*)?\])",
}
_ANYTHING = rf"(?:{_TEXT}|[-+.0-9a-zE]+)"
for _ in range(3):
    _ANYTHING = rf"(?:{_TEXT}|[-+.0-9a-zE]+|[\[{{](?:[ ,:]|{_ANYTHING})*[\]}}])"
_PLAIN_KEY = re.compile(r"\w[\w .-]*")
_SAMPLED, _MOST_KEYS = 200, 64


def plain_lines(lines: pl.Series, first: int, pick: Picker) -> tuple[ColumnBatch | None, pl.Series]:
    """Read the plain lines into a table, and return it with a mask of those lines.

    `first` is the line number of the first line. The table is None if no line is plain.
    """
    none = pl.repeat(False, len(lines), eager=True)
    keys = _keys(lines.gather_every(max(len(lines) // _SAMPLED, 1)).to_list())
    picked = pick(keys) if len(keys) <= _MOST_KEYS else None
    if not picked or "role" not in picked or len({*picked.values()}) < len(picked):
        return None, none
    # One order of keys, each at most once: of two, Polars takes the first and Python the last.
    values = {key: _VALUES.get(name, _SCALAR) for name, key in picked.items()}
    members = (
        rf'(?:"{pl.escape_regex(key)}": ?{values.get(key, _ANYTHING)}(?:, ?|\}}$))'
        + "?" * (key != picked["role"])
        for key in keys
    )
    try:
        plain = lines.str.contains(rf"^\{{{''.join(members)}$") & lines.str.ends_with("}")
        plain &= lines.str.len_bytes() <= MAX_LINE_CHARACTERS
        if not plain.any():
            return None, none
        text = lines.filter(plain).str.join("\n").cast(pl.Binary).item()
        rows = pl.read_ndjson(text, schema=dict.fromkeys(values, pl.String))
    except pl.exceptions.PolarsError:
        return None, none
    cells = {name: rows.get_column(key) for name, key in picked.items()}
    return ColumnBatch(plain.arg_true().cast(pl.Int64) + first, keys, cells), plain


def _keys(sample: Sequence[str]) -> list[str]:
    """The sample's keys, in an order that suits as many of its lines as may be."""
    keys: list[str] = []
    for line in sample:
        with suppress(ValueError, RecursionError):
            fields, at = json.loads(line), 0
            for key in filter(_PLAIN_KEY.fullmatch, fields if isinstance(fields, dict) else ()):
                if key not in keys:
                    keys.insert(at, key)
                if len(keys) > _MOST_KEYS:
                    return keys
                at = keys.index(key) + 1
    return keys
