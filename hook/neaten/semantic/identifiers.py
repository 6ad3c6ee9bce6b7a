"""One `str` for each identifier, so that a name is decoded and hashed only once."""

from typing import Final, final

from librt.strings import read_i64_le
from mypy_extensions import i64

from neaten.syntax.tokens import packed_word
from neaten.text.columns import column
from neaten.text.searching import same_bytes

SCATTER: Final[i64] = 0x9E3779B1
LOW_HALF: Final[i64] = 0x7FFFFFFF


def key_of(text: bytes, start: i64, end: i64) -> i64:
    """A word of up to eight bytes is its own key. A longer one gets a negative hash.

    No step overflows, so both builds agree.
    """
    if end - start <= 8:
        return packed_word(text, start, end)
    value = end - start
    while end - start > 8:
        value = mixed(value, read_i64_le(text, start))
        start += 8
    return -1 - mixed(value, read_i64_le(text, end - 8))


def slot_of(key: i64) -> i64:
    return ((key ^ (key >> 29)) & LOW_HALF) * SCATTER >> 30


def mixed(value: i64, word: i64) -> i64:
    value = ((value ^ word) & LOW_HALF) * SCATTER >> 16
    return ((value ^ (word >> 31)) & LOW_HALF) * SCATTER >> 24


@final
class Identifiers:
    """A hash table from bytes of the source to a number. It serves many files."""

    def __init__(self) -> None:
        # Pairs: a key, and a number plus one. An empty slot has zero for its number.
        self.slots = column(2048)
        self.spellings: list[bytes] = []
        self.names: list[str] = []

    def number(self, text: bytes, start: i64, end: i64) -> i64:
        """`text` must go on for eight bytes past `end`."""
        slots = self.slots
        mask: i64 = len(slots) - 2
        key = key_of(text, start, end)
        slot = slot_of(key) & mask
        while number := slots[slot + 1]:
            if slots[slot] == key:
                if end - start <= 8 and key >= 0:
                    return number - 1
                known = self.spellings[number - 1]
                if len(known) == end - start and same_bytes(
                    text, start, known, 0, end - start
                ):
                    return number - 1
            slot = (slot + 2) & mask
        slots[slot] = key
        return self.add(text[start:end], slot)

    def add(self, spelling: bytes, slot: i64) -> i64:
        name = spelling.decode()
        if len(name) != len(spelling):
            from unicodedata import normalize

            name = normalize("NFKC", name)  # as Python does
        self.spellings.append(spelling)
        self.names.append(name)
        self.slots[slot + 1] = len(self.names)
        if len(self.names) * 4 > len(self.slots):
            self.grow()
        return len(self.names) - 1

    def grow(self) -> None:
        old = self.slots
        slots = self.slots = column(len(old) * 4)
        mask: i64 = len(slots) - 2
        for at in range(0, len(old), 2):
            if old[at + 1]:
                slot = slot_of(old[at]) & mask
                while slots[slot + 1]:
                    slot = (slot + 2) & mask
                slots[slot] = old[at]
                slots[slot + 1] = old[at + 1]
