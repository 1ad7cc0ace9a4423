"""The HTML card, opened from a file in real Chromium."""

from itertools import product

import browser
import card_samples as samples
import pytest

from memcheckup.assets.health_card.render import html
from memcheckup.lang import speaking

chromium, page = browser.chromium, browser.page

PHONE, LAPTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 720}
NARROWEST_TABLE = 737
WIDE_FONT = '"DejaVu Sans", Verdana, sans-serif'  # What a reader without the card's fonts gets.
UNFOLD = "document.querySelectorAll('details').forEach(each => each.open = true)"
SPILLED = """all => all.filter(each => each.scrollWidth > each.clientWidth + 1)
                       .map(each => each.textContent.slice(0, 80))"""


@pytest.fixture
def show(page, tmp_path):
    def show(card, language="en"):
        path = tmp_path / "card.html"
        with speaking(language):
            path.write_text(html.render(card), encoding="utf-8")
        page.goto(path.as_uri())
        return path.as_uri()

    return show


def test_the_card_makes_no_request_and_hostile_text_stays_text(page, show):
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    address = show(samples.hostile())
    page.evaluate(UNFOLD)
    page.wait_for_load_state("networkidle")
    assert (requests, complaints) == ([address], [])
    assert page.title().startswith("Memory health card")
    assert page.locator("script, img, a, iframe, [onerror], [style]").count() == 0
    for place in (
        "#decision",
        "#trend",
        "#fix",
        "#verdicts",
        "#figures",
        "#diagnosis",
        "#write",
        "#weeks",
        "#cases",
        "#stamps",
        "#against",
    ):
        assert '<script>document.title="owned"</script>' in page.inner_text(place)


def test_the_policy_would_stop_a_script_that_got_in(page, tmp_path):
    path = tmp_path / "card.html"
    script = "<script>document.title = 'ran'</script>"
    path.write_text(html.render(samples.empty()).replace("<main>", script), encoding="utf-8")
    page.goto(path.as_uri())
    assert page.title() == "Memory health card"


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
@pytest.mark.parametrize("sample", [samples.example, samples.flagged, samples.crowded])
def test_every_verdict_is_on_the_first_screen(page, show, sample, size):
    card = sample()
    page.set_viewport_size(size)
    show(card)
    seen = page.locator(".overview > span").evaluate_all(
        """all => all.filter(each => each.checkVisibility())
                     .filter(each => each.getBoundingClientRect().bottom < innerHeight)
                     .map(each => each.textContent.toLowerCase())"""
    )
    for name, version in card.versions.items():
        assert any(name in words and version.verdict in words for words in seen)


def test_the_decision_and_its_three_answers_open_the_card(page, show):
    show(samples.card({"v1": samples.version(False)}))
    wanted = {
        "#decision": (
            "Hold v1",
            "It fails 4 of 9 pass lines.",
            "NDCG@5 0.720, needs ≥ 0.8 best results come first",
            "(week of 2026-11-23)",
        ),
        "#helps": ("Yes, by 13.0 pts", "74.0% with this memory, 61.0% with none"),
        "#trend": ("Cannot tell",),
        "#fix": ("the write layer", "Example: The old value is still served as true."),
        "#caveats": ("simulated",),
    }
    for place, phrases in wanted.items():
        words = " ".join(page.inner_text(place).split())
        assert [phrase for phrase in phrases if phrase not in words] == []
    assert page.locator("details[open]:visible").count() == 0


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("sample", [samples.example, samples.crowded, samples.failing])
def test_the_main_table_begins_on_the_first_screen(page, show, sample, language):
    card = sample()
    page.set_viewport_size({"width": 1366, "height": 768})
    show(card, language)
    for place in ("#decision", "#helps", "#trend", "#fix", "#caveats", "#figures td .value"):
        box = page.locator(place).first.bounding_box()
        assert box["y"] + box["height"] <= 768, place
    assert list(card.versions)[-1] in page.locator("#figures thead").first.inner_text()


def test_the_chinese_card_opens_with_its_verdict_and_its_style_speaks_chinese(page, show):
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    show(samples.example(), "zh")
    assert (page.get_attribute("html", "lang"), complaints) == ("zh-Hans", [])
    assert page.title() == "记忆体检报告 · v1：未通过 · v2：通过"
    assert page.inner_text("#decision h2") == "可以发布 v2（基于模拟日志）"
    assert "11月" in page.locator(".chart svg").first.text_content()
    page.set_viewport_size(PHONE)
    before = "each => getComputedStyle(each, '::before').content"
    assert page.locator("td.line").first.evaluate(before) == '"合格线："'


@pytest.mark.parametrize(
    ("sample", "language"),
    [
        *((each, "en") for each in samples.ALL[:-1]),
        (samples.flagged, "zh"),
        (samples.troubled, "zh"),
    ],
)
def test_nothing_scrolls_sideways_or_runs_out_of_its_cell(page, show, sample, language):
    show(sample(), language)
    page.evaluate(UNFOLD.replace("details", ".fold, :is(#fix, #cases, #diagnosis) details"))
    for font, width in product(("", WIDE_FONT), (320, NARROWEST_TABLE, 768, 1280)):
        page.evaluate("font => document.body.style.fontFamily = font", font)
        page.set_viewport_size({"width": width, "height": 700})
        spilled = page.locator("html, td, .verdict, .case, .answer, #decision").evaluate_all(
            SPILLED
        )
        assert spilled == [], (font, width)


def test_a_chinese_cell_holds_its_text_however_wide_the_font_is(page, show):
    show(samples.flagged(), "zh")
    page.set_viewport_size({"width": NARROWEST_TABLE, "height": 700})
    page.evaluate("document.body.style.letterSpacing = '16px'")
    assert page.locator("#figures td").evaluate_all(SPILLED) == []


def test_charts_are_drawn_with_intervals_and_marked_weeks(page, show):
    show(samples.example())
    page.click("#weeks .fold > summary")
    assert page.locator(".chart").count() == 2 * 3
    chart = page.locator(".chart", has_text="Repeated questions").first.locator("> svg")
    assert chart.locator(".version .dot").count() == chart.locator(".control .dot").count() == 6
    assert chart.locator(".dot.inconclusive").count() == chart.locator(".dot.fail").count() == 1
    for part in (".version .trend", ".version .span", ".control .span", ".shade"):
        box = chart.locator(part).bounding_box()
        assert box["width"] > 150
        assert box["height"] > 5


def test_four_versions_share_one_diagnosis_with_bars_drawn_to_scale(page, show):
    show(samples.flagged())
    page.click("#diagnosis .fold > summary")
    assert page.locator("#diagnosis table").count() == 1
    stored = page.locator("#diagnosis tr", has=page.get_by_text("Stored", exact=True))
    cells = [cell.bounding_box() for cell in stored.locator("td").all()]
    assert (len(cells), len({cell["y"] for cell in cells})) == (4, 1)
    bar, whole = (stored.locator(part).first.bounding_box() for part in (".bar rect", ".bar"))
    assert bar["width"] / whole["width"] == pytest.approx(214 / 240, abs=0.01)
    original = page.get_by_text("我调到杭州了。").first
    assert not original.is_visible()
    page.get_by_text("graph · Conflicting merges").click()
    assert original.is_visible()


def test_a_failing_case_unfolds_down_to_its_turns(page, show):
    show(samples.example())
    turn = page.get_by_text("下个月起我去杭州上班。").first
    for words in ("Failing cases", "showing 1 of 41", "An outdated fact ranks first"):
        assert not turn.is_visible()
        page.get_by_text(words).first.click()
    assert turn.is_visible()


def test_dark_screens_get_a_dark_card_and_paper_a_light_one(page, show):
    show(samples.example())
    colour = "getComputedStyle(document.body).backgroundColor"
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(colour) == "rgb(20, 23, 28)"
    page.emulate_media(media="print")
    assert page.evaluate(colour) == "rgb(255, 255, 255)"
