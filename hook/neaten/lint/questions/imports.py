"""What is known about an import."""

from neaten.lint.file import File


def is_required(file: File, name: str, as_name: str | None) -> bool:
    """Does the config ask for this import, by its full name, in every file?"""
    imports = file.options.imports
    return imports is not None and any(
        (required.full_name(), required.alias) == (name, as_name or "")
        for required in imports.required_imports
    )
