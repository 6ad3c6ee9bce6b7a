import random
import re

from neaten.text.positions import BYTES, CODE_POINTS, UTF16_UNITS, LineTable


def test_columns_agree_with_pythons_codecs_in_any_order():
    choose = random.Random(0)
    pieces = ["a", "b" * 40, "é", "漢", "😀", "\f", "\n", "\r\n", "\r"]
    text = "".join(choose.choices(pieces, k=300))
    lines = LineTable(text.encode())
    indexes = [at for at in range(len(text) + 1) if text[at - 1 : at + 1] != "\r\n"]
    for index in choose.sample(indexes, 300):
        before = re.split("\r\n|\r|\n", text[:index])
        position, last = len(text[:index].encode()), before[-1]
        place = len(before), len(last) + 1
        assert lines.locate(position) == place
        assert lines.position_of(*place) == position
        assert lines.column_in(CODE_POINTS, *place) == len(last) + 1
        assert lines.column_in(BYTES, *place) == len(last.encode()) + 1
        assert lines.column_in(UTF16_UNITS, *place) == len(last.encode("utf-16")) // 2


def test_a_line_ends_before_its_break():
    lines = LineTable(b"a\r\n\nbc\rd")
    assert [lines.end_of(line) for line in range(1, 6)] == [1, 3, 6, 8, 8]
