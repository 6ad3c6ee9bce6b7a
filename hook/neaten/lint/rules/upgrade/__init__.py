"""UP: newer syntax that the target version allows."""

from . import (  # noqa: F401
    calls,
    classes,
    exceptions,
    formatting,
    imports,
    statements,
    strings,
    type_hints,
    type_parameters,
)
