"""The card as one HTML file, which runs no script and makes no request."""

import base64
import hashlib
import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from markupsafe import Markup

from memcheckup import lang
from memcheckup.assets.health_card.render import (
    answers,
    charts,
    diagnosis_table,
    drawing,
    opening,
    plots,
    summary,
)
from memcheckup.assets.health_card.render.panels import panels
from memcheckup.display import layout, wording
from memcheckup.metrics.own import with_own_metrics
from memcheckup.schema.card import Card, VersionCard
from memcheckup.steps import NUMBERED_STEPS, STEPS

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader("memcheckup.assets.health_card.render"),
        autoescape=True,
        finalize=_harmless,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(drawing=drawing, charts=charts, plots=plots, lang=lang)
    templates.globals.update(diagnosis_table=diagnosis_table, layout=layout)
    templates.globals.update(summary=summary, wording=wording, opening=opening, answers=answers)
    templates.globals.update(_=lang._, translate=lang.translate)
    templates.globals.update(NUMBERED_STEPS=NUMBERED_STEPS, STEPS=STEPS)
    templates.filters.update(unbroken=_unbroken, coded=_coded)
    return templates


@with_own_metrics
def render(card: Card) -> str:
    def having(test: Callable[[VersionCard], object]) -> list[tuple[str, VersionCard]]:
        return [(name, version) for name, version in card.versions.items() if test(version)]

    folder = files("memcheckup.assets.health_card.render") / "templates"
    sheets = (
        "card.css",
        "opening.css",
        "panel.css",
        *(("zh.css",) if lang.current() == "zh" else ()),
    )
    style = "".join((folder / name).read_text("utf-8") for name in sheets)
    return (
        _templates()
        .get_template("card.html")
        .render(
            card=card,
            top=opening.opening(card),
            summaries=summary.summaries(card),
            weekly=having(lambda version: version.weeks or version.history[1:] or version.pooled),
            failing=having(lambda v: v.failing_cases or any(v.failing_case_counts.values())),
            stamped=having(lambda version: version.basis or version.steps or version.system),
            panels=panels(card, 4),
            style=Markup(style),
            style_hash=Markup(base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()),
        )
    )


def _unbroken(text: str) -> Markup:
    """Keeps a date whole, and a sign and a unit on the same line as their number."""
    joints = r"(?<=[≥≤<>]) (?=\S)| (?=ms\b|pts\b)"
    escaped = Markup.escape(re.sub(joints, "\u00a0", wording.plain(text)))
    return Markup(re.sub(r"\d{4}-\d\d-\d\d", r"<time>\g<0></time>", str(escaped)))


def _coded(text: str) -> Markup:
    """A command or a name in backticks, as messages write it for a terminal."""
    escaped = str(Markup.escape(wording.plain(text))).replace(" → ", "\u00a0→\u00a0")
    return Markup(re.sub(r"`([\w .=()-]+)`", r'<code class="command">\1</code>', escaped))


def _harmless(value: object) -> object:
    """Escaping stops markup. This stops direction overrides and unwritable characters too."""
    if not isinstance(value, str) or isinstance(value, Markup):
        return value
    return "\n".join(map(wording.plain, value.split("\n")))
