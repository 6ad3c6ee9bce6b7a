"""FURB: what the standard library does more plainly."""

from . import containers, expressions, files, numbers, strings  # noqa: F401
