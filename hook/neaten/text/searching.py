"""Searching bytes eight at a time, with each eight read as one integer.

Only an integer's low 64 bits count here, since compiled code drops the others.
"""

from typing import Final

from librt.strings import read_i32_le, read_i64_le
from mypy_extensions import i64

from neaten.text.characters import BACKSLASH, CR, LF, LOWER_CASE_BIT, SPACE

EACH_BYTE: Final[i64] = 0x0101010101010101
LOW_BITS: Final[i64] = 0x7F * EACH_BYTE
TOP_BITS: Final[i64] = ~LOW_BITS


def leading_zero_bytes(word: i64) -> i64:
    """How many of the eight, from the first in the text, are zero."""
    below = (word - 1) & ~word
    return (((below >> 7) & EACH_BYTE) * EACH_BYTE >> 56) & 15


def first_below(word: i64, limit: i64) -> i64:
    """Sets the top bit of the first byte less than `limit`, and of none before it."""
    return (word - EACH_BYTE * limit) & ~word & TOP_BITS


def first_equal(word: i64, byte: i64) -> i64:
    return first_below(word ^ (EACH_BYTE * byte), 1)


def within(low_bits: i64, first: i64, last: i64) -> i64:
    """Sets the top bit of each byte from `first` to `last`. Other bits mean nothing."""
    return (low_bits + EACH_BYTE * (128 - first)) & ~(
        low_bits + EACH_BYTE * (127 - last)
    )


# These run to the first byte that stops them. The text must end in NUL padding.


def skip_spaces(text: bytes, position: i64) -> i64:
    while True:
        count = leading_zero_bytes(read_i64_le(text, position) ^ (EACH_BYTE * SPACE))
        position += count
        if count < 8:
            return position


def skip_ascii_name(text: bytes, position: i64) -> i64:
    while True:
        word = read_i64_le(text, position)
        low_bits = word & LOW_BITS
        named = (
            within(low_bits | (EACH_BYTE * LOWER_CASE_BIT), ord("a"), ord("z"))
            | within(low_bits, ord("0"), ord("9"))
            | within(low_bits, ord("_"), ord("_"))
        )
        count = leading_zero_bytes((~named | word) & TOP_BITS)
        position += count
        if count < 8:
            return position


def skip_text(text: bytes, position: i64, quote: i64) -> i64:
    """Go on to the next `quote`, backslash, line break, tab or NUL."""
    while True:
        word = read_i64_le(text, position)
        stops = first_equal(word, quote) | first_equal(word, BACKSLASH)
        stops |= first_below(word, LF + 1)
        if stops:
            return position + leading_zero_bytes(stops)
        position += 8


# These keep within a span. They cost less than a call to one of Python's methods.


def find_byte(text: bytes, wanted: i64, start: i64, end: i64) -> i64:
    """Returns `end` if the byte is absent."""
    while start + 8 <= end:
        found = first_equal(read_i64_le(text, start), wanted)
        if found:
            return start + leading_zero_bytes(found)
        start += 8
    while start < end and text[start] != wanted:
        start += 1
    return start


def find_line_break(text: bytes, start: i64) -> i64:
    """The next LF or CR, or else the end of the text."""
    end: i64 = len(text)
    while start + 8 <= end:
        word = read_i64_le(text, start)
        found = first_equal(word, LF) | first_equal(word, CR)
        if found:
            return start + leading_zero_bytes(found)
        start += 8
    while start < end and text[start] != LF and text[start] != CR:
        start += 1
    return start


def is_ascii(text: bytes, start: i64, end: i64) -> bool:
    while start + 8 <= end and not read_i64_le(text, start) & TOP_BITS:
        start += 8
    while start < end and text[start] < 128:
        start += 1
    return start == end


def same_bytes(left: bytes, at: i64, right: bytes, other: i64, size: i64) -> bool:
    """The last read overlaps the one before it, so that no bytes are left over."""
    if size >= 8:
        while size > 8:
            size -= 8
            if read_i64_le(left, at + size) != read_i64_le(right, other + size):
                return False
        return read_i64_le(left, at) == read_i64_le(right, other)
    if size >= 4:
        last = size - 4
        if read_i32_le(left, at + last) != read_i32_le(right, other + last):
            return False
        return read_i32_le(left, at) == read_i32_le(right, other)
    while size and left[at + size - 1] == right[other + size - 1]:
        size -= 1
    return size == 0


def has_word(text: bytes, word: bytes, start: i64, end: i64) -> bool:
    """`word` is in lower case, and the text in any."""
    size: i64 = len(word)
    first: i64 = word[0] | LOWER_CASE_BIT if size else 0
    for position in range(start, end - size + 1):
        if size and text[position] | LOWER_CASE_BIT != first:
            continue
        matched: i64 = 0
        while (
            matched < size
            and text[position + matched] | LOWER_CASE_BIT
            == word[matched] | LOWER_CASE_BIT
        ):
            matched += 1
        if matched == size:
            return True
    return False
