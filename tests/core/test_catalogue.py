"""The Chinese catalogue against the source: nothing missing, nothing left over."""

import ast
import re
import tomllib
from collections import defaultdict
from functools import cache
from string import Formatter

from paths import TOP

from memcheckup.lang import catalogue
from memcheckup.metrics.catalog import METRICS

PACKAGE = TOP / "src/memcheckup"
# Any sentence in these can reach a card, marked or not.
SPEAKING = (
    "src/memcheckup/display/*.py",
    "src/memcheckup/metrics/*.py",
    "src/memcheckup/schema/card.py",
    "expectations/verdicts.py",
    "assets/breakdowns/[b-z]*.py",
    "assets/health_card/[b-z]*/*.py",
    "assets/health_card/alerts.py",
    "assets/health_card/build.py",
    "assets/offline/[b-z]*.py",
    "assets/offline/[gs]*/*.py",
    "assets/offline/recording/[aclpv]*.py",
    "assets/online/figures/*.py",
    "assets/*/results.py",
    "assets/*/section*.py",
    "assets/soak/[b-z]*.py",
    "resources/labels/trust.py",
)
# Searches that are sent to the system, parts of an InputError, and lines of the log.
NEVER_SHOWN = (
    "Anything that I should know",
    "What did we talk about first",
    " has no ",
    "`memcheckup run {}",
    "%d",
)
_BREAK = re.compile(r"(?<=[.!?]) ")
_MARKED_IN_TEMPLATE = re.compile(r"""\b_\((?:"([^"]*)"|'([^']*)')""")
_COUNTED_IN_TEMPLATE = re.compile(r'wording\.count\([^(),]+, "([^"]+)"\)')


@cache
def modules():
    folders = (PACKAGE, *(TOP / name for name in ("assets", "expectations", "resources")))
    paths = {path.resolve() for folder in folders for path in folder.rglob("*.py")}
    return {path: ast.parse(path.read_text("utf-8")) for path in sorted(paths)}


def templates():
    return [
        path.read_text("utf-8")
        for path in (TOP / "assets/health_card/render/templates").glob("*.html")
    ]


@cache
def nodes(tree):
    return list(ast.walk(tree))


def strings(tree):
    """Each literal, and each piece of an f-string."""
    constants = (each for each in nodes(tree) if isinstance(each, ast.Constant))
    return [each.value for each in constants if isinstance(each.value, str)]


@cache
def marked():
    found = set()
    for node in (node for tree in modules().values() for node in nodes(tree)):
        if isinstance(node, ast.Call) and node.args:
            called, first, last = _name(node.func), node.args[0], node.args[-1]
            if called in ("_", "N_") and isinstance(first, ast.Constant):
                found.add(first.value)
            elif called == "wording.count" and isinstance(last, ast.Constant):
                found.add(f"{{n:,}} {last.value}s")
    for text in templates():
        found.update("".join(match) for match in _MARKED_IN_TEMPLATE.findall(text))
        found.update(f"{{n:,}} {noun}s" for noun in _COUNTED_IN_TEMPLATE.findall(text))
    return found


def _name(node):
    if isinstance(node, ast.Attribute):
        return f"{_name(node.value)}.{node.attr}"
    return getattr(node, "id", "")


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def pieces(text):
    """The words between a text's fields and sentences' ends."""
    parts = (part for between in re.split(r"\{[^{}]*\}", text) for part in _BREAK.split(between))
    return [" ".join(part.split()) for part in parts if part.strip()]


def test_whatever_is_marked_or_declared_has_a_translation():
    declared = {text for m in METRICS.values() for text in (m.definition, m.remedy) if text}
    assert sorted((marked() | declared) - catalogue().keys()) == []
    assert [m.id for m in METRICS.values() if not m.label_zh] == []


def test_a_translation_has_its_keys_fields_and_chinese_punctuation():
    unlike = [key for key, text in catalogue().items() if fields(key) != fields(text)]
    half_width = [t for t in catalogue().values() if re.search(r"[一-鿿][,;:?(]|[一-鿿]\.( |$)", t)]
    assert (unlike, half_width) == ([], [])


def test_no_key_has_two_translations():
    found = defaultdict(dict)
    for path in (TOP / "data/zh").glob("*.toml"):
        for key, text in tomllib.loads(path.read_text("utf-8")).items():
            found[key][text] = path.name
    assert {key: where for key, where in found.items() if len(where) > 1} == {}


def test_every_sentence_that_can_reach_a_card_is_in_the_catalogue():
    known = "\n".join(catalogue())
    missing = []
    for path in sorted({path.resolve() for pattern in SPEAKING for path in TOP.glob(pattern)}):
        for text in _shown(modules()[path]):
            wanted = [piece for piece in pieces(text) if len(re.findall("[A-Za-z]+", piece)) > 2]
            missing += [
                (path.name, piece) for piece in wanted if piece[1:].rstrip(".") not in known
            ]
    assert missing == []


def _shown(node):
    """The sentences in it that are not documentation, a log's line or an exception's."""
    if isinstance(node, ast.Raise) or (isinstance(node, ast.Expr) and _aside(node.value)):
        return
    if isinstance(node, ast.Constant | ast.JoinedStr):
        text = str(node.value) if isinstance(node, ast.Constant) else _shape(node)
        if text.endswith((".", "?")) and not any(words in text for words in NEVER_SHOWN):
            yield text
        return
    for child in ast.iter_child_nodes(node):
        yield from _shown(child)


def _aside(node):
    return isinstance(node, ast.Constant) or _name(getattr(node, "func", None)).startswith("_log.")


def _shape(node):
    return "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)


def test_every_key_is_still_written_somewhere():
    """A key that is not marked must be made of one module's literals, end to end."""
    described = "".join(path.read_text("utf-8") for path in (TOP / "data").glob("*/*.yaml"))
    described = " ".join(described.split())
    # These are filled in from another module.
    titles = {"writequality", "retrievalquality"}
    tiles = [
        {piece.replace(" ", "") for text in strings(tree) for piece in pieces(text)} | titles
        for tree in modules().values()
    ]
    left_over = []
    for key in catalogue().keys() - marked():
        wanted = [piece.replace(" ", "") for piece in pieces(key)]
        whole = any(own.issuperset(wanted) for own in tiles)
        if not (whole or any(all(_tiled(each, own) for each in wanted) for own in tiles)):
            left_over += [] if f'description: "{key}"' in described else [key]
    assert sorted(left_over) == []


def _tiled(text, tiles):
    ends = {0}
    for start in range(len(text)):
        if start in ends:
            ends |= {end for end in range(start + 1, len(text) + 1) if text[start:end] in tiles}
    return len(text) in ends
