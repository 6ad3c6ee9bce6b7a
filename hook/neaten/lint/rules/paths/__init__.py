"""PTH: what pathlib does better."""

from . import names, objects, operations  # noqa: F401
