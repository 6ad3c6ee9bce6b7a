"""RUF: assorted mistakes, and suppression comments."""

from . import formatter_comments, suppressions  # noqa: F401
