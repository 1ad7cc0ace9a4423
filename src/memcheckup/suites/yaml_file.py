"""YAML in which every scalar stays text, and every value can be traced to its line.

Plain YAML loading turns `no` into False and `007` into 7, and keeps only the last of two equal
keys. Each would change a suite without a word.
"""

from pathlib import Path
from typing import Any

import yaml

from memcheckup.errors import InputError
from memcheckup.suites.document import Document, Finding, Place
from memcheckup.validation import Location

_MAX_VALUES = 2_000_000
_MAX_DEPTH = 20


class YamlFile(Document):
    def __init__(self, path: Path, text: str) -> None:
        super().__init__(path)
        try:
            root = yaml.compose(text, Loader=yaml.SafeLoader)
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
        self.places.setdefault(where, Place(self.path, node.start_mark.line + 1))
        if len(where) > _MAX_DEPTH or len(self.places) > _MAX_VALUES:
            message = "this is too deep or too large for a suite. Remove its aliases."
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
            place = Place(self.path, key_node.start_mark.line + 1)
            if key in mapping:
                message = f"'{key}' appears twice. Remove one, or start a new item with '- '."
                self.findings.append(Finding(place, message))
                continue
            self.places[(*where, key)] = place
            mapping[key] = self._plain(value_node, (*where, key))
        return mapping
