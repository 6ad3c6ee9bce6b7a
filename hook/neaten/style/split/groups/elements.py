"""What a document is made of: text, chances to break, and frames around them.

A frame is flat or expanded, and the breaks directly inside it are taken only when
it is expanded. A group is a frame that decides this for itself, by whether it fits.
With frames in angle brackets and `|` for a break, a call is `f(<| <a,| b> |>)`: its
arguments can move to a line of their own, and only then to one line each.
"""

from typing import Final

from mypy_extensions import i64

# The kinds of element, and what each holds as its `low` and `high`.
TEXT: Final[i64] = 0  # a span of the source
OPEN: Final[i64] = 1  # the frame that it depends on; the token after its `(`, or 0
CLOSE: Final[i64] = 2  # its frame; the one around that
BREAK: Final[i64] = 3  # another frame that has to be expanded too
LAST_COMMA: Final[i64] = 4  # printed in an expanded frame; its position, or 0
ADDED: Final[i64] = 5  # a character that the source lacks
HARD_BREAK: Final[i64] = 6
WHEN: Final[i64] = 7  # a frame; where to go on if that is not in the wanted state
COMMENT: Final[i64] = 8  # its index; the spaces before it. It is printed right here
LATE_COMMENT: Final[i64] = 9  # its index; 1 for a line of its own. It waits for a break
AFTER_COMMENT: Final[i64] = 10  # a break, if a late comment is waiting

# A text's detail packs these flags, its width, and the width of its last line.
SPACED: Final[i64] = 1  # a space precedes it, unless it starts a line
EDITED: Final[i64] = 2
MULTILINE: Final[i64] = 4

# A frame's detail is these flags, with SPACED for its `(`, under the reason to split.
GROUP: Final[i64] = 2
FORCED: Final[i64] = 4  # it holds a comment, a magic trailing comma or a line break
INDENTS: Final[i64] = 8  # expanded, its content is indented between two breaks
ENCLOSES: Final[i64] = 16  # expanded, it is in parentheses
FREEZES: Final[i64] = 32  # nothing in it is ever expanded
# While the frame that it depends on is flat, it is measured as if it were expanded.
# So `x = a + [b, c]` gets no optional parentheses as long as `x = a + [` fits.
YIELDING: Final[i64] = 64
DEPENDENT: Final[i64] = 128  # it is a group only if the frame it depends on is expanded
BEST_FIT: Final[i64] = 256  # it is expanded only if that makes every line fit
CHOICE: Final[i64] = 512  # it takes the first of several variants that fits
CHOICE_OF_LINES: Final[i64] = 1024  # judging each variant by all of its lines
TARGET: Final[i64] = 2048  # the variant of the frame that it depends on decides
VALUE: Final[i64] = 4096  # likewise
HANGS: Final[i64] = 8192  # it indents, but has no break at its end
REASON_SHIFT: Final[i64] = 16
BRACKETS: Final[i64] = GROUP | INDENTS
OPTIONAL_PARENTHESES: Final[i64] = GROUP | INDENTS | ENCLOSES
BEST_FIT_PARENTHESES: Final[i64] = BEST_FIT | INDENTS | ENCLOSES

# A variant of a choice is some of these. UNSPLIT keeps every variant above zero.
UNSPLIT: Final[i64] = 1
SPLIT_TARGET: Final[i64] = 2
SPLIT_VALUE: Final[i64] = 4
ENCLOSE_VALUE: Final[i64] = 8
AS_WRITTEN: Final[i64] = 16  # strings are not joined, and their fields may split
VARIANT_BITS: Final[i64] = 5
VARIANT: Final[i64] = (1 << VARIANT_BITS) - 1

# A frame's state, while it is measured or printed: its variant, these, and its indent.
EXPANDED: Final[i64] = 32
FROZEN: Final[i64] = 64
ALL_LINES: Final[i64] = 128  # measuring goes on past its breaks
OVERFLOWS: Final[i64] = 256  # and takes text of any width
INDENTED: Final[i64] = 512
ENCLOSED: Final[i64] = 1024
INDENT_SHIFT: Final[i64] = 11
INHERITED: Final[i64] = ~(VARIANT | INDENTED | ENCLOSED)

ROOT: Final[i64] = 0  # the statement's own frame, which is always expanded


def last_variant(variants: i64) -> i64:
    while variants > VARIANT:
        variants >>= VARIANT_BITS
    return variants


def in_order(variants: list[int]) -> i64:
    """The variants of a choice as one integer."""
    packed: i64 = 0
    for variant in reversed(variants):
        packed = packed << VARIANT_BITS | variant
    return packed
