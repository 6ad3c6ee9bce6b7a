"""Does a line fit?"""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.gates import style_of
from neaten.style.line.items import is_revealed
from neaten.style.line.lines import INSIDE, Line
from neaten.style.line.power_hugging import spaces_saved
from neaten.style.options import Options
from neaten.syntax import token_kinds as tk
from neaten.text.columns import NONE


@final
class Fitter:
    def __init__(self, options: Options) -> None:
        self.style: Final = style_of(options)
        self.limit: i64 = options.line_length
        self.indent_width: i64 = options.indent_width
        self.margin: i64 = 0  # how far a statement stands from where its depth says

    def indent(self, line: Line) -> i64:
        return line.depth * self.indent_width + self.margin

    def room(self, depth: i64) -> i64:
        return self.limit - depth * self.indent_width - self.margin

    def fits(self, line: Line) -> bool:
        """As Black measures a trial split: with spaces around every `**`."""
        return self.fits_within(line, self.limit, False)

    def fits_as_printed(self, line: Line) -> bool:
        return self.fits_within(line, self.limit, True)

    def fits_within(self, line: Line, limit: i64, hugs_powers: bool) -> bool:
        if line.has_own_lines():
            return False
        if line.items.multiline.has_any(line.start, line.stop):
            return self.multiline_fits(line, limit, hugs_powers)
        width = self.code_width(line, hugs_powers)
        return width <= limit and width + comments_width(line) <= limit

    def code_width(self, line: Line, hugs_powers: bool) -> i64:
        width = self.indent(line) + self.width(line, line.start, line.stop, hugs_powers)
        return width - line.items.space(line.start)

    def width(self, line: Line, start: i64, stop: i64, hugs_powers: bool) -> i64:
        """In terminal columns. Far past the limit, it may be a little off."""
        items = line.items
        width = items.offset(stop) - items.offset(start)
        if start <= line.added_comma < stop:
            width += 1
        if width > 2 * self.limit:
            return width
        if items.wide.count:
            width += items.wide.rank(stop) - items.wide.rank(start)
        if items.revealed.count:
            for item in range(start, stop):
                if is_revealed(items.kind(item)):
                    width += 1
        return width - spaces_saved(line, start, stop) if hugs_powers else width

    def multiline_fits(self, line: Line, limit: i64, hugs_powers: bool) -> bool:
        """The first and last lines must fit, and a triple-quoted string be alone.

        So it stays against the brackets of `dedent(…)`, but not of `call(…, other)`.
        """
        items = line.items
        low = items.multiline.rank(line.start)
        high = items.multiline.rank(line.stop)
        first = items.multiline.values[low]
        last = items.multiline.values[high - 1]
        opening = self.indent(line) - items.space(line.start) + items.space(first)
        opening += self.width(line, line.start, first, hugs_powers)
        closing = self.width(line, last + 1, line.stop, hugs_powers)
        closing += comments_width(line)
        if line.added_comma == last:
            closing += 1
        if opening + items.multiline_shapes[low].first_width > limit:
            return False
        if closing + items.multiline_shapes[high - 1].last_width > limit:
            return False
        string: i64 = NONE
        for index in range(low, high):
            shape = items.multiline_shapes[index]
            if shape.is_triple_quoted:
                if shape.stands_apart or string != NONE:
                    return False
                string = items.multiline.values[index]
        return string == NONE or not has_neighbours(line, string)

    def overflows_by_bracket_comment(self, line: Line, any_bracket: bool) -> bool:
        """Would the line fit but for comments after `[`, or any opening bracket?"""
        if self.code_width(line, False) > self.limit:
            return False
        for comment in range(line.first_comment, line.stop_comment):
            kind = line.items.kind(line.owner_of(comment))
            is_square = kind in (tk.LSQB, tk.INDEX_LSQB, tk.TYPE_LSQB)
            if not (tk.is_opener(kind) if any_bracket else is_square):
                return False
        return True


def comments_width(line: Line) -> i64:
    width: i64 = 0
    for comment in range(line.first_comment, line.stop_comment):
        width += 2 + line.items.comments[comment].width
    return width


def has_neighbours(line: Line, string: i64) -> bool:
    """Is there a comma in any bracket of this line that holds the string?"""
    items = line.items
    level: i64 = 1 if line.place == INSIDE else 0
    ends_element = level == 1 and not starts_mid_element(line)
    item = line.start
    while item < line.stop:
        kind = items.kind(item)
        if tk.is_opener(kind) and items.partner(item) < line.stop:
            if item < string < items.partner(item):
                level += 1
            else:
                item = items.partner(item)
        elif tk.is_closer(kind) and items.partner(item) >= line.start:
            level -= 1
        elif level == 1 and kind in (tk.COLON, tk.EQUAL):
            ends_element = item < string  # a value or a default is an element too
        elif level and tk.is_comma(kind) and kind != tk.INNER_COMMA:
            # The comma that ends the string's own element is no neighbour.
            return item < line.stop - 1 or not ends_element
        item += 1
    return False


def starts_mid_element(line: Line) -> bool:
    items = line.items
    before = items.kind(items.last_before_comments(0, line.start))
    return not (tk.is_comma(before) or tk.is_opener(before) or before == tk.COLON)
