"""One `str` for each identifier, so that a name is decoded and hashed only once."""

from typing import Final, final

from librt.strings import read_i64_le
from mypy_extensions import i64

from neaten.syntax.tokens import PADDING, packed_word
from neaten.text.columns import column
from neaten.text.searching import same_bytes

SCATTER: Final[i64] = 0x9E3779B1
LOW_HALF: Final[i64] = 0x7FFFFFFF


def hash_of(text: bytes, start: i64, end: i64) -> i64:
    """Eight bytes at a time. No step overflows, so both builds agree."""
    value = end - start
    while end - start > 8:
        value = mixed(value, read_i64_le(text, start))
        start += 8
    return mixed(value, packed_word(text, start, end))


def mixed(value: i64, word: i64) -> i64:
    value = ((value ^ word) & LOW_HALF) * SCATTER >> 16
    return ((value ^ (word >> 31)) & LOW_HALF) * SCATTER >> 24


@final
class Identifiers:
    """A hash table from bytes of the source to a number. It serves many files."""

    def __init__(self) -> None:
        self.slots = column(1024)  # each holds a number plus one, or zero
        self.spellings: list[bytes] = []
        self.names: list[str] = []

    def number(self, text: bytes, start: i64, end: i64) -> i64:
        """`text` must go on for eight bytes past `end`."""
        slots = self.slots
        mask: i64 = len(slots) - 1
        slot = hash_of(text, start, end) & mask
        while slots[slot]:
            number = slots[slot] - 1
            known = self.spellings[number]
            if len(known) == end - start and same_bytes(
                text, start, known, 0, end - start
            ):
                return number
            slot = (slot + 1) & mask
        return self.add(text[start:end], slot)

    def number_of(self, name: str) -> i64:
        spelling = name.encode()
        return self.number(spelling + PADDING, 0, len(spelling))

    def add(self, spelling: bytes, slot: i64) -> i64:
        name = spelling.decode()
        if len(name) != len(spelling):
            from unicodedata import normalize

            name = normalize("NFKC", name)  # as Python does
        self.spellings.append(spelling)
        self.names.append(name)
        self.slots[slot] = len(self.names)
        if len(self.names) * 2 > len(self.slots):
            self.grow()
        return len(self.names) - 1

    def grow(self) -> None:
        slots = self.slots = column(len(self.slots) * 4)
        mask: i64 = len(slots) - 1
        for number, spelling in enumerate(self.spellings):
            slot = hash_of(spelling + PADDING, 0, len(spelling)) & mask
            while slots[slot]:
                slot = (slot + 1) & mask
            slots[slot] = number + 1
