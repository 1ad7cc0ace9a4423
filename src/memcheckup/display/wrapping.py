"""Breaking Chinese lines in a terminal. Rich breaks at spaces only, and Chinese has few."""

import re
from dataclasses import dataclass

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.text import Text

from memcheckup.lang import current

_OPENS, _CLOSES, _HAN = "（“", "，。、；：！？）”", "\u3400-\u9fff"
# One character, or a run of anything else, with the punctuation that may not be parted from it.
_UNIT = re.compile(
    rf"[{_OPENS}]*(?:个百分点|[{_HAN}]|[^\s{_HAN}{_OPENS}{_CLOSES}]+)[{_CLOSES}]*|\S"
)


def unbreakable(text: str) -> list[str]:
    return _UNIT.findall(text) if current() == "zh" else text.split()


@dataclass(frozen=True)
class Wrapped:
    text: Text

    @classmethod
    def of(cls, text: Text) -> "Text | Wrapped":
        return cls(text) if current() == "zh" else text

    def lines(self, width: int) -> list[Text]:
        found: list[Text] = []
        for line in self.text.split(allow_blank=True):
            plain, cuts, start = line.plain, [], 0
            for unit in _UNIT.finditer(plain):
                if unit.start() > start and cell_len(plain[start : unit.end()]) > width:
                    cuts.append(start := unit.start())
            found += line.divide(cuts)
        for line in found:
            line.rstrip()
        return found

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Text("\n").join(self.lines(options.max_width))

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement.get(console, options, self.text)
