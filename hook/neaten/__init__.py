"""A formatter and linter for Python, with Black's output."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from neaten.library import (
        Finding,
        Node,
        Options,
        SourceError,
        TextEdit,
        Token,
        check_source,
        fix_source,
        format_source,
        lint_source,
        parse,
        scan,
    )

__version__ = "0.1.0"
__all__ = [
    "Finding",
    "Node",
    "Options",
    "SourceError",
    "TextEdit",
    "Token",
    "check_source",
    "fix_source",
    "format_source",
    "lint_source",
    "parse",
    "scan",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Load the engine on first use: a run with nothing to format needs none."""
        if name not in __all__:
            raise AttributeError(f"module 'neaten' has no attribute {name!r}")
        from neaten import library

        return getattr(library, name)
