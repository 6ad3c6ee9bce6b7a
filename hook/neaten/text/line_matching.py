"""Which lines two versions of a text have in common.

This is a patience diff of bounded depth, so it costs n log n at worst. `difflib` is
quadratic where there are many changes.
"""

from bisect import bisect_left

MOST_DEPTH = 8  # what is still unmatched by then counts as changed

Pair = tuple[int, int]  # a line's index in the old text, and in the new


def matching_lines(old: list[bytes], new: list[bytes]) -> dict[int, int]:
    """From each unchanged line's number to its number in the new text, in order."""
    pairs: list[Pair] = []

    def match_between(before: Pair, after: Pair, depth: int) -> None:
        (a, b), (y, z) = before, after
        while a + 1 < y and b + 1 < z and old[a + 1] == new[b + 1]:
            a, b = a + 1, b + 1
            pairs.append((a, b))
        while a + 1 < y and b + 1 < z and old[y - 1] == new[z - 1]:
            y, z = y - 1, z - 1
            pairs.append((y, z))
        if a + 1 == y or b + 1 == z or depth == MOST_DEPTH:
            return
        candidates = _candidates(_places(old, a + 1, y), _places(new, b + 1, z))
        if anchors := _longest_rising(candidates):
            pairs.extend(anchors)
            for gap in zip([(a, b), *anchors], [*anchors, (y, z)], strict=True):
                match_between(*gap, depth + 1)

    match_between((-1, -1), (len(old), len(new)), 0)
    return {a + 1: b + 1 for a, b in sorted(pairs)}


def _places(lines: list[bytes], start: int, end: int) -> dict[bytes, list[int]]:
    places: dict[bytes, list[int]] = {}
    for index in range(start, end):
        places.setdefault(lines[index], []).append(index)
    return places


def _candidates(old: dict[bytes, list[int]], new: dict[bytes, list[int]]) -> list[Pair]:
    """The surest pairs that there are.

    Those are of lines that each side has once; else equally often; else at all.
    """
    shared = [(places, new[line]) for line, places in old.items() if line in new]
    as_often = [(ours, theirs) for ours, theirs in shared if len(ours) == len(theirs)]
    once = [(ours, theirs) for ours, theirs in as_often if len(ours) == 1]
    return sorted(
        pair
        for ours, theirs in once or as_often or shared
        for pair in zip(ours, theirs, strict=False)
    )


def _longest_rising(pairs: list[Pair]) -> list[Pair]:
    """The most pairs that are in order on the new side too."""
    ends: list[int] = []  # for each length of run, the lowest line that one ends at
    lengths = []  # for each pair, of the longest run before it
    for _, line in pairs:
        length = bisect_left(ends, line)
        ends[length : length + 1] = [line]
        lengths.append(length)
    run: list[Pair] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(ends) - len(run) - 1:
            run.append(pair)
    return run[::-1]
