"""A section of the card that every format can draw. Text here is not escaped."""

from dataclasses import dataclass

from memcheckup.display.layout import Table
from memcheckup.metrics.declaration import Metric
from memcheckup.stats.records import Estimate

MOST_CURVES = 8
"""A picture has this many colours and markers."""


@dataclass(frozen=True)
class Curve:
    name: str
    points: tuple[tuple[float, Estimate], ...]


@dataclass(frozen=True, kw_only=True)
class Plot:
    """Estimates with their intervals against a number."""

    title: str
    metric: Metric
    """Gives the values their unit."""
    x_label: str
    curves: tuple[Curve, ...]
    caption: str = ""
    x_ticks: tuple[tuple[float, str], ...] = ()
    """Round numbers by default."""
    log_x: bool = False
    joined: bool = True


@dataclass(frozen=True, kw_only=True)
class Radar:
    title: str
    axes: tuple[str, ...]
    shapes: tuple[tuple[str, tuple[float | None, ...]], ...]
    """Each name's score on each axis, from 0 to 1. None leaves a gap."""
    caption: str = ""


@dataclass(frozen=True)
class Part:
    """Pictures show in HTML only, so the tables must hold every figure that matters."""

    title: str = ""
    notes: tuple[str, ...] = ()
    pictures: tuple[Plot | Radar, ...] = ()
    tables: tuple[Table, ...] = ()
    folded: bool = False
    """Closed again inside its section in HTML. A terminal shows it only on request."""


@dataclass(frozen=True, kw_only=True)
class Panel:
    id: str
    title: str
    intro: str = ""
    parts: tuple[Part, ...] = ()
    empty: str
    """What a command that asks for it says when it has no parts. A card then leaves it out."""
