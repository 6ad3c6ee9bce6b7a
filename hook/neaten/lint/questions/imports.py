"""What is known about an import."""

from neaten.lint.file import File
from neaten.lint.registry import Option

BANNED_AT_TOP = Option[tuple[str, ...]](
    "flake8-tidy-imports.banned-module-level-imports", ()
)


def is_required(file: File, name: str, as_name: str | None) -> bool:
    """Does the config ask for this import, by its full name, in every file?"""
    imports = file.options.imports
    return imports is not None and any(
        (required.full_name(), required.alias) == (name, as_name or "")
        for required in imports.required_imports
    )


def is_banned_at_top(file: File, name: str) -> bool:
    """Does the config keep this, or a package of it, out of the module's scope?"""
    return any(f"{name}.".startswith(f"{each}.") for each in file.option(BANNED_AT_TOP))
