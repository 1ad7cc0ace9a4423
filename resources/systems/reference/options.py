"""Checking a reference system's options."""


def whole(name: str, value: object, least: int = 1) -> int:
    if type(value) is not int or value < least:
        raise ValueError(f"{name} is {value!r}. Give a whole number of at least {least}.")
    return value
