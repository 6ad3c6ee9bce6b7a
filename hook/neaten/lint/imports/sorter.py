"""Sorting a file's imports.

A block is in order if sorting it gives its own text. That is cheap, because the same
statements recur from file to file: each is read, keyed and written out only once.
"""

from collections.abc import Callable
from typing import Final, NamedTuple, final

from mypy_extensions import i64, mypyc_attr

from neaten.lint.imports import ruff_order
from neaten.lint.imports.action_comments import ActionComments
from neaten.lint.imports.blocks import (
    Block,
    find_blocks,
    indentation_step,
    precedes_definition,
    runs_into_import,
    skip_blank_lines,
    start_of_indent,
    starts_import,
)
from neaten.lint.imports.keys import flag
from neaten.lint.imports.options import AUTOMATIC, ImportOptions
from neaten.lint.imports.sections import Sections
from neaten.lint.imports.statements import Statement, read_statements
from neaten.lint.imports.wrapping import lines_of, write
from neaten.syntax import token_kinds as tk
from neaten.syntax.tokens import Tokens
from neaten.syntax.tree import Tree
from neaten.text.positions import start_of_line

MOST_REMEMBERED: Final = 50_000


class Unsorted(NamedTuple):
    start: int  # of the block's first statement
    end: int  # of its last
    # The bytes from the first number to the second become the text. There is no fix
    # where the block shares a line with other code.
    fix: tuple[int, int, bytes] | None


def find_unsorted(
    tree: Tree,
    options: ImportOptions,
    is_first_party: Callable[[str], bool],
    is_stub: bool,
) -> list[Unsorted]:
    tokens = tree.tokens
    actions = ActionComments(tokens, options)
    blocks = find_blocks(tree, actions)
    if actions.skips_file or not len(blocks):
        return []
    sorter = sorter_for(options, indentation_step(tokens))
    found: list[Unsorted] = []
    for block in blocks:
        if actions.is_isort and (block.shares_line or runs_into_import(tokens, block)):
            continue  # isort accepts these as they are
        if block.shares_line:
            found.append(Unsorted(block.start, block.end, None))
            continue
        start = sorter.start_of(tokens, block)
        end = block.line_end
        text = sorter.sort(tree, block, start, is_first_party, is_stub)
        blank_lines = lines_after(tokens, block, actions, options, is_stub)
        if blank_lines != AUTOMATIC:
            end = skip_blank_lines(tokens, end)
            text += b"\n" * blank_lines
        written = tokens.text[start:end]
        if text != written and unindented(text) != unindented(written):
            found.append(Unsorted(block.start, block.end, (start, end, text)))
    return found


def lines_after(
    tokens: Tokens,
    block: Block,
    actions: ActionComments,
    options: ImportOptions,
    is_stub: bool,
) -> int:
    """AUTOMATIC here leaves them as they are."""
    following = tokens.kind(block.next_token)
    if block.line_start < block.start or following == tk.END:
        return AUTOMATIC
    if options.dialect == "isort" and (
        starts_import(following)
        or actions.splits.has_any(block.start, tokens.start(block.next_token))
    ):
        return AUTOMATIC
    wanted = options.lines_after_imports
    if wanted == AUTOMATIC:
        return 2 if precedes_definition(tokens, block) and not is_stub else 1
    if is_stub and wanted > 1:  # isort's limit depends on its profile
        return 1 if options.dialect == "ruff" else AUTOMATIC
    return wanted


def unindented(text: bytes) -> list[bytes]:
    return [line.lstrip() for line in text.split(b"\n")]


@final
@mypyc_attr(acyclic=True)
class Entry:
    """A statement that is ready to be placed."""

    def __init__(self, statement: Statement, text: str, sections: Sections) -> None:
        self.module = statement.module
        is_future = statement.is_from and statement.module == "__future__"
        self.key = flag(not is_future) + statement.key  # Python allows none before it
        self.is_from = statement.is_from
        self.is_lazy = statement.is_lazy
        self.text = text.encode()
        self.opens_with_comment = len(statement.above) > 0
        rank, first_party_rank = sections.ranks_of(statement.module)
        self.rank: i64 = rank
        self.first_party_rank: i64 = first_party_rank


def entry_key(entry: Entry) -> str:
    return entry.key


@final
class Sorter:
    """What it remembers follows from its options alone, so threads may share it."""

    def __init__(self, options: ImportOptions, step: str) -> None:
        self.options = options
        self.step = step
        self.sections = Sections(options)
        is_mixed = options.force_sort_within_sections
        self.lines_between_types = 0 if is_mixed else options.lines_between_types
        self.has_headings = len(options.headings) > 0
        self.statements: dict[bytes, list[Statement]] = {}  # by their source
        self.entries: dict[object, list[Entry]] = {}  # by their statements

    def start_of(self, tokens: Tokens, block: Block) -> i64:
        """Comments above a block stay where they are, but a heading is part of it."""
        start = line_start = block.line_start
        comment = tokens.comment_start.rank(start) - 1 if self.has_headings else -1
        while comment >= 0 and tokens.comment_end.values[comment] == line_start - 1:
            position = tokens.comment_start.values[comment]
            line_start = start_of_indent(tokens.text, position)
            if line_start != start_of_line(tokens.text, position):
                break
            if tokens.comment_text(comment).decode() in self.sections.headings:
                start = line_start
            elif self.options.dialect == "ruff":
                break
            comment -= 1
        return start

    def sort(
        self,
        tree: Tree,
        block: Block,
        start: i64,
        is_first_party: Callable[[str], bool],
        is_stub: bool,
    ) -> bytes:
        indent = tree.tokens.text[block.line_start : block.start].decode()
        by_rank: dict[int, list[Entry]] = {}
        for group in self.read_groups(tree, block, start):
            for entry in self.entries_of(group, indent):
                rank = entry.rank
                if rank != entry.first_party_rank and is_first_party(entry.module):
                    rank = entry.first_party_rank
                section = by_rank.get(rank)
                if section is None:
                    by_rank[rank] = [entry]
                else:
                    section.append(entry)
        return self.write_sections(by_rank, indent, is_stub or indent != "")

    def write_sections(
        self, by_rank: dict[int, list[Entry]], indent: str, is_tight: bool
    ) -> bytes:
        parts: list[bytes] = []
        band = 0
        for rank in sorted(by_rank):
            entries = by_rank[rank]
            if len(entries) > 1:
                entries.sort(key=entry_key)
            heading = self.sections.headings[rank]
            if len(parts):
                has_comment = heading != "" or entries[0].opens_with_comment
                is_apart = self.sections.bands[rank] != band
                count = self.options.lines_between_sections if is_apart else 0
                parts.append(self.blank_lines(count, has_comment, is_tight))
            band = self.sections.bands[rank]
            if heading:
                parts.append(f"{indent}{heading}\n".encode())
            parts.append(entries[0].text)
            for index in range(1, len(entries)):
                entry = entries[index]
                if count := self.lines_between(entries[index - 1], entry):
                    has_comment = entry.opens_with_comment
                    parts.append(self.blank_lines(count, has_comment, is_tight))
                parts.append(entry.text)
        return b"".join(parts)

    def lines_between(self, previous: Entry, entry: Entry) -> int:
        """How many blank lines part two neighbours in one section."""
        if not entry.opens_with_comment and not self.lines_between_types:
            return 0
        options = self.options
        is_isort = options.dialect == "isort"
        starts_second_type = previous.is_from == options.from_first != entry.is_from
        starts_lazy = is_isort and entry.is_lazy != previous.is_lazy
        count = self.lines_between_types if starts_second_type or starts_lazy else 0
        if entry.opens_with_comment and options.ensure_newline_before_comments:
            return max(count, 1) if is_isort else count + 1
        return count

    def blank_lines(self, count: int, before_comment: bool, is_tight: bool) -> bytes:
        """As many of them as the formatter would leave."""
        if count == 1:
            return b"\n"
        style = self.options.style
        if style is not None:
            is_single = is_tight or (before_comment and style == "black")
            count = max(min(count, 1 if is_single else 2), int(before_comment))
        return b"\n" * count

    def read_groups(
        self, tree: Tree, block: Block, start: i64
    ) -> list[list[Statement]]:
        """The block's statements, with those that may be merged in one list."""
        tokens = tree.tokens
        groups: dict[str, list[Statement]] = {}
        for node in block.nodes:
            following = tree.last(node) + 1
            if tokens.kind(following) == tk.SEMICOLON:
                following += 1
            ends_line = tokens.kind(following) == tk.NEWLINE
            starts_line = tree.kind_before(node) != tk.SEMICOLON
            end = tokens.end(following) if ends_line else tree.end(node)
            start = skip_blank_lines(tokens, start)
            source = tokens.text[start:end]
            if not starts_line:  # its entries will be indented
                source += tokens.text[block.line_start : block.start]
            statements = self.statements.get(source)
            if statements is None:
                statements = self.read(
                    tree, node, start, end, starts_line and ends_line
                )
                self.statements[source] = statements
            for statement in statements:
                group = groups.get(statement.identity)
                if group is None:
                    groups[statement.identity] = [statement]
                else:
                    group.append(statement)
            start = end
        return list(groups.values())

    def read(
        self, tree: Tree, node: i64, start: i64, end: i64, is_alone: bool
    ) -> list[Statement]:
        statements = read_statements(tree, node, start, end)
        first = statements[0]
        if len(first.above):
            kept = [text for text in first.above if text not in self.sections.headings]
            first.above = tuple(kept)
        if self.options.keeps_wrapping and is_alone and len(statements) == 1:
            first.written = tree.tokens.text[tree.start(node) : end].decode()
        return statements

    def entries_of(self, group: list[Statement], indent: str) -> list[Entry]:
        key: object = group[0] if len(group) == 1 else tuple(group)
        entries = self.entries.get(key)
        if entries is None:
            originals = {each.members[0].text: each for each in group if each.written}
            entries = self.entries[key] = [
                Entry(each, self.text_of(each, originals, indent), self.sections)
                for each in self.arrange(group)
            ]
        return entries

    def arrange(self, group: list[Statement]) -> list[Statement]:
        if self.options.dialect == "ruff":
            return ruff_order.arrange(group, self.options)
        from neaten.lint.imports import isort_order

        return isort_order.arrange(group, self.options)

    def text_of(
        self, statement: Statement, originals: dict[str, Statement], indent: str
    ) -> str:
        """`originals` are those that may keep their wrapping, by their first names."""
        original = originals.get(statement.members[0].text)
        if original is not None and says_the_same(original, statement):
            return lines_of(statement.above, indent) + indent + original.written
        return write(statement, indent, self.step, self.options)


def says_the_same(left: Statement, right: Statement) -> bool:
    names = [member.text for member in left.members]
    return names == [member.text for member in right.members] and (
        sorted(left.inner_comments()) == sorted(right.inner_comments())
    )


_sorters: Final[dict[tuple[ImportOptions, str], Sorter]] = {}


def sorter_for(options: ImportOptions, step: str) -> Sorter:
    sorter = _sorters.get((options, step))
    if sorter is None or len(sorter.entries) > MOST_REMEMBERED:
        sorter = _sorters[options, step] = Sorter(options, step)
    return sorter
