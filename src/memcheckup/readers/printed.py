"""Parses values as Python prints them, which is how pandas, `str` and `repr` put objects in a log.

The text is only parsed. It is never run.
"""

import ast
import re
from typing import Any

# Python's parser takes some hundreds of bytes for each character.
_LONGEST = 1_500_000
_LISTED = re.compile(r"[\[({\s]*(?:'|[A-Z]\w*\(\s*\w+=|\w+Message\()")
_FIELDS = re.compile(r"\w+=(?:['\"\[<]|None|[A-Z]\w*\()")
_OF_A_MESSAGE = re.compile(
    r"\b(?:role|additional_kwargs|choices|candidates|generations|metadata|user_id)="
)
_STRING = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\""""
_LONG_STRING = r'"""(?:[^"\\]|\\.|"(?!""))*+"""'
_PIECE = re.compile(
    rf"(?P<kept>{_LONG_STRING}|{_STRING})|<[\w.]+: (?P<member>{_STRING}|\d+)>|(?P<object><[^<>]*+>)"
    # numpy puts no commas between items, and pydantic none between fields.
    r"""|(?<=['"}\])])\s++(?=['"{\[A-Z])|(?<=[^,(\s])\s++(?=\w++=)"""
)
_NAMES = {"nan": None, "NaT": None, "object": None, "NOT_GIVEN": None} | dict.fromkeys(
    ("true", "false", "null")
)
# Google's older SDKs print a response as a protocol buffer.
_PROTO = re.compile(r"(?:candidates|parts) \{\n")
_PROTO_TEXT = re.compile(rf"^ *text: ({_STRING})$", re.MULTILINE)
_MESSAGE = re.compile(r"(Human|AI|System|Tool|Function|User|Assistant)Message(?:Chunk)?")


def from_printed(text: str) -> dict[str, Any] | list[Any] | None:
    """Parse a printed list, dict or object. Return None for any other text.

    An object becomes a dict of its fields.
    """
    if len(text) > _LONGEST:
        return None
    text = text.removeprefix("response:\n")
    if _PROTO.match(text):
        return {"role": "model", "parts": list(map(_unescaped, _PROTO_TEXT.findall(text)))}
    if _FIELDS.match(text) and _OF_A_MESSAGE.search(text):
        text = f"dict({text})"
    elif text.startswith("'") or not _LISTED.match(text):
        return None
    try:
        value = _value(ast.parse(_PIECE.sub(_as_source, text.strip()), mode="eval").body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    return value if isinstance(value, dict | list) else None


def unprinted_bytes(text: str) -> str:
    """The JSON inside a printed `bytes` value, as in `b'{...}'`. Other text is unchanged."""
    return _unescaped(text[1:]) if text.startswith(("b'{", "b'[")) and text.endswith("'") else text


def _unescaped(quoted: str) -> str:
    """The text of a quoted string whose escapes stand for UTF-8 bytes."""
    escaped = quoted[1:-1].encode("utf-8", "replace").decode("unicode_escape", "replace")
    return escaped.encode("latin-1", "replace").decode("utf-8", "replace")


def _as_source(piece: re.Match[str]) -> str:
    return piece["kept"] or piece["member"] or ("None" if piece["object"] else ",")


def _value(node: ast.expr | None) -> Any:
    match node:
        case ast.Constant(value=str() | int() | float() | None as value):
            return value
        case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
            return [_value(item) for item in items]
        case ast.Dict(keys=keys, values=values):
            return {str(_value(key)): _value(item) for key, item in zip(keys, values, strict=True)}
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as number)):
            return -number
        case ast.Name(id=name) if name in _NAMES:
            return None
        case ast.Attribute() | ast.Constant():
            return None
        case ast.Call():
            return _object(node)
    raise ValueError("not a printed value")


def _object(call: ast.Call) -> Any:
    fields = {str(one.arg): _value(one.value) for one in call.keywords}
    name = call.func.id if isinstance(call.func, ast.Name) else ""
    if message := _MESSAGE.fullmatch(name):
        content = {"content": _value(call.args[0])} if call.args else {}
        return {"role": message[1].lower()} | content | fields
    # Such as `array([...], dtype=object)` and `UUID('…')`.
    return _value(call.args[0]) if len(call.args) == 1 else fields
