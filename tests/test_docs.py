import re
import runpy

import pytest
from paths import TOP

from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.metrics.catalog import METRICS
from memcheckup.settings import Settings, load_settings

PAGES = [TOP / "README.md", TOP / "data/README.md", *sorted((TOP / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def test_generated_files_are_current():
    for path, content in runpy.run_path(str(TOP / "docs/generate.py"))["generated"]().items():
        assert path.read_text("utf-8") == content, f"run `make docs` to rewrite {path.name}"


def test_every_metric_and_setting_is_documented():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    tables = [field.default for field in Settings.model_fields.values()]
    keys = [key for table in tables for key in getattr(type(table), "model_fields", ())]
    assert [name for name in (*METRICS, *Settings.model_fields, *keys) if name not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_examples_load(page, tmp_path):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
    for block in blocks(page, "toml"):
        (tmp_path / "checkup.toml").write_text(block, encoding="utf-8")
        load_settings(tmp_path / "checkup.toml")
    for block in blocks(page, "yaml"):
        (tmp_path / "suite.yaml").write_text(block, encoding="utf-8")
        assert read_suite(find_suite("suite.yaml", tmp_path)).users
