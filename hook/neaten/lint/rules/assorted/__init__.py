"""RUF: assorted mistakes, and suppression comments."""

from . import (  # noqa: F401
    assertions,
    calls,
    characters,
    classes,
    containers,
    expressions,
    formatter_comments,
    listings,
    numbers,
    pyproject,
    suppressions,
    type_hints,
)
