"""The word-wise searches must agree with plain ones, compiled or not."""

import random
import re

from neaten.text import searching

ALPHABET = b'  aazAZ09__"\\\n\r\t\0/:@[`{\x7f\x80\xa0\xc1\xdf\xff!'


def test_each_search_agrees_with_a_regular_expression():
    chance = random.Random(9)
    for _ in range(3000):
        runs = (
            bytes([chance.choice(ALPHABET)]) * chance.choice([1, 1, 3, 9])
            for _ in range(6)
        )
        text = b"".join(runs)
        start = chance.randrange(len(text))
        padded = text + bytes(16)

        def stop(pattern, text=text, start=start):
            return re.compile(pattern).match(text, start).end()

        assert searching.skip_spaces(padded, start) == stop(rb" *")
        assert searching.skip_ascii_name(padded, start) == stop(rb"\w*")
        assert searching.skip_text(padded, start, ord('"')) == stop(rb'[^"\\\0-\n]*')
        assert searching.find_byte(text, ord(":"), start, len(text)) == stop(rb"[^:]*")
        assert searching.find_line_break(text, start) == stop(rb"[^\r\n]*")
        assert searching.is_ascii(text, start, len(text)) == text[start:].isascii()


def test_a_difference_is_seen_in_any_place():
    for size in range(20):
        text = b"x" * size
        assert searching.same_bytes(b"-" + text, 1, text, 0, size)
        for place in range(size):
            other = text[:place] + b"y" + text[place + 1 :]
            assert not searching.same_bytes(b"-" + text, 1, other, 0, size)
