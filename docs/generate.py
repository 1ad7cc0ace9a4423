"""Rewrites the files that follow from the code: the metric tables and the suite's JSON Schema."""

import re
from pathlib import Path

from memcheckup.assets.suite.formats.schema import json_schema
from memcheckup.display import wording
from memcheckup.expectations.lines import load_lines
from memcheckup.metrics.catalog import METRICS
from memcheckup.settings import Settings

TOP = Path(__file__).parent.parent
_TABLE = re.compile(r"(<!-- metrics: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(step: str) -> str:
    lines = load_lines(Settings())
    rows = [
        f"| `{m.id}` | {m.definition} | {wording.line(m, lines[m.id]) if m.id in lines else ''} |\n"
        for m in METRICS.values()
        if m.step == step
    ]
    return "| id | definition | line |\n|---|---|---|\n" + "".join(rows)


def generated() -> dict[Path, str]:
    pages = {
        page: _TABLE.sub(lambda at: at[1] + table(at[2]) + at[3], page.read_text("utf-8"))
        for page in (TOP / "docs/metrics.md", TOP / "docs/soak.md")
    }
    return pages | {TOP / "data/suite.schema.json": json_schema()}


if __name__ == "__main__":
    for path, content in generated().items():
        path.write_text(content, encoding="utf-8")
