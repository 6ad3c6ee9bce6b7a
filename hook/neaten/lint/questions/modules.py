"""Which module the file is."""

import os

from neaten.lint.file import File


def module_path(file: File) -> str:
    """Its path less the suffix; for `__init__.py` and `__main__.py`, their folder's.

    Empty for a text that is no module, such as a notebook or a script with no suffix.
    """
    path, suffix = os.path.splitext(file.facts.path)
    if suffix not in (".py", ".pyi"):
        return ""
    folder, name = os.path.split(path)
    return folder if name in ("__init__", "__main__") else path


def absolute_name(file: File, name: str) -> str:
    """`shop.prices` for `..prices` in `shop.web`; else the name as it is."""
    rest = name.lstrip(".")
    dots = len(name) - len(rest)
    parts = file.facts.dotted_package.split(".")
    if not dots or not parts[0] or dots > len(parts):
        return name
    return ".".join([*parts[: len(parts) - dots + 1], rest]).removesuffix(".")
