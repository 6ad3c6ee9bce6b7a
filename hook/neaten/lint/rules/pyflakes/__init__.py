"""F: mistakes with names, formats and statements."""

from . import expressions, imports, names, statements  # noqa: F401
