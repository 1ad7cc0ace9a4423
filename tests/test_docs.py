import re
import runpy

import pytest
from paths import TOP

from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.metrics.catalog import METRICS
from memcheckup.settings import Settings, load_settings

OUTSIDE_DOCS = ("README.md", "CHANGELOG.md", "data/README.md", "benchmarks/data/README.md")
PAGES = [*(TOP / name for name in OUTSIDE_DOCS), *sorted((TOP / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(TOP)))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def test_generated_files_are_current():
    for path, content in runpy.run_path(str(TOP / "docs/generate.py"))["generated"]().items():
        assert path.read_text("utf-8") == content, f"run `make docs` to rewrite {path.name}"


def test_every_metric_and_setting_is_described():
    reference = (TOP / "docs/reference.md").read_text("utf-8")
    tables = [field.default for field in Settings.model_fields.values()]
    keys = [key for table in tables for key in getattr(type(table), "model_fields", ())]
    names = (*METRICS, *Settings.model_fields, *keys)
    assert [name for name in names if name not in reference] == []
    assert re.findall(r"^- .*: $", reference, re.MULTILINE) == [], "give these a docstring"


@each_page
def test_links_and_anchors_lead_somewhere(page):
    broken = []
    for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_pages_that_the_code_names_exist():
    folders = ("assets", "resources", "pipelines", "expectations", "src", "benchmarks")
    code = "".join(
        path.read_text("utf-8") for name in folders for path in (TOP / name).rglob("*.py")
    )
    assert [
        name for name in re.findall(r"docs/[\w/-]+\.md", code) if not (TOP / name).exists()
    ] == []


@each_page
def test_examples_load(page, tmp_path):
    for block in blocks(page, "toml"):
        (tmp_path / "checkup.toml").write_text(block, encoding="utf-8")
        load_settings(tmp_path / "checkup.toml")
    for block in blocks(page, "yaml"):
        (tmp_path / "suite.yaml").write_text(block, encoding="utf-8")
        assert read_suite(find_suite("suite.yaml", tmp_path)).users
