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
    suppressions,
    type_hints,
)
