"""TC: imports and types that only a type checker needs."""

from . import imports, quoting  # noqa: F401
