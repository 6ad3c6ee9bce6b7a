"""F: mistakes with names, formats and statements."""

from . import (  # noqa: F401
    expressions,
    imports,
    keys,
    names,
    printf,
    statements,
    str_format,
)
