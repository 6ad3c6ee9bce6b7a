"""The edits that fixes are made of. To write new code, see `templates.rewrite`."""

import re
from collections.abc import Sequence

from neaten.lint.diagnostics import Fix
from neaten.lint.file import File
from neaten.lint.precedence import has_own_parentheses
from neaten.syntax import token_kinds as tk
from neaten.syntax.packing import first_reaching
from neaten.syntax.view import (
    Alias,
    AnyImport,
    Block,
    Call,
    Class,
    Function,
    Generator,
    Module,
    Node,
    Span,
)
from neaten.text.positions import start_of_line

# A backslash may join a line that has no code, which then belongs to the statement.
JOINED_TO_NOTHING = rb"(?:[ \t\f;]*\\\n)+[ \t\f]*(?:#.*)?(?=\n)"


def replace(span: Span, text: str) -> Fix:
    return Fix([(span.start, span.end, text.encode())])


def insert(position: int, text: str) -> Fix:
    return Fix([(position, position, text.encode())])


def delete(span: Span) -> Fix:
    return replace(span, "")


def respell(file: File, string: Span, text: str) -> Fix:
    """Replace a string, and keep it apart from what is before it: `in"a"`, `""u""`."""
    before = file.source[string.start - 1 : string.start]
    joins = before.isalpha() if text[0].isalpha() else before == text[0].encode()
    return replace(string, " " * joins + text)


def keep(file: File, span: Span) -> Fix:
    """Changes nothing, but makes any fix that would change the span wait."""
    return replace(span, file.text(span))


def at_level(fix: Fix | None, level: int) -> Fix | None:
    if fix is not None:
        fix.level = level
    return fix


def whole_lines(file: File, span: Span) -> Span:
    """From the start of its first line to the start of the line after its last."""
    end = file.source.index(b"\n", span.end)
    if file.source[end - 1 : end] == b"\\":
        joined = re.compile(JOINED_TO_NOTHING).match(file.source, span.end)
        end = joined.end() if joined else end
    end = min(end + 1, file.tree.tokens.size)
    return Span(start_of_line(file.source, span.start), end)


def indentation(file: File, span: Span) -> str:
    """That of the line on which the span starts."""
    line = file.source[start_of_line(file.source, span.start) : span.start].decode()
    return line[: len(line) - len(line.lstrip())]


def starts_line(file: File, span: Span) -> bool:
    start = start_of_line(file.source, span.start)
    is_continued = file.source[
        start - 2 : start
    ] == b"\\\n" and not file.tree.tokens.comment_end.has_any(start - 1, start)
    return not file.source[start : span.start].strip() and not is_continued


def token_after(file: File, position: int) -> int:
    """The first token that ends after the position."""
    tokens = file.tree.tokens
    return first_reaching(tokens.entries, tokens.count, position + 1)


def block_of(file: File, statement: Node) -> Block | Module:
    tree = file.tree
    node = statement.index
    while not isinstance(block := file.node(tree.parent(node)), Block | Module):
        node = tree.parent(node)  # past its decorators
    return block


def siblings(file: File, statement: Node) -> list[Node]:
    """The statements of its block, itself among them. The list is shared."""
    return statements_of(file, block_of(file, statement))


def statements_of(file: File, block: Block | Module) -> list[Node]:
    statements = file.memo.get(block)
    if not isinstance(statements, list):
        statements = file.memo[block] = block.children
    return statements


def delete_statement(file: File, statement: Node) -> Fix:
    """The only statement of a block gives way to `pass`."""
    block, tokens = block_of(file, statement), file.tree.tokens
    count = len(siblings(file, statement))
    if count == 1 and isinstance(block, Block):
        return replace(statement, "pass")
    after = token_after(file, statement.end)
    if tokens.kind(after) == tk.SEMICOLON and tokens.kind(after + 1) != tk.NEWLINE:
        fix = delete(Span(statement.start, tokens.start(after + 1)))
    elif starts_line(file, statement):
        fix = delete(whole_lines(file, statement))
    else:
        before = token_after(file, statement.start) - 1
        fix = delete(Span(tokens.start(before), statement.end))
    if isinstance(block, Block):
        fix.block = (block.index, count)
    return fix


def add_keyword(call: Call, text: str) -> Fix:
    """After the last argument. A generator that was alone gets its own parentheses."""
    _, *arguments = call.children
    if not arguments:
        return insert(call.parentheses.start + 1, text)
    last = arguments[-1]
    if isinstance(last, Generator) and not has_own_parentheses(last):
        return insert(last.start, "(") + insert(last.end, f"), {text}")
    return insert(last.outer.end, f", {text}")


def delete_comment(file: File, comment: Span) -> Fix | None:
    """With the blanks before it, or with its line if it stands alone there."""
    line = whole_lines(file, comment)
    if before := file.source[line.start : comment.start].rstrip():
        fix = delete(Span(line.start + len(before), comment.end))
    elif starts_line(file, comment):
        fix = delete(line)
    else:
        return None  # the backslash above would join the next line
    fix.drops_comments = True
    return fix


def delete_items(file: File, items: Sequence[Span], unwanted: Sequence[Span]) -> Fix:
    """Take some from a list that has commas, such as arguments or aliases."""
    spans = [item.outer if isinstance(item, Node) else item for item in items]
    gone = {item.start for item in unwanted}
    wanted = [item.start not in gone for item in items]
    stop = max((index + 1 for index, stays in enumerate(wanted) if stays), default=0)
    fix = Fix([])
    for index in range(stop):
        if not wanted[index]:
            fix.replacements += _delete_item(
                file, spans[index], spans[index + 1]
            ).replacements
    if stop == len(spans):
        return fix
    last = _with_comma(file, Span(spans[stop].start, spans[-1].end))
    if last.end > spans[-1].end and _has_own_lines(file, last):
        return fix + delete(whole_lines(file, last))
    if stop:  # a trailing comma stays, for the last item that is left
        return fix + delete(Span(spans[stop - 1].end, spans[-1].end))
    return fix + delete(last)


def _delete_item(file: File, item: Span, following: Span) -> Fix:
    own = _with_comma(file, item)
    if _has_own_lines(file, own):
        return delete(whole_lines(file, own))
    gap = Span(own.end, following.start)
    return delete(Span(own.start, own.end if file.has_comments(gap) else gap.end))


def _with_comma(file: File, item: Span) -> Span:
    tokens = file.tree.tokens
    comma = token_after(file, item.end)
    return (
        Span(item.start, tokens.end(comma)) if tk.is_comma(tokens.kind(comma)) else item
    )


def _has_own_lines(file: File, span: Span) -> bool:
    """A comment after it is its own."""
    rest = file.source[span.end : whole_lines(file, span).end].strip()
    return starts_line(file, span) and rest[:1] in (b"", b"#")


def string_literal(value: str) -> str:
    """In double quotes, unless it holds one."""
    literal = repr(value)
    return literal if '"' in value else f'"{literal[1:-1]}"'


def parentheses_of(file: File, definition: Class | Function) -> Span | None:
    """Those around its bases or its parameters."""
    tokens = file.tree.tokens
    token = token_after(file, definition.name_span.end)
    if tokens.text_of(token) == b"[":
        token = tokens.after(token)
    if tokens.text_of(token) != b"(":
        return None
    return Span(tokens.start(token), tokens.end(tokens.partner(token)))


def delete_base(file: File, definition: Class, base: Node) -> Fix:
    """Or a keyword. The last one takes the parentheses along."""
    items = sorted(
        [*definition.bases, *definition.keywords], key=lambda each: each.start
    )
    parentheses = parentheses_of(file, definition)
    if parentheses and len(items) == 1:
        return delete(parentheses)
    return delete_items(file, items, [base])


def remove_aliases(file: File, statement: AnyImport, unwanted: list[Alias]) -> Fix:
    if len(unwanted) == len(statement.aliases):
        return delete_statement(file, statement)
    return delete_items(file, statement.aliases, unwanted)
