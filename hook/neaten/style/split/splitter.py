"""Splitting a logical line until its parts fit, or nothing more can be done."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from neaten.style.line.fitting import Fitter
from neaten.style.line.items import Items, needs_own_line
from neaten.style.line.lines import (
    FOR_COMMENT,
    FOR_NEWLINE,
    INSIDE,
    TAIL,
    TOO_LONG,
    Line,
    LineStack,
    Split,
)
from neaten.style.line.spacing import COMMA_PRIORITY
from neaten.style.options import Options
from neaten.style.split.brackets import BracketSearch
from neaten.style.split.definitions import (
    is_lone_parameter,
    split_definition,
    splits_at_return_type,
)
from neaten.style.split.delimiters import (
    split_around_comments,
    split_inside,
    takes_last_comma,
)
from neaten.style.split.type_comments import (
    has_commented_string_parts,
    is_pinned_by_type_ignore,
    would_misplace_type_comment,
)
from neaten.syntax import token_kinds as tk
from neaten.syntax.tree import Tree
from neaten.text.columns import NONE


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Trial:
    """A split that may have omitted optional parentheses, judged once it is done."""

    def __init__(self, line: Line, waiting: i64, first_line: i64, retries: i64) -> None:
        self.line = line
        self.waiting = waiting  # it is complete when only so many lines wait
        self.first_line = first_line  # where its result starts among the finished lines
        self.retries = retries  # the count at its start: a retry inside it settles it
        self.first_result: list[Line] = []  # set aside while the retry runs
        self.revealed: i64 = 0  # how many parentheses were revealed before the retry


@final
class Splitter:
    """Works from a stack, so that no chain of calls is too long for it."""

    def __init__(
        self,
        items: Items,
        fitter: Fitter,
        tree: Tree,
        version: i64,
        options: Options,
    ) -> None:
        self.items: Final = items
        self.fitter: Final = fitter
        self.style: Final = fitter.style
        self.source: Final = tree.tokens.text
        self.version = version
        self.one_per_line = options.one_per_line
        self.search: Final = BracketSearch(items, fitter, tree)
        self.waiting: Final = LineStack()
        self.finished: Final = LineStack()
        self.trials: list[Trial] = []
        self.retries: i64 = 0

    def stays_whole(self, line: Line) -> bool:
        if line.must_split or line.has_magic_comma():
            return False
        fits = self.fitter.fits_as_printed(line)
        if line.has_comments():
            fits = (
                (fits or is_pinned_by_type_ignore(line, self.source))
                and not would_misplace_type_comment(line)
                and not has_commented_string_parts(line)
                and not line.has_own_lines()
            )
        if fits and self.items.after_newlines.count:
            return not shows_newline(line)
        return fits

    def split(self, line: Line) -> LineStack:
        """The lines to print for one that cannot stay whole."""
        self.finished.count = 0
        self.divide(line)
        while self.waiting.count:
            line = self.waiting.pop()
            if line.start == line.stop or self.stays_whole(line):
                self.finished.push(line)
            else:
                self.divide(line)
            while self.trials and self.trials[-1].waiting == self.waiting.count:
                self.judge(self.trials.pop())
        return self.finished

    def divide(self, line: Line) -> None:
        if self.items.own_lines.count and not line.has_own_lines():
            self.settle_comments(line)
        split: Split | None = None
        if line.stop == line.start + 1 or self.is_whole_import(line):
            pass
        elif line.is_def() and not splits_at_return_type(line, self.fitter):
            split = split_definition(line, self.style)
        else:
            if line.place == INSIDE:
                pieces = split_inside(line, self.search, self.version)
                if len(pieces) > 1:
                    pieces.reverse()
                    self.waiting.push_all(pieces)
                    return
            split = self.search.best_split(line)
            if split is not None and self.may_retry(line):
                trial = Trial(
                    line, self.waiting.count, self.finished.count, self.retries
                )
                self.trials.append(trial)
        if split is not None:
            self.accept(line, split)
        elif line.has_own_lines():
            self.finished.push_all(split_around_comments(line, self.source))
        else:
            self.finished.push(line)

    def is_whole_import(self, line: Line) -> bool:
        """`from module import name` stays on one line, however long."""
        return (
            self.style.keeps_single_imports_whole
            and line.is_import()
            and not line.has_comments()
            and not line.has_own_lines()
            and not self.items.count_of(tk.COMMA, tk.TRAILING_COMMA, 0, line.stop)
        )

    def settle_comments(self, line: Line) -> None:
        """In `x = (1)  # c`, hand the comment from the optional `)` to the `1`.

        Gathering could not, while an own-line comment shared the line.
        """
        items = self.items
        owners = items.comment_owners.values
        for index in range(line.first_comment, line.stop_comment):
            owner = owners[index]
            if owner > line.start and (index == 0 or owners[index - 1] < owner):
                owners[index] = items.natural_owner(owner, items.comments[index])

    def accept(self, line: Line, split: Split) -> None:
        """Queue the head, the body and the tail, each to be split further if needed."""
        body = split.body
        opening = self.items.kind(body.start - 1)
        if self.adds_comma(line, split):
            last = self.items.last_before_comments(body.start, body.stop)
            if (
                last != NONE
                and not tk.is_comma(self.items.kind(last))
                and not needs_own_line(self.items.kind(last))
            ):
                body.added_comma = last
                body.forget_priority()
        # Collections and imports go one per line; arguments first try one line.
        is_trailer = opening in (tk.CALL_LPAR, tk.INDEX_LSQB, tk.TYPE_LSQB)
        has_magic_comma = self.items.honours_magic_commas and tk.is_comma(
            body.last_kind()
        )
        if has_magic_comma or not is_trailer or self.one_per_line:
            body.must_split = body.must_split or body.priority() == COMMA_PRIORITY
        body.reason = split.tail.reason = self.reason(line, split)
        self.waiting.push(split.tail)
        self.waiting.push(body)
        self.waiting.push(split.head)

    def adds_comma(self, line: Line, split: Split) -> bool:
        if line.is_import() or (line.is_def() and is_lone_parameter(line, split)):
            return True
        return (
            self.one_per_line
            and self.items.kind(split.body.start - 1)
            in (tk.CALL_LPAR, tk.LSQB, tk.LBRACE, tk.TYPE_LSQB)
            and split.body.priority() < COMMA_PRIORITY
            and takes_last_comma(split.body, self.version)
        )

    def reason(self, line: Line, split: Split) -> i64:
        """Why the split is made: a reason from lines.py, or a magic trailing comma."""
        magic_commas = self.items.magic_commas
        exploded = magic_commas.last_below(split.closer + 1)
        if exploded > split.opener:
            return exploded - 1
        if (
            self.fitter.code_width(line, True) > self.fitter.limit
            and not line.has_own_lines()
        ):
            return TOO_LONG
        if line.has_magic_comma():
            return magic_commas.last_below(line.stop) - 1
        if self.items.after_newlines.has_any(line.start, line.stop):
            return FOR_NEWLINE
        is_for_comment = line.has_own_lines() or (
            line.has_comments() and self.fitter.fits_as_printed(line)
        )
        return FOR_COMMENT if is_for_comment else TOO_LONG

    # If omitting optional parentheses left the first line too long, the line is split
    # again with them. That result is taken only if all of its lines fit.
    #     name = a.long.chain(           name = (
    #         argument             →         a.long.chain(argument)

    def may_retry(self, line: Line) -> bool:
        items = self.items
        closer = items.optional.last_below(line.stop)
        return (
            closer > line.start
            and not line.keeps_optional
            and line.place != TAIL
            and line.added_comma == NONE
        )

    def judge(self, trial: Trial) -> None:
        if trial.first_result:
            self.judge_retry(trial)
        elif trial.retries == self.retries:
            if self.needs_retry(trial.line, self.finished.at(trial.first_line)):
                self.retry(trial)

    def retry(self, trial: Trial) -> None:
        line = trial.line
        self.retries += 1
        trial.revealed = self.items.revealed.count
        line.keeps_optional = True
        split = self.search.best_split(line)
        if split is not None:
            trial.first_result = self.finished.since(trial.first_line)
            self.finished.count = trial.first_line
            self.trials.append(trial)
            self.accept(line, split)

    def judge_retry(self, trial: Trial) -> None:
        """Unless all its lines fit, the first result comes back."""
        lines = self.finished.since(trial.first_line)
        if not all([self.passes_retry(line) for line in lines]):
            self.finished.count = trial.first_line
            self.finished.push_all(trial.first_result)
            self.items.conceal_since(trial.revealed)

    def passes_retry(self, line: Line) -> bool:
        is_comment = line.stop <= line.start + 1 and line.has_own_lines()
        return self.fitter.fits_as_printed(line) or (
            is_comment and self.style.wraps_commented_expressions
        )

    def needs_retry(self, line: Line, first: Line) -> bool:
        items = self.items
        fitter = self.fitter
        if fitter.fits_as_printed(first) or fitter.overflows_by_bracket_comment(
            first, False
        ):
            return False
        return (
            self.left_optional_unused(line)
            and not items.has_triple_quoted(line.start, line.stop)
            and (
                self.style.wraps_commented_expressions
                or not items.has_comment_line(line.start, line.stop)
            )
            and not would_misplace_type_comment(first)
            and not is_pinned_by_type_ignore(first, self.source)
        )

    def left_optional_unused(self, line: Line) -> bool:
        """Had the line optional parentheses, and are its outermost still unused?"""
        items = self.items
        used = {
            items.revealed.values[index]
            for index in range(line.revealed_before, items.revealed.count)
        }
        item = line.start
        while item < line.stop:
            following = items.after(item)
            if following > line.stop:
                following = item + 1
            elif following - 1 in used:
                return False
            item = following
        optional = items.optional
        for index in range(optional.rank(line.start), optional.rank(line.stop)):
            closer = optional.values[index]
            if items.kind(closer) == tk.OPTIONAL_RPAR or closer in used:
                return True
        return False


def shows_newline(line: Line) -> bool:
    r"""Has it strings like `"one\n" "two"`, other than in optional parentheses?"""
    items = line.items
    level: i64 = 0
    openers: list[int] = []
    for item in range(line.start, line.stop):
        kind = items.kind(item)
        if tk.is_opener(kind):
            level += 1
            openers.append(kind)
        elif tk.is_closer(kind):
            level -= 1
            del openers[-1:]
        elif item > line.start and items.after_newlines.has_any(item, item + 1):
            if not level or (openers and openers[-1] != tk.OPTIONAL_LPAR):
                return True
    return False
