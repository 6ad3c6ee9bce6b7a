"""Copying, sorting and reversing that the next step undoes or repeats."""

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import add_keyword, at_level, delete, replace
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.values import is_same
from neaten.lint.registry import rule
from neaten.syntax.view import Call, Span, Starred

# For each function, those that are wasted on its argument.
WASTED_IN = {
    "list": ("list", "tuple"),
    "tuple": ("list", "tuple"),
    "set": ("list", "reversed", "set", "sorted", "tuple"),
    "sorted": ("list", "reversed", "sorted", "tuple"),
}
OPPOSITES = {"True": "False", "False": "True"}


@rule("unnecessary-list-call-around-sorted", "C413", calls="sorted", fix=SAFE)
def unnecessary_list_call_around_sorted(file: File, inner: Call) -> None:
    """`sorted` gives a new list, and can sort in reverse.

    The fix of `reversed` is unsafe, since it gives a list, not an iterator. With a
    `key` there is none: items that tie would change places.

    Flagged:
        up, down = list(sorted(scores)), reversed(sorted(scores))
    Fixed:
        up, down = sorted(scores), sorted(scores, reverse=True)
    Fine:
        up = tuple(sorted(scores))
    """
    call = inner.parent
    if not isinstance(call, Call):
        return
    outer = file.resolve(call.function)
    if outer not in ("list", "reversed") or call.children[1:] != [inner]:
        return
    if outer == "list":
        fix = rewrite(file, call, "$SORTED", sorted=inner)
        file.report(call, "'sorted' gives a list already", fix)
    else:
        fix = at_level(_sorted_in_reverse(file, call, inner), UNSAFE)
        file.report(call, "give 'sorted' the argument 'reverse'", fix)


def _sorted_in_reverse(file: File, call: Call, inner: Call) -> Fix | None:
    user = call.parent
    needs_iterator = isinstance(user, Call) and file.resolve(user.function) == "next"
    if inner.unpacks or inner.keyword("key") or needs_iterator:
        return None
    if "\n" in file.text(Span(inner.start, inner.parentheses.start)):
        return None  # that line break needs the outer parentheses
    fix = delete(Span(call.start, inner.start)) + delete(Span(inner.end, call.end))
    if not (reverse := inner.argument("reverse")):
        return fix + add_keyword(inner, "reverse=True")
    if reverse.text in OPPOSITES:
        return fix + replace(reverse, OPPOSITES[reverse.text])
    negated = rewrite(file, reverse, "not $REVERSE", reverse=reverse)
    return negated and fix + negated


@rule("unnecessary-double-cast-or-process", "C414", fix=UNSAFE,
      calls=WASTED_IN["set"])  # fmt: skip
def unnecessary_double_cast_or_process(file: File, inner: Call) -> None:
    """The outer call takes any iterable, and keeps nothing of the inner one's work.

    There is no fix where `reversed` decides the order of items whose `key` ties.

    Flagged:
        names = sorted(list(users), key=len)
    Fixed:
        names = sorted(users, key=len)
    Fine:
        names = sorted(set(users), key=len)
    """
    call = inner.parent
    if not isinstance(call, Call):
        return
    outer_name, name = file.resolve(call.function), file.resolve(inner.function)
    if name not in WASTED_IN.get(outer_name, ()) or call.arguments[:1] != [inner]:
        return
    if outer_name == name == "sorted" and not _have_same_keywords(call, inner):
        return
    breaks_ties = name == "reversed" and (call.keyword("key") or call.unpacks)
    items = inner.arguments
    fix = None
    if len(items) == 1 and not isinstance(items[0], Starred) and not breaks_ties:
        fix = rewrite(file, inner, "$ITEMS", items=items[0])
    file.report(call, f"'{name}' is wasted inside '{outer_name}'", fix)


def _have_same_keywords(first: Call, second: Call) -> bool:
    return len(first.keywords) == len(second.keywords) and all(
        any(is_same(keyword, each) for each in second.keywords)
        for keyword in first.keywords
    )


@rule("unnecessary-subscript-reversal", "C415",
      match=tuple(f"{name}($_[::-1], $$$)" for name in ("reversed", "set", "sorted")),
      message="this call undoes the order that '[::-1]' makes")  # fmt: skip
def unnecessary_subscript_reversal(file: File, call: Call) -> None:
    """`[::-1]` copies the whole sequence, for an order that the call does not keep.

    Flagged:
        ranking = sorted(scores[::-1])
    Fine:
        ranking = sorted(scores[::-2])
    """
