"""Which characters look like ASCII ones. Only a file that is not ASCII needs this."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby

# Code points in hexadecimal: an ASCII one with a colon, then those that look like it.
CONFUSABLES = """
    20: a0 1680 2000 2001 2002 2003 2004 2005 2006 2007 2008 2009 200a 2028 2029 202f
    205f 21: 1c3 2d51 26: a778 28: 2768 2772 3014 fd3e 29: 2769 2773 3015 fd3f 2a: 66d
    204e 2217 1031f 2b: 16ed 2795 1029b 2c: b8 60d 66b 201a a4f9 2d: 2d7 6d4 2010 2011
    2012 2013 2043 2212 2796 2cba fe58 2e: 660 6f0 701 702 2024 a4f8 a60e 10a50 1d16d
    2f: 1735 2041 2044 2215 2571 27cb 29f8 2cc6 2f03 3033 30ce 31d3 4e3f 1d23a 32: 1a7
    3e8 14bf a644 a6ef a75a 1fbf2 33: 1b7 21c 417 4e0 2ccc a76a a7ab 118ca 16f3b 1d206
    1fbf3 34: 13ce 118af 1fbf4 35: 1bc 118bb 1fbf5 36: 431 13ee 2cd2 118d5 1fbf6 37:
    104d2 118c6 1d212 1fbf7 38: 222 223 9ea a6a b03 1031a 1e8cb 1fbf8 39: 9ed a67 b68
    d6d 2cca a76e 118ac 118cc 118d6 1fbf9 3a: 2d0 2f8 589 5c3 703 704 903 a83 16ec 1803
    1809 205a 2236 a4fd a789 fe30 3b: 37e 3c: 2c2 1438 16b2 2039 276e 1d236 3d: 1400
    2e40 30a0 a4ff 3e: 2c3 1433 203a 276f 16f3f 1d237 3f: 241 294 97d 13ae a6eb 41: 391
    410 13aa 15c5 a4ee 102a0 16f40 42: 392 412 13f4 15f7 212c a4d0 a7b4 10282 102a1
    10301 43: 3f9 421 13df 2102 212d 216d 2ca4 a4da 102a2 10302 10415 1051c 118e9 118f2
    1f74c 44: 13a0 15de 15ea 2145 216e a4d3 45: 395 415 13ac 2130 22ff 2d39 a4f0 10286
    118a6 118ae 46: 3dc 15b4 2131 a4dd a798 10287 102a5 10525 118a2 118c2 1d213 47: 50c
    13c0 13f3 a4d6 48: 397 41d 13bb 157c 210b 210c 210d 2c8e a4e7 102cf 49: 1c0 399 406
    4c0 6f1 16c1 2110 2111 2160 217c 2223 23fd 2c92 2d4f a4f2 ffe8 16f28 1fbf1 4a: 37f
    408 13ab 148d a4d9 a7b2 4b: 39a 41a 13e6 16d5 212a 2c94 a4d7 10518 4c: 13de 14aa
    2112 216c 2cd0 a4e1 1041b 10526 118a3 118b2 16f16 1d22a 4d: 39c 3fa 41c 13b7 15f0
    16d6 2133 216f 2c98 a4df 102b0 10311 4e: 39d 2115 2c9a a4e0 10513 4f: 39f 41e 555
    7c0 9e6 b20 b66 12d0 2c9e 2d54 3007 a4f3 10292 102ab 10404 104c2 10516 114d0 118b5
    118e0 1fbf0 50: 3a1 420 13e2 146d 2119 2ca2 a4d1 10295 51: 211a 2d55 52: 1a6 13a1
    13d2 1587 211b 211c 211d a4e3 104b4 16f35 1d216 53: 405 54f 13d5 13da a4e2 10296
    10420 16f3a 54: 3a4 422 13a2 22a4 27d9 2ca6 a4d4 10297 102b1 10315 118bc 16f0a 1f768
    55: 54d 1200 144c 222a 22c3 a4f4 104ce 118b8 16f42 56: 474 667 6f7 13d9 142f 2164
    2d38 a4e6 a6df 1051d 118a0 16f08 1d20d 57: 51c 13b3 13d4 a4ea 118e6 118ef 58: 3a7
    425 166d 16b7 2169 2573 2cac 2d5d a4eb a7b3 10290 102b4 10317 10322 10527 118ec 59:
    3a5 3d2 423 4ae 13a9 13bd 2ca8 a4ec 102b2 118a4 16f43 5a: 396 13c3 2124 2128 a4dc
    102f5 118a9 118e5 5c: 2216 27cd 29f5 29f9 2f02 31d4 4e36 fe68 1d20f 1d23b 5e: 2c4
    2c6 5f: 7fa fe4d fe4e fe4f 60: b4 2b9 2bb 2bc 2bd 2be 2c8 2ca 2cb 2f4 374 384 55a
    55d 5d9 5f3 7f4 7f5 144a 16cc 1fbd 1fbf 1fef 1ffd 1ffe 2018 2019 201b 2032 2035 a78c
    16f51 16f52 61: 251 3b1 430 237a 62: 184 42c 13cf 1472 15af 63: 3f2 441 1d04 217d
    2ca5 abaf 1043d 64: 501 13e7 146f 2146 217e a4d2 65: 435 4bd 212e 212f 2147 ab32 66:
    17f 584 1e9d a799 ab35 67: 18d 261 581 1d83 210a 68: 4bb 570 13c2 210e 69: 131 269
    26a 2db 37a 3b9 456 4cf 13a5 1fbe 2139 2148 2170 2373 a647 ab75 118c3 6a: 3f3 458
    2149 6c: 5c0 5d5 5df 627 661 7ca 2113 fe8d fe8e 10320 1e8c7 1ee00 1ee80 6e: 578 57c
    6f: 3bf 3c3 43e 585 5e1 647 665 6be 6c1 6d5 6f5 966 a66 ae6 be6 c02 c66 c82 ce6 d02
    d20 d66 d82 e50 ed0 101d 1040 10ff 1d0f 1d11 2134 2c9f ab3d fba6 fba7 fba8 fba9 fbaa
    fbab fbac fbad fee9 feea feeb feec 1042c 104ea 118c8 118d7 1ee24 1ee64 1ee84 70: 3c1
    3f1 440 2374 2ca3 71: 51b 563 566 72: 433 1d26 2c85 ab47 ab48 ab81 73: 1bd 455 a731
    abaa 10448 118c1 75: 28b 3c5 57d 1d1c a79f ab4e ab52 104f6 118d8 76: 3bd 475 5d8
    1d20 2174 2228 22c1 aba9 11706 118c0 77: 26f 461 51d 561 1d21 ab83 1170a 1170e 1170f
    78: d7 445 1541 157d 166e 2179 292b 292c 2a2f 79: 263 28f 3b3 443 4af 10e7 1d8c 1eff
    213d ab5a 118dc 7a: 1d22 ab93 118c4 7b: 2774 1d114 7c: 1028a 10309 7d: 2775 7e: 2dc
    1fc0 2053 223c
    """
LAST_ACCENT = "\u036f"  # later marks, such as Arabic's vowels, are part of their words
# Unicode's normal form tells what these stand for.
FULL_WIDTH = range(0xFF01, 0xFF5F)
MATHEMATICAL = range(0x1D400, 0x1D800)


@cache
def _twins() -> dict[str, str]:
    twins, twin = {}, ""
    for word in CONFUSABLES.split():
        character = chr(int(word.rstrip(":"), 16))
        if word.endswith(":"):
            twin = character
        else:
            twins[character] = twin
    return twins


@cache
def ascii_twin(character: str) -> str:
    """The ASCII character that another is taken for, or ``."""
    if ord(character) in FULL_WIDTH or ord(character) in MATHEMATICAL:
        character = unicodedata.normalize("NFKC", character)
        if character.isascii():
            return character
    return _twins().get(character, "")


@cache
def _is_in_word(character: str) -> bool:
    """Vowel signs, as of Hindi, are; accents are not."""
    is_mark = unicodedata.category(character).startswith("M")
    return character.isalnum() or (is_mark and character > LAST_ACCENT)


def misleading_in(text: str, follows_ascii: bool) -> Iterator[tuple[int, str]]:
    """Each look-alike, after its offset in bytes; none in a word of another script."""
    offset = 0
    for is_word, group in groupby(text, _is_in_word):
        characters = list(group)
        misleads = (
            not is_word
            or (follows_ascii and not offset)
            or any(map(str.isascii, characters))
            or all(map(ascii_twin, characters))
        )
        for character in characters:
            if misleads and ascii_twin(character):
                yield offset, character
            offset += len(character.encode())
