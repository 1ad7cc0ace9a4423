"""SciPy's special functions. They load when one is first used, as showing a card needs none."""

from typing import Any


def __getattr__(name: str) -> Any:
    if name.startswith("_"):
        raise AttributeError(name)
    from scipy import special

    return getattr(special, name)
