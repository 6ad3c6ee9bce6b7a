import random
from itertools import pairwise

import pytest

from neaten.text.line_matching import matching_lines


def test_pairs_are_of_equal_lines_and_in_order():
    chance = random.Random(1)
    for _ in range(500):
        old, new = (
            chance.choices(b"a b c d e f".split(), k=chance.randrange(15)) for _ in "12"
        )
        pairs = matching_lines(old, new).items()
        assert all(old[a - 1] == new[b - 1] for a, b in pairs)
        assert all(a < y and b < z for (a, b), (y, z) in pairwise(pairs))
        assert bool(pairs) == bool(set(old) & set(new))


@pytest.mark.parametrize("kept", [b"kept %d", b"pass%.0a"])
def test_many_changes_leave_all_other_lines_matched(kept):
    old, new = (
        [line for n in range(5000) for line in (b"%b %d" % (word, n), kept % n)]
        for word in (b"old", b"new")
    )
    assert matching_lines(old, new) == {n: n for n in range(2, 10_001, 2)}
