"""What a statement is, as far as its tokens show."""

from mypy_extensions import i64

from neaten.syntax import token_kinds as tk
from neaten.syntax.literals import BYTES, prefix_flags
from neaten.syntax.tokens import Tokens
from neaten.text.columns import NONE
from neaten.text.positions import start_of_line


def is_layout(kind: i64) -> bool:
    return kind <= tk.DEDENT


def starts_line(tokens: Tokens, token: i64) -> bool:
    return token == 0 or is_layout(tokens.kind(token - 1))


def start_of_logical_line(tokens: Tokens, token: i64) -> i64:
    while not starts_line(tokens, token):
        token -= 1
    return token


def end_of_part(tokens: Tokens, token: i64) -> i64:
    """The colon after a header, or the semicolon or line end after a statement."""
    while not tk.ends_line(tokens.kind(token)):
        token = tokens.after(token)
    return token


def is_definition(kind: i64) -> bool:
    return kind == tk.DEF or kind == tk.CLASS


def is_later_clause(kind: i64) -> bool:
    """One that carries on a compound statement. The first `case` counts too."""
    return kind in (tk.ELIF, tk.ELSE, tk.EXCEPT, tk.FINALLY, tk.CASE)


def keyword_of(tokens: Tokens, first: i64) -> i64:
    """The kind of a statement's first token, passing over `async`."""
    kind = tokens.kind(first)
    return tokens.kind(first + 1) if kind == tk.ASYNC else kind


def after_decorators(tokens: Tokens, token: i64) -> i64:
    while tokens.kind(token) == tk.DECORATOR_AT:
        token = end_of_part(tokens, token) + 1
    return token


def indent_at(text: bytes, position: i64) -> bytes:
    """That of the line that holds `position`. A form feed starts it afresh."""
    line = text[start_of_line(text, position) : position]
    return line[: len(line) - len(line.lstrip())].rpartition(b"\f")[2]


def joins_inline_block(tokens: Tokens, header: i64, comment: i64, owner: i64) -> bool:
    """Is a comment below `if x: y` part of that block, as Ruff sees it?

    It is unless it lines up with `header`. `comment` is its position, and `owner` the
    token after it.
    """
    own = len(indent_at(tokens.text, comment))
    outer = len(indent_at(tokens.text, tokens.start(header)))
    if is_later_clause(tokens.kind(owner)):
        return own > outer and is_later_clause(tokens.kind(header))
    return own != outer


def docstring_end(tokens: Tokens, first: i64) -> i64:
    """The last token of a statement that is only plain strings, or else NONE."""
    token = first
    while tokens.kind(token) == tk.LPAR:
        token += 1
    if not tk.is_whole_string(tokens.kind(token)):
        return NONE
    if prefix_flags(tokens.text, tokens.start(token)) & BYTES:
        return NONE
    while tk.is_whole_string(tokens.kind(token)):
        token += 1
    while tokens.kind(token) == tk.RPAR:
        token += 1
    return token - 1 if tk.ends_line(tokens.kind(token)) else NONE


def holds_docstring(tokens: Tokens, first: i64, module_may: bool) -> bool:
    """Is the statement at `first` the docstring of its function, class or module?"""
    if docstring_end(tokens, first) == NONE:
        return False
    if first == 0:
        return module_may
    colon = first - 3 if tokens.kind(first - 1) == tk.INDENT else first - 1
    if tokens.kind(colon) != tk.BLOCK_COLON:
        return False
    return is_definition(keyword_of(tokens, start_of_logical_line(tokens, colon)))


def lone_ellipsis(tokens: Tokens, colon: i64) -> i64:
    """The `...` that is all of the block after `colon`, with no comment line in it.

    If it is in parentheses, this is the first of them.
    """
    is_indented = tokens.kind(colon + 1) == tk.NEWLINE
    body = colon + 3 if is_indented else colon + 1
    inner = body
    while tokens.kind(inner) == tk.LPAR:
        inner += 1
    newline = 2 * inner - body + 1
    if tokens.kind(inner) != tk.ELLIPSIS or tokens.after(body) != newline:
        return NONE
    if tokens.kind(newline) != tk.NEWLINE:
        return NONE
    if is_indented:
        after = newline + 1
        if tokens.kind(after) != tk.DEDENT or tokens.has_comments(after, after):
            return NONE
        return NONE if tokens.has_comments(body, body) else body
    return body
