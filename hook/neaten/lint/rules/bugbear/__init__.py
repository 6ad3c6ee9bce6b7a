"""B: likely bugs."""

from . import calls, classes, defaults, expressions, handlers, loops  # noqa: F401
