"""Chaining two rounds of edits into one."""

from mypy_extensions import i64

from neaten.text.edits import Cause, Edit, apply_edits, causes_of
from neaten.text.mapping import map_of


def compose(
    source: bytes, first: list[Edit], middle: bytes, second: list[Edit]
) -> list[Edit]:
    """Edits to `source` that do `first`, which gives `middle`, and then `second`.

    Edits of the two rounds that touch become one, and so do their causes.
    """
    if not first:
        return second
    mapping = map_of(first)
    mapping.move_back(causes_of(second))
    starts = mapping.new_starts.values
    composed: list[Edit] = []
    shift: i64 = 0  # from a position in `source` to the same place in `middle`
    index = later = 0
    absorbed: dict[Cause, Cause] = {}
    while later < len(second):
        start = second[later].start
        while index < len(first) and starts[index] + len(first[index].text) < start:
            shift += first[index].growth()
            composed.append(first[index])
            index += 1
        cause = second[later].cause
        if index < len(first) and starts[index] <= second[later].end:
            start = min(start, starts[index])
            cause = first[index].cause
        source_start = start - shift
        end = start
        inner: list[Edit] = []
        while True:
            if index < len(first) and starts[index] <= end:
                end = max(end, starts[index] + len(first[index].text))
                shift += first[index].growth()
                index += 1
            elif later < len(second) and second[later].start <= end:
                edit = second[later]
                if edit.cause is not cause:
                    absorbed.setdefault(edit.cause, cause)
                inner.append(
                    Edit(edit.start - start, edit.end - start, edit.text, cause)
                )
                end = max(end, edit.end)
                later += 1
            else:
                break
        text = apply_edits(middle[start:end], inner)
        if text != source[source_start : end - shift]:
            composed.append(Edit(source_start, end - shift, text, cause))
    for edit in composed:
        edit.cause = absorbed.get(edit.cause, edit.cause)
    return composed + first[index:]
