"""What a version may be called."""

import re

_VERSION_NAME = re.compile(r"\w(?:[\w.+-]{0,62}\w)?")
VERSION_NAME_RULE = "up to 64 letters, digits and . _ + -, with a letter or digit at each end"


def is_version_name(name: str) -> bool:
    """Version names become folder names and partition keys, so `../x` and `a|b` are out."""
    return _VERSION_NAME.fullmatch(name) is not None


def version_name(name: str) -> str:
    """The name itself. Raises `ValueError` if it is not one."""
    if not is_version_name(name):
        raise ValueError(f"a version name is {VERSION_NAME_RULE}")
    return name
