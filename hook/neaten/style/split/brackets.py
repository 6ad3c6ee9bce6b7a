"""Choosing the bracket to split a line at, searching from its end."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.line.fitting import Fitter
from neaten.style.line.items import Items
from neaten.style.line.lines import Line, Split
from neaten.style.split.bracket_hugging import split_at
from neaten.style.split.dict_entries import encloses_entry
from neaten.style.split.optional_parentheses import (
    is_symmetric,
    is_worth_keeping,
    may_omit,
    prefers_omitting,
)
from neaten.syntax import token_kinds as tk
from neaten.syntax.tree import Tree
from neaten.text.columns import NONE


@final
class BracketSearch:
    """Black's right-hand split. Brackets that it passes over are called omitted.

    As in Black, optional parentheses that a trial reveals stay even if it loses.
    """

    def __init__(self, items: Items, fitter: Fitter, tree: Tree) -> None:
        self.items: Final = items
        self.fitter: Final = fitter
        self.style: Final = fitter.style
        self.tree: Final = tree

    def best_split(self, line: Line) -> Split | None:
        """The last bracket that leaves a head which fits; else just the last.

        Trailers are omitted only while they fit on the closing line:
            result = function(
                argument
            ).omitted[0]
        """
        items = self.items
        fitter = self.fitter
        plain: Split | None = None
        if not line.has_magic_comma():
            plain = self.try_split(line, line.stop, NONE)
            if plain is None or fitter.fits(plain.head):
                return plain
        # The last bracket at which a split left the head too long.
        refused: i64 = line.tried_closer if plain is None else plain.closer
        # The first split that fits, but whose head has a magic trailing comma. A split
        # at that comma's own bracket is better: `[1,][2](3)` need not open `(3)`.
        second_best: i64 = NONE
        search = items.new_search()
        length = fitter.indent(line) + (0 if line.added_comma == NONE else 1)
        passed_opener: i64 = NONE
        floor = first_movable(line)
        item = line.stop
        while item > floor:
            item -= 1
            length += items.length(item)
            if length > fitter.limit:
                break
            if not tk.is_closer(items.kind(item)):
                continue
            is_nested = passed_opener != NONE and item > passed_opener
            if not is_nested and not tk.is_opener(items.kind(item - 1)):
                if passed_opener != NONE and self.head_may_fit(line, search):
                    split = self.try_split(line, line.stop, search)
                    if split is None:
                        return None
                    if self.has_short_head(split):
                        if not (
                            self.style.keeps_trailers_after_magic_comma
                            and split.head.has_magic_comma()
                        ):
                            return split
                        if second_best == NONE:
                            second_best = split.closer
                    refused = split.closer
                is_optional = items.kind(item) == tk.OPTIONAL_RPAR
                if is_optional and not self.must_explode(item, NONE):
                    continue
                passed_opener = items.partner(item)
            if self.must_explode(item, refused):
                break
            items.omitted_in[item] = search
        if second_best != NONE:
            return split_at(line, second_best, fitter)
        return plain if plain is not None else self.try_split(line, line.stop, NONE)

    def has_short_head(self, split: Split) -> bool:
        return self.fitter.fits(split.head) or self.fitter.overflows_by_bracket_comment(
            split.head, self.style.keeps_trailers_after_commented_bracket
        )

    def must_explode(self, closer: i64, refused: i64) -> bool:
        """Does a trailing comma forbid leaving this bracket on the closing line?

        If splitting here overflowed, only commas in a nested bracket do:
            ).split(gap,)[0]       stays
            ).cut(f(a, b),)[0]     is exploded
        """
        kind = self.items.kind(closer)
        before = self.items.kind(closer - 1)
        if not tk.is_comma(before):
            return False
        if kind == tk.RSQB or kind == tk.RBRACE:
            return True
        if closer == refused:
            return self.holds_sequence(closer)
        return before != tk.LONE_COMMA

    def holds_sequence(self, closer: i64) -> bool:
        """One level further in, is there a comma in a call, or are there two?"""
        items = self.items
        commas: i64 = 0
        item = items.partner(closer) + 1
        while item < closer:
            inner = item + 1
            while inner < items.after(item):
                if tk.is_comma(items.kind(inner)):
                    commas += 2 if items.kind(item) == tk.CALL_LPAR else 1
                inner = items.after(inner)
            item = inner
        return commas > 1

    def head_may_fit(self, line: Line, search: i64) -> bool:
        """A quick test that saves building a split whose head is plainly too long."""
        items = self.items
        closer = self.last_closer(line, line.stop, search)
        if closer == NONE or items.kind(closer) == tk.OPTIONAL_RPAR:
            return True
        length = items.offset(items.partner(closer)) - items.offset(line.start)
        return (
            self.fitter.indent(line) + length - items.space(line.start)
            <= self.fitter.limit
        )

    def last_closer(self, line: Line, stop: i64, search: i64) -> i64:
        """The last bracket before `stop` that holds something, and is not omitted."""
        items = self.items
        item = stop - 1
        while item > line.start:
            if tk.is_closer(items.kind(item)) and items.omitted_in[item] != search:
                opener = items.partner(item)
                if opener < item - 1:
                    return item if opener >= line.start else NONE
            item -= 1
        return NONE

    def last_split(self, line: Line, stop: i64, search: i64) -> Split | None:
        closer = self.last_closer(line, stop, search)
        return None if closer == NONE else split_at(line, closer, self.fitter)

    def try_split(self, line: Line, stop: i64, search: i64) -> Split | None:
        split = self.last_split(line, stop, search)
        return None if split is None else self.settle(line, split, search)

    def settle(self, line: Line, split: Split, search: i64) -> Split | None:
        """Where the split is at optional parentheses, see if it can do without."""
        if self.items.kind(split.closer) != tk.OPTIONAL_RPAR:
            return split
        fitter = self.fitter
        if not line.keeps_optional and not line.is_import() and may_omit(split, fitter):
            is_entry = self.style.wraps_dict_values and encloses_entry(split, self.tree)
            other = self.last_split(line, split.closer, search)
            may_give_up = True
            if other is not None:
                if prefers_omitting(
                    split, other, is_entry, fitter, self.tree.tokens.text
                ):
                    other = self.settle(line, other, search)
                    if other is not None:
                        return other
                else:
                    may_give_up = self.style.omits_parentheses_around_unbreakable
            if may_give_up and not is_worth_keeping(line, split, is_entry, fitter):
                return None
        split.body.must_split = is_symmetric(split.body, fitter)
        self.items.reveal(split.closer)
        return split


def first_movable(line: Line) -> i64:
    """Where omitted trailers may start: after every comment and multi-line string."""
    items = line.items
    last = max(
        items.own_lines.last_below(line.stop), items.multiline.last_below(line.stop)
    )
    if line.has_comments():
        last = max(last, line.owner_of(line.stop_comment - 1))
    return max(last + 1, line.start + 1)
