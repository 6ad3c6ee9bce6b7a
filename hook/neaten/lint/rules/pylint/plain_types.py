"""The types that an expression has for certain."""

from neaten.lint.file import File
from neaten.lint.questions.inference import NUMBERS, type_of_expression
from neaten.syntax.view import Call, Conditional, Node


def plain_types(file: File, node: Node) -> set[str]:
    """Those that its literals allow; none if it depends on a name or a call."""
    types, waiting = set(), [node]
    for each in waiting:
        if isinstance(each, Conditional):
            waiting += [each.body, each.otherwise]
            continue
        kind = type_of_expression(file, each)
        is_computed = isinstance(each, Call) or (
            kind in NUMBERS[1:] and each.find(Call)
        )
        if not kind or is_computed:
            return set()
        types.add(kind)
    return types
