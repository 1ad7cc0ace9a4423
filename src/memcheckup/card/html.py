"""The card as one HTML file, which runs no script and makes no request."""

import base64
import hashlib
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from memcheckup.card import charts, layout, summary, wording
from memcheckup.card.model import Card
from memcheckup.steps import STEPS, TITLES


def render(card: Card) -> str:
    templates = Environment(
        loader=PackageLoader("memcheckup.card"),
        autoescape=True,
        finalize=_harmless,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(
        charts=charts, layout=layout, summary=summary, wording=wording, STEPS=STEPS, TITLES=TITLES
    )
    style = (files("memcheckup.card") / "templates" / "card.css").read_text(encoding="utf-8")
    return templates.get_template("card.html").render(
        card=card,
        summaries=[summary.summarize(name, version) for name, version in card.versions.items()],
        style=Markup(style),
        style_hash=Markup(base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()),
    )


def _harmless(value: object) -> object:
    """Escaping stops markup. This stops direction overrides and unwritable characters too."""
    if not isinstance(value, str) or isinstance(value, Markup):
        return value
    return "\n".join(map(wording.plain, value.split("\n")))
