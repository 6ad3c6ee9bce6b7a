"""B: likely bugs."""

from . import defaults  # noqa: F401
