"""Lists and sets."""

from neaten.lint.file import File
from neaten.lint.options import UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.flow import is_stored, membership_guard
from neaten.lint.questions.inference import type_of, type_of_binding
from neaten.lint.questions.values import constant_value, has_effects
from neaten.lint.registry import rule
from neaten.syntax.view import (
    Assignment,
    Call,
    Collection,
    Comparison,
    ExpressionStatement,
    Name,
    Node,
    Starred,
    String,
    Subscript,
)


@rule("check-and-remove-from-set", "FURB132", match="$ITEMS.remove($ITEM)", fix=UNSAFE)
def check_and_remove_from_set(file: File, call: Call, items: Node, item: Node) -> None:
    """`discard` removes an item that may be missing, in one step.

    Flagged:
        waiting = set()
        if job in waiting:
            waiting.remove(job)
    Fixed:
        waiting = set()
        waiting.discard(job)
    Fine:
        waiting = []
        if job in waiting:
            waiting.remove(job)
    """
    statement = call.parent
    if isinstance(statement, ExpressionStatement) and type_of(file, items) == "set":
        guard = membership_guard(statement, item, items)
        if guard and not has_effects(file, item):
            fix = rewrite(file, guard, "$ITEMS.discard($ITEM)", items=items, item=item)
            file.report(guard, "use `discard`, and no `if`", fix)


@rule("single-item-membership-test", "FURB171", fix=UNSAFE,
      match=("$A in $ITEMS", "$A not in $ITEMS"))  # fmt: skip
def single_item_membership_test(
    file: File, test: Comparison, a: Node, items: Node
) -> None:
    """With one item, `==` is plainer. The fix is unsafe for NaN, and in a string.

    Flagged:
        is_read = method in ("GET",)
    Fixed:
        is_read = method == "GET"
    Fine:
        is_read = method in ("GET", "HEAD")
    """
    if item := _only_item(file, items):
        operator = "==" if test.operators == ["in"] else "!="
        fix = rewrite(file, test, f"$A {operator} $ITEM", a=a, item=item)
        file.report(test, f"compare the one item with `{operator}`", fix)


def _only_item(file: File, items: Node) -> Node | None:
    while isinstance(items, Call) and len(items.children) == 2:
        if file.resolve(items.function) not in ("set", "frozenset"):
            return None
        items = items.last_part()
    if isinstance(items, Collection) and len(elements := items.elements) == 1:
        return None if isinstance(elements[0], Starred) else elements[0]
    return items if isinstance(items, String) and len(items.value) == 1 else None


@rule("list-reverse-copy", "FURB187", match=("$ITEMS = $ITEMS[::-1]",
      "$ITEMS = reversed($ITEMS)", "$ITEMS = list(reversed($ITEMS))"),
      replace="$ITEMS.reverse()", fix=UNSAFE,
      message="reverse $ITEMS in place")  # fmt: skip
def list_reverse_copy(file: File, assignment: Assignment, items: Node) -> bool:
    """`reverse` needs no copy. The fix is unsafe because others may hold the same list.

    Flagged:
        steps = [last, first]
        steps = steps[::-1]
    Fixed:
        steps = [last, first]
        steps.reverse()
    Fine:
        word = "stressed"
        word = word[::-1]
    """
    binding = file.binding(items) if isinstance(items, Name) else None
    earlier = binding and binding.previous
    if not earlier or earlier.previous:
        return False
    return type_of_binding(file, earlier) == "list"


@rule("sorted-min-max", "FURB192", fix=UNSAFE,
      match=("sorted($ITEMS, $$$)[0]", "sorted($ITEMS, $$$)[-1]"))  # fmt: skip
def sorted_min_max(file: File, access: Subscript, items: Node) -> None:
    """`min` and `max` find one item without sorting them all.

    The fix is unsafe because they may choose another of equal items, and raise
    ValueError if there are none.

    Flagged:
        newest = sorted(files, key=age, reverse=True)[-1]
    Fixed:
        newest = min(files, key=age)
    Fine:
        newest = sorted(files, reverse=is_reversed)[0]
    """
    call = access.value
    if not isinstance(call, Call) or is_stored(access):
        return
    key, reverse = call.argument("key"), call.argument("reverse")
    is_reversed = constant_value(reverse) if reverse else False
    if len(call.children) == 2 + bool(key) + bool(reverse) and isinstance(
        is_reversed, bool
    ):
        function = "min" if (access.key.text == "0") != is_reversed else "max"
        template = f"{function}($ITEMS, key=$KEY)" if key else f"{function}($ITEMS)"
        fix = rewrite(file, access, template, items=items, key=key or "")
        file.report(access, f"use `{function}`, and do not sort", fix)
