"""SIM: code that has a simpler form."""

from . import blocks, booleans, branches, calls, dictionaries  # noqa: F401
