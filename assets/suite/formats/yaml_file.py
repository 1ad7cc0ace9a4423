"""Reads YAML so that every scalar stays text, and every value can be traced to its line.

Plain YAML loading turns `no` into False and `007` into 7, and keeps only the last of two equal
keys. Each of those would silently change a suite.
"""

from pathlib import Path
from typing import Any

import yaml

from memcheckup.assets.suite.formats.document import Document, Position, SuiteProblem
from memcheckup.errors import InputError
from memcheckup.validation import Location

_MAX_VALUES = 1_000_000
_MAX_CHARACTERS = 32_000_000
_MAX_REPEATED = 200_000
_MAX_DEPTH = 20
_TOO_LARGE = (
    f"with its aliases written out, this has more than {_MAX_VALUES:,} values or "
    f"{_MAX_CHARACTERS:,} characters. Remove the aliases, or split it into a folder of files."
)


class _Loader(yaml.SafeLoader):
    """A loader with size limits. An alias counts in full each time that it is used."""

    def __init__(self, path: Path, text: str) -> None:
        if len(text) > _MAX_CHARACTERS:
            raise InputError.at(path, None, _TOO_LARGE)
        super().__init__(text)
        self._path, self._values, self._characters = path, 0, 0
        self._repeated = 0
        self._sizes: dict[str, tuple[int, int]] = {}

    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.peek_event()
        values, characters = self._values, self._characters
        node = super().compose_node(parent, index)
        if isinstance(event, yaml.AliasEvent):
            # One with no size yet stands inside what it names, and so has no end.
            more = self._sizes.get(str(event.anchor), (_MAX_VALUES, 0))
            self._repeated += more[0]
        else:
            more = 1, len(getattr(event, "value", ""))
        self._values, self._characters = self._values + more[0], self._characters + more[1]
        if self._values > _MAX_VALUES or self._characters > _MAX_CHARACTERS:
            raise InputError.at(self._path, event.start_mark.line + 1, _TOO_LARGE)
        if self._repeated > _MAX_REPEATED:
            message = f"aliases repeat more than {_MAX_REPEATED:,} values. Remove the aliases."
            raise InputError.at(self._path, event.start_mark.line + 1, message)
        if event.anchor:
            size = self._values - values, self._characters - characters
            self._sizes.setdefault(event.anchor, size)
        return node


class YamlFile(Document):
    """A suite file that is YAML or JSON."""

    def __init__(self, path: Path, text: str) -> None:
        super().__init__(path)
        try:
            root = _Loader(path, text).get_single_node()
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            line = mark.line if mark else text[: getattr(error, "position", 0)].count("\n")
            problem = getattr(error, "problem", None) or "a control character"
            raise InputError.at(
                path,
                line + 1,
                f"this is not valid YAML ({problem}). Indent with spaces, and put text that holds "
                "a colon in double quotes.",
            ) from None
        except RecursionError:
            raise InputError.at(path, None, "the nesting is far too deep for a suite.") from None
        self.content = None if root is None else self._plain(root, ())

    def _plain(self, node: yaml.Node, where: Location) -> Any:
        self.places.setdefault(where, Position(self.path, node.start_mark.line + 1))
        if len(where) > _MAX_DEPTH:
            message = "this is too deep for a suite. Check its indentation."
            raise self.place(where).refusal(message)
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item, (*where, at)) for at, item in enumerate(node.value)]
        if not isinstance(node, yaml.MappingNode):
            if node.tag.endswith(":null"):
                return None
            # JSON writes an emoji as two escapes, which YAML reads as two broken characters.
            return node.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        mapping: dict[str, Any] = {}
        for key_node, value_node in node.value:
            key = str(key_node.value)
            place = Position(self.path, key_node.start_mark.line + 1)
            if key in mapping:
                message = f"'{key}' appears twice. Remove one, or start a new item with '- '."
                self.findings.append(SuiteProblem(place, message))
                continue
            self.places[(*where, key)] = place
            mapping[key] = self._plain(value_node, (*where, key))
        return mapping
