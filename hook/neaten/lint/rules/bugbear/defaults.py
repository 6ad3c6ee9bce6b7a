"""Defaults of parameters, which are evaluated once."""

from neaten.lint.file import File
from neaten.lint.questions.types import is_immutable_type, is_mutable
from neaten.lint.registry import Option, outside_stubs, rule
from neaten.syntax.view import Function

IMMUTABLE_CALLS = Option[tuple[str, ...]]("flake8-bugbear.extend-immutable-calls", ())


@rule("mutable-default", "B006", on=Function, only=outside_stubs)
def mutable_default(file: File, function: Function) -> None:
    """A default such as `[]` is made once, and shared by all calls. Use `None`.

    Flagged:
        from collections import OrderedDict as Ordered
        def collect(rows=[], seen=Ordered()): ...
    Fine:
        from collections.abc import Sequence
        def collect(rows=(), names: Sequence[str] | None = []): ...
    """
    for parameter in function.parameters:
        default = parameter.default
        if default and is_mutable(file, default):
            annotation = parameter.annotation
            if not annotation or not is_immutable_type(
                file, annotation, file.option(IMMUTABLE_CALLS)
            ):
                file.report(default, "all calls share this default: use None")
