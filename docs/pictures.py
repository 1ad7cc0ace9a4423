"""Takes the pictures of the card's first screen. Run `make demo`, then `python docs/pictures.py`.

It needs Chromium, and a Chinese font. An argument names another folder than `demo`.
"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from memcheckup.assets.health_card.cached import current_card
from memcheckup.assets.health_card.render import html
from memcheckup.lang import Language, speaking
from memcheckup.settings import load_settings

DOCS = Path(__file__).parent
PICTURES: dict[Language, Path] = {"en": DOCS / "card.png", "zh": DOCS / "zh" / "card.png"}


def main(demo: Path) -> None:
    card = current_card(load_settings(demo / "checkup.toml"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for language, path in PICTURES.items():
            # A new page, since a card's security policy would block the next card's style.
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            with speaking(language):
                page.set_content(html.render(card))
            page.screenshot(path=path)


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "demo"))
