"""The language of cards and alerts: English in the code, Chinese in a gettext catalogue.

A result is measured once and shown later, in either language. So there are two kinds of wording.

In code that shows a card, `_` gives text in the current language:

    _("Week of {week}", week=monday)

In code that measures, `N_` and `plural` make a `Message`, and `join` puts several together. A
`Message` is a `str` that reads as English, and that remembers its id and its arguments:

    reason = N_("The search failed: {fault}", fault=error)
    join([reason, plural("Add {n:,} case.", "Add {n:,} cases.", n=3)])

`translate(reason)` then gives it in the current language. Plain text, such as a user's, passes
through unchanged, also as an argument. An f-string or `+` makes a `Message` plain English. In a
pydantic model, give its field the type `Translatable`. For a table, see `schema.rows.sentence`.

After you add or change wording, run `make catalogue`, and fill in each empty `msgstr` in
data/locale/zh/memcheckup.po. A test fails until you have.
"""

import gettext
import io
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from numbers import Integral, Real
from typing import Annotated, Any, Literal

Language = Literal["en", "zh"]
Style = Literal["sentences", "clauses", "series", "and", "or", "plain", "capitalized"]
"""How `join` joins. "series" has no "and", and the last two put nothing between the parts."""

_current: ContextVar[Language] = ContextVar("language", default="en")
_JOIN, _BILINGUAL = "@join", "@bilingual"
_CHINESE_STOPS = tuple("。！？；：，、")


class Message(str):
    """Our own wording. Its `id` is its English template, and its `args` may be messages too."""

    id: str
    plural_id: str | None
    args: Mapping[str, Any]

    def __new__(
        cls, id_: str, args: Mapping[str, object] | None = None, plural_id: str | None = None
    ) -> "Message":
        kept = {name: _argument(value) for name, value in (args or {}).items()}
        self = super().__new__(cls, _render(id_, plural_id, kept, "en"))
        self.id, self.plural_id, self.args = str(id_), plural_id, kept
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (self.id, self.args, self.plural_id)

    def format(self, /, **args: object) -> "Message":  # type: ignore[override]
        """The message with these arguments."""
        return Message(self.id, {**self.args, **args}, self.plural_id)

    def to_json(self) -> dict[str, Any]:
        args = {name: _nested(v, Message, Message.to_json) for name, v in self.args.items()}
        more = {"plural": self.plural_id, "args": args}
        return {"id": self.id} | {key: value for key, value in more.items() if value}

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Message":
        """Raises `ValueError`."""
        try:
            args = {k: _nested(v, dict, Message.from_json) for k, v in data.get("args", {}).items()}
            return Message(data["id"], args, data.get("plural"))
        except (AttributeError, LookupError, TypeError) as error:
            raise ValueError("this is not a stored message") from error


def current() -> Language:
    return _current.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Set the current language. Use it to show a card, and never to build or store one."""
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def _(text: str, /, **args: object) -> str:
    """Our own wording in the current language. `text` is an id, and never a user's text."""
    if isinstance(text, Message):
        return _render(text.id, text.plural_id, {**text.args, **args}, current())
    return _render(text, None, args, current())


def N_(text: str, /, **args: object) -> Message:
    """A message that is translated later. Its arguments can also come later, by `format`."""
    return text.format(**args) if isinstance(text, Message) else Message(text, args)


def plural(one: str, many: str, /, **args: object) -> Message:
    """As `N_`, where the English depends on whether the argument `n` is 1."""
    return Message(one, args, many)


def join(parts: Iterable[str | None], style: Style = "sentences") -> Message:
    """One message from several messages or plain texts. Empty parts are left out."""
    return Message(_JOIN, {"style": style, "parts": list(filter(None, parts))})


def bilingual(english: str, chinese: str) -> Message:
    """A message that brings its own translation, as a metric's label does."""
    return Message(_BILINGUAL, {"en": english, "zh": chinese})


def translate(text: str | None) -> str:
    """A message in the current language. Any other text is returned as it is."""
    return _(text) if isinstance(text, Message) else text or ""


def sentences(parts: Iterable[str | None]) -> str:
    """Sentences, one after another, in the current language."""
    return translate(join(parts))


def commas(parts: Iterable[str | None]) -> str:
    """Clauses, or the facts about one thing, in the current language."""
    return translate(join(parts, "clauses"))


def series(items: Iterable[str]) -> str:
    """Things of one kind, with no "and", in the current language."""
    return translate(join(items, "series"))


def error_text(error: BaseException) -> str:
    """As `str(error)`, but a `Message` that was raised stays one."""
    first = error.args[0] if len(error.args) == 1 else None
    return first if isinstance(first, Message) else str(error)


def edit(text: str, change: Callable[[str], str]) -> str:
    """`change(text)`, which is still a message if changing its arguments has the same effect."""
    changed = change(str(text))
    if not isinstance(text, Message):
        return changed
    args = {name: _nested(v, str, lambda it: edit(it, change)) for name, v in text.args.items()}
    message = text.format(**args | ({"style": text.args["style"]} if text.id == _JOIN else {}))
    return message if message == changed else changed


class _KeepsMessages:
    """Pydantic would copy a `Message` to a plain `str`. In JSON it is English, unless the context
    has the functions `save_message` and `load_message`."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        from pydantic_core import core_schema

        def load(value: Any, as_str: Any, info: Any) -> Any:
            value = (info.context or {}).get("load_message", lambda it: it)(value)
            return value if isinstance(value, Message) else as_str(value)

        def save(value: Any, info: Any) -> Any:
            write = (info.context or {}).get("save_message", str)
            return write(value) if isinstance(value, Message) else value

        saving = core_schema.plain_serializer_function_ser_schema(save, info_arg=True)
        return core_schema.with_info_wrap_validator_function(
            load, handler(source), serialization=saving
        )


Translatable = Annotated[str, _KeepsMessages()]
"""The type of a pydantic field that holds a `Message` or plain text."""


def _argument(value: object) -> object:
    """The value in a form that JSON can hold."""
    if isinstance(value, list):
        return list(map(_argument, value))
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    if isinstance(value, BaseException):
        return error_text(value)
    return value if isinstance(value, Message) else str(value)


def _nested(value: Any, kind: type, convert: Callable[[Any], Any]) -> Any:
    """An argument, with `convert` applied to it or to its items where they are of that kind."""
    if isinstance(value, list):
        return [_nested(item, kind, convert) for item in value]
    return convert(value) if isinstance(value, kind) else value


def _render(id_: str, plural_id: str | None, args: Mapping[str, Any], language: Language) -> str:
    def inner(message: Message) -> str:
        return _render(message.id, message.plural_id, message.args, language)

    args = {name: _nested(value, Message, inner) for name, value in args.items()}
    if id_ == _JOIN:
        return _joined(args["parts"], args["style"], language)
    if id_ == _BILINGUAL:
        return str(args[language])
    catalogue = _catalogue(language)
    if plural_id:
        template = catalogue.ngettext(id_, plural_id, args.get("n", 1))
    else:
        template = id_ and catalogue.gettext(id_)  # The empty id is the catalogue's header.
    return template.format(**args) if args else template


def _joined(parts: list[str], style: Style, language: Language) -> str:
    if style in ("plain", "capitalized"):
        text = "".join(parts)
        return text if style == "plain" else text[:1].upper() + text[1:]
    if style == "sentences":
        stops = _CHINESE_STOPS if language == "zh" else ()
        return "".join([*(p if p.endswith(stops) else f"{p} " for p in parts[:-1]), *parts[-1:]])
    if language == "zh":
        return ("，" if style == "clauses" else "、").join(parts)
    if style in ("and", "or") and len(parts) > 1:
        return f"{', '.join(parts[:-1])} {style} {parts[-1]}"
    return ", ".join(parts)


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    """It is compiled in memory, so that no compiled file can be out of date."""
    if language == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with (files("memcheckup.data") / "locale" / language / "memcheckup.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
