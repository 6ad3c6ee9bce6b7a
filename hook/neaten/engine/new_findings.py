"""Telling the findings that a change caused from those that were there before it."""

from functools import cached_property

from neaten.engine.checks import Checks
from neaten.lint.diagnostics import Diagnostics
from neaten.lint.linter import Linter
from neaten.syntax.parser import parse_into
from neaten.syntax.tree import Tree
from neaten.text.edits import Cause
from neaten.text.errors import SourceError
from neaten.text.line_matching import matching_lines
from neaten.text.positions import LineTable


class OldFindings:
    def __init__(self, linter: Linter, checks: Checks, text: bytes) -> None:
        self.linter = linter
        self.checks = checks
        self.text = text

    @cached_property
    def places(self) -> set[tuple[str, int, int]] | None:
        """Each finding's code, line and column. None if the text does not parse."""
        tree, options = Tree(), self.checks.lint
        assert options
        try:
            parse_into(tree, self.text)
        except SourceError:
            return None
        diagnostics = Diagnostics(tree, options.follows_flake8)
        self.linter.lint(diagnostics, options, self.checks.facts)
        lines = LineTable(self.text)
        causes = (problem.cause for problem in diagnostics.problems)
        return {(cause.code, *lines.locate(cause.start)) for cause in causes}

    def new_among(self, causes: list[Cause], text: bytes) -> set[Cause]:
        """Of built-in rules, on lines that both texts have."""
        causes = [cause for cause in causes if cause.alias]
        if not causes or self.places is None:
            return set()
        old_lines = matching_lines(text.splitlines(), self.text.splitlines())
        lines = LineTable(text)
        new = set()
        for cause in causes:
            line, column = lines.locate(cause.start)
            if (
                line in old_lines
                and (cause.code, old_lines[line], column) not in self.places
            ):
                new.add(cause)
        return new
