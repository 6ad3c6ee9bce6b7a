"""Brackets that hold only another pair of brackets are opened together with it.

call([             call(
    first,             [first, second]
    second,        )
])
"""

from mypy_extensions import i64

from neaten.style.line.fitting import Fitter
from neaten.style.line.items import Items
from neaten.style.line.lines import Line, Split
from neaten.style.split.type_comments import count_type_ignores
from neaten.syntax import token_kinds as tk


def split_at(line: Line, closer: i64, fitter: Fitter) -> Split:
    if fitter.style.hugs_brackets and line.items.kind(closer) != tk.OPTIONAL_RPAR:
        inner = innermost_closer(line.items, closer)
        if inner != closer:
            hugged = Split(line, closer, inner)
            if is_worth_hugging(hugged, fitter):
                return hugged
    return Split(line, closer, closer)


def innermost_closer(items: Items, closer: i64) -> i64:
    """Of the pairs that fill one another. A star may come first, as in `call(*[a])`."""
    start = items.partner(closer) + 1
    if items.kind(start) in (tk.ARGUMENT_STAR, tk.UNPACK_STAR):
        start += 1
    while tk.is_opener(items.kind(start)) and items.partner(start) == closer - 1:
        start += 1
        closer -= 1
    return closer


def is_worth_hugging(split: Split, fitter: Fitter) -> bool:
    """Not if the inner brackets would fit on one line, or two `type: ignore` meet."""
    body = split.body
    items = body.items
    if body.start == body.stop:
        return False
    if not (items.honours_magic_commas and tk.is_comma(body.last_kind())):
        brackets = fitter.width(split.head, split.opener + 1, body.start, False)
        brackets += fitter.width(split.tail, body.stop, split.closer, False)
        if fitter.fits_within(body, fitter.limit - brackets, False):
            return False
    return (
        count_type_ignores(split.head, split.head.start, body.start) < 2
        and count_type_ignores(split.tail, body.stop, split.tail.stop) < 2
    )
