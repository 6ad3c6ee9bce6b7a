"""E and W: what PEP 8 asks, beyond formatting."""

from . import comparisons, lines, statements, strings  # noqa: F401
