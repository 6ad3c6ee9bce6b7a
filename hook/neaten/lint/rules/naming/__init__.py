"""N: names, as PEP 8 has them."""

from . import definitions, imports, variables  # noqa: F401
