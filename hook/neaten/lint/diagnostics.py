"""What the rules report about one text, less what its comments silence."""

from typing import Final, final

from mypy_extensions import i64

from neaten.codes import MATCH
from neaten.lint.options import ALWAYS, BY_HAND
from neaten.lint.suppression import Suppressions
from neaten.syntax.tree import Tree
from neaten.text.columns import NONE
from neaten.text.edits import Cause, Edit
from neaten.text.positions import start_of_line

Replacement = tuple[int, int, bytes]  # a start, an end, and the text between them


@final
class Fix:
    """Replacements that are made together or not at all. `+` joins two fixes.

    Two fixes conflict if their replacements overlap, unless those are the same. So one
    that leaves some text as it is keeps other fixes from changing that text.
    """

    def __init__(
        self, replacements: list[Replacement], level: int | None = None
    ) -> None:
        self.replacements = replacements
        self.level = level  # None: that of its rule
        self.drops_comments = False  # on purpose; else such a fix is not made
        # Of a fix that deletes a statement: its block, and how many statements that
        # has. Fixes that would together leave the block empty conflict.
        self.block: tuple[int, int] | None = None

    def __add__(self, other: "Fix") -> "Fix":
        levels = [level for level in (self.level, other.level) if level is not None]
        both = Fix(
            self.replacements + other.replacements, max(levels) if levels else None
        )
        both.drops_comments = self.drops_comments or other.drops_comments
        both.block = self.block or other.block
        return both


@final
class Problem:
    """A finding, and its fix. `cause.fix_level` says what it takes to apply that."""

    def __init__(self, cause: Cause, fix: Fix | None) -> None:
        self.cause: Final = cause
        self.fix = fix
        self.spans_lines = False
        self.noqa_at: i64 = NONE


@final
class Diagnostics:
    def __init__(self, tree: Tree, follows_flake8: bool = False) -> None:
        self.tree: Final = tree
        self.follows_flake8: Final = follows_flake8
        self.problems: list[Problem] = []
        self.silenced: list[tuple[str, int, int]] = []  # a code, and its line's span
        self.known_suppressions: Suppressions | None = None

    @property
    def suppressions(self) -> Suppressions:
        """Comments are read only once there is something to silence."""
        if self.known_suppressions is None:
            self.known_suppressions = Suppressions(self.tree, self.follows_flake8)
        return self.known_suppressions

    def add(self, problem: Problem) -> None:
        cause = problem.cause
        is_asked_for = cause.code == MATCH  # a search must miss nothing
        if not is_asked_for and self.suppressions.silences(cause, problem.noqa_at):
            start = start_of_line(self.tree.tokens.text, cause.start)
            self.silenced.append(
                (cause.code, start, self.suppressions.line_end(cause.start))
            )
            return
        if problem.fix is not None and self.loses_comment(problem.fix):
            problem.fix = None
        if problem.fix is None or cause.fix_level == BY_HAND:
            problem.fix = None
            cause.fix_level = BY_HAND
        self.problems.append(problem)

    def report(self, cause: Cause, edits: list[Edit]) -> None:
        """For rules that the user asked for by name: their fixes always apply."""
        fix = Fix([(edit.start, edit.end, edit.text) for edit in edits])
        fix.drops_comments = True  # they have looked
        cause.fix_level = ALWAYS
        self.add(Problem(cause, fix if edits else None))

    def loses_comment(self, fix: Fix) -> bool:
        if fix.drops_comments:
            return False
        tokens = self.tree.tokens
        lost: dict[bytes, int] = {}
        for start, end, _ in fix.replacements:
            starts = tokens.comment_start
            for comment in range(starts.rank(start), starts.rank(end)):
                text = tokens.comment_text(comment).rstrip()
                lost[text] = lost.get(text, 0) + 1
        if not lost:
            return False
        written = b"\n".join([replacement[2] for replacement in fix.replacements])
        return any(written.count(text) < count for text, count in lost.items())
