"""PYI: stubs and annotations."""

from . import (  # noqa: F401
    bodies,
    conditions,
    declarations,
    exits,
    imports,
    methods,
    self_types,
    unions,
    values,
)
