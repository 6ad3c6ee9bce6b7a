"""A span of source that is kept as it is, for a directive or for line ranges."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.spelling.comments import FMT_OFF, FMT_SKIP

OUT_OF_RANGE: Final[i64] = 0  # the reason for a span that no directive made


@final
class VerbatimSpan:
    """Tokens `first` to `last` and the bytes from `start` up to `end`.

    The bytes may take in comments on both sides. A span of comments alone has no
    tokens: `first` is the token after it, and `last` the one before.
    """

    def __init__(
        self, first: i64, last: i64, start: i64, end: i64, reason: i64
    ) -> None:
        self.first = first
        self.last = last
        self.start = start
        self.end = end
        self.reason = reason
        self.inner_regions: list[int] = []  # where a `# fmt: off` stands in it


def add_span(spans: list[VerbatimSpan], span: VerbatimSpan) -> None:
    """Spans come in order of their ends. One that overlaps others absorbs them."""
    while spans and spans[-1].end > span.start:
        earlier = spans.pop()
        if earlier.start < span.start:
            span.first = earlier.first
            span.start = earlier.start
            span.reason = earlier.reason
        elif span.reason == FMT_SKIP and earlier.reason == FMT_OFF:
            span.inner_regions.insert(0, earlier.start)
        if earlier.end > span.end:
            span.last = max(span.last, earlier.last)
            span.end = earlier.end
    spans.append(span)
