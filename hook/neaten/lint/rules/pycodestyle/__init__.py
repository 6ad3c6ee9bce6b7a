"""E and W: what PEP 8 asks, beyond formatting."""

from . import (  # noqa: F401
    comparisons,
    imports,
    lines,
    names,
    statements,
    strings,
    whitespace,
)
