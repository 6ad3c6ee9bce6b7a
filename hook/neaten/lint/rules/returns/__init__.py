"""RET: how functions return."""

from . import branches, values  # noqa: F401
