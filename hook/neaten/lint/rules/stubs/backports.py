"""Members of `typing` that an older Python gets from `typing_extensions`."""

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import at_level
from neaten.lint.file import File
from neaten.lint.importing import name_for
from neaten.lint.options import UNSAFE
from neaten.lint.questions.types import HAS_TYPING_EXTENSIONS
from neaten.syntax.view import Node

SINCE = {"Self": 11, "TypeAlias": 10}


def is_available(file: File, member: str) -> bool:
    return file.target_version >= SINCE[member] or file.option(HAS_TYPING_EXTENSIONS)


def typing_name(file: File, place: Node, member: str) -> tuple[str, Fix] | None:
    """As `name_for`. To import the backport is unsafe: it may not be installed."""
    binding = file.lookup(member, place)
    if binding and binding.origin in (
        f"typing.{member}",
        f"typing_extensions.{member}",
    ):
        return name_for(file, place, binding.origin, as_member=True)
    if file.target_version >= SINCE[member]:
        return name_for(file, place, f"typing.{member}", as_member=True)
    found = name_for(file, place, f"typing_extensions.{member}", as_member=True)
    if found and not file.is_stub:
        at_level(found[1], UNSAFE)
    return found
