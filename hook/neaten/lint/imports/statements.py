"""An import statement as a value, with the comments that move when it does."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.tokens import Tokens
from neaten.syntax.tree import Tree
from neaten.text.characters import LF
from neaten.text.searching import find_byte


@final
@mypyc_attr(acyclic=True)
class Member:
    """One imported name: `a`, `a as b` or `*`."""

    def __init__(self, name: str, alias: str) -> None:
        self.name = name
        self.alias = alias
        self.text = f"{name} as {alias}" if alias else name
        self.above: tuple[str, ...] = ()  # comments on lines of their own
        self.inline: tuple[str, ...] = ()
        self.below: tuple[str, ...] = ()  # if it was the last in its parentheses
        self.key = ""  # its place among the others, once that is needed

    def has_comments(self) -> bool:
        return len(self.above) + len(self.inline) + len(self.below) > 0


@final
@mypyc_attr(acyclic=True)
class Statement:
    """A plain import has one member, whose name is the module."""

    def __init__(self, module: str, is_from: bool, is_lazy: bool) -> None:
        self.module = module  # with its leading dots
        self.is_from = is_from
        self.is_lazy = is_lazy
        head = f"from {module} import " if is_from else "import "
        self.head = f"lazy {head}" if is_lazy else head
        # Statements that share this may be merged.
        self.identity = self.head if is_from else self.head + module
        self.members: list[Member] = []
        self.has_trailing_comma = False
        self.above: tuple[str, ...] = ()
        self.inline: tuple[str, ...] = ()  # on its first line
        self.trailing: tuple[str, ...] = ()  # after its closing parenthesis
        self.written = ""  # as in the source, if it has its lines to itself
        self.key = ""  # its place in its section, once it is merged

    def emptied(self) -> "Statement":
        return Statement(self.module, self.is_from, self.is_lazy)

    def take_comments(self, other: "Statement") -> None:
        self.above += other.above
        self.inline += other.inline
        self.trailing += other.trailing

    def take_member(self, member: Member, places: dict[str, int]) -> None:
        """A duplicate gives only its comments. `places` has each member's index."""
        if member.text not in places:
            places[member.text] = len(self.members)
            self.members.append(member)
            return
        earlier = self.members[places[member.text]]
        both = self.members[places[member.text]] = Member(member.name, member.alias)
        both.above = earlier.above + member.above
        both.inline = earlier.inline + member.inline
        both.below = earlier.below + member.below

    def inner_comments(self) -> tuple[str, ...]:
        """All but those above the statement."""
        comments: list[str] = []
        for member in self.members:
            if member.has_comments():
                comments.extend(member.above + member.inline + member.below)
        return self.inline + tuple(comments) + self.trailing


@final
class CommentReader:
    """Hands out the comments from a position on, each once."""

    def __init__(self, tokens: Tokens, position: i64) -> None:
        self.tokens = tokens
        self.next: i64 = tokens.comment_start.rank(position)

    def before(self, position: i64) -> tuple[str, ...]:
        starts = self.tokens.comment_start
        first = self.next
        while self.next < starts.count and starts.values[self.next] < position:
            self.next += 1
        if self.next == first:
            return ()
        texts = [self.tokens.comment_text(at) for at in range(first, self.next)]
        return tuple([text.decode() for text in texts])

    def through_line(self, position: i64) -> tuple[str, ...]:
        return self.before(end_of_line(self.tokens, position))


def end_of_line(tokens: Tokens, position: i64) -> i64:
    return find_byte(tokens.text, LF, position, tokens.size)


def read_statements(tree: Tree, node: i64, start: i64, end: i64) -> list[Statement]:
    """With the comments from `start` to `end`. `import a, b` is two statements."""
    tokens = tree.tokens
    comments = CommentReader(tokens, start)
    above = comments.before(tree.start(node))
    is_lazy = tokens.kind(tree.first(node)) == tk.LAZY
    statements: list[Statement] = []
    if tree.kind(node) == nk.IMPORT:
        for alias in range(tree.subtree_start(node), node):
            member = read_member(tree, alias)
            statements.append(Statement(member.name, False, is_lazy))
            statements[-1].members.append(member)
        statements[0].inline = comments.before(end)
    else:
        statements.append(read_from_import(tree, node, is_lazy, comments))
        statements[0].trailing = comments.before(end)
    statements[0].above = above
    return statements


def read_from_import(
    tree: Tree, node: i64, is_lazy: bool, comments: CommentReader
) -> Statement:
    tokens = tree.tokens
    first_alias = tree.subtree_start(node)
    keyword = tree.first(first_alias) - 1
    if tokens.kind(keyword) != tk.IMPORT:
        keyword -= 1
    module = dotted_name(tokens, tree.first(node) + 1 + i64(is_lazy), keyword - 1)
    statement = Statement(module, True, is_lazy)
    statement.has_trailing_comma = tk.is_comma(tokens.kind(tree.last(node) - 1)) and (
        tokens.kind(tree.last(node)) == tk.RPAR
    )
    # In `from a import b  # note`, the comment is about the only name.
    first_line_end = end_of_line(tokens, tree.start(node))
    if first_alias < node - 1 or tree.start(first_alias) > first_line_end:
        statement.inline = comments.before(first_line_end)
    has_comments = tokens.has_comments(tree.first(node), tree.last(node) + 2)
    for alias in range(first_alias, node):
        member = read_member(tree, alias)
        if has_comments:
            member.above = comments.before(tree.start(alias))
            member.inline = comments.through_line(tree.end(alias))
        statement.members.append(member)
    statement.members[-1].below = comments.before(tree.end(node))
    return statement


def read_member(tree: Tree, alias: i64) -> Member:
    tokens = tree.tokens
    first = tree.first(alias)
    last = tree.last(alias)
    if last > first and tokens.kind(last - 1) == tk.AS:
        name = dotted_name(tokens, first, last - 2)
        return Member(name, tokens.text_of(last).decode())
    return Member(dotted_name(tokens, first, last), "")


def dotted_name(tokens: Tokens, first: i64, last: i64) -> str:
    """Without the spaces that Python allows around a dot."""
    for token in range(first, last):
        if tokens.end(token) != tokens.start(token + 1):
            parts = [tokens.text_of(part) for part in range(first, last + 1)]
            return b"".join(parts).decode()
    return tokens.text[tokens.start(first) : tokens.end(last)].decode()
