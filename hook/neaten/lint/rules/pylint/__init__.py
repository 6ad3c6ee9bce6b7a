"""PLC, PLE, PLR and PLW: conventions, errors, refactorings and warnings."""

from . import (  # noqa: F401
    assignments,
    calls,
    characters,
    classes,
    comparisons,
    declarations,
    flow,
    formats,
    imports,
    library,
    loops,
    sizes,
    special_methods,
    type_variables,
)
