"""PT: tests written for pytest."""

from . import assertions, cases, decorators, expectations, functions  # noqa: F401
