"""C4: needless steps in making a collection."""

from . import conversions, displays, loops  # noqa: F401
