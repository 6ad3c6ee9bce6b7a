"""Parsing Python with holes: `$X` is one part, `$$$XS` any number, `$_` has no name."""

import re
from functools import cache
from itertools import product

from neaten.syntax import token_kinds as tk
from neaten.syntax.parser import parse_into
from neaten.syntax.tree import Tree
from neaten.syntax.view.base import Node
from neaten.syntax.view.statements import ExpressionStatement
from neaten.syntax.view.viewer import TreeViewer
from neaten.text.errors import SourceError

# A letter stands for `$` while we parse, so a hole is a name, and columns stay right.
DOLLAR = "\u039e"
MANY = DOLLAR * 3
STRING_TOKENS = range(tk.FSTRING_TEXT, tk.COMPLEX_STRING + 1)
LONGEST = 2000  # characters
MOST_MANY_HOLES = 6
# In `f(a=1, $$$)` and `{a: 1, $$$}` a bare name does not parse. One of these does.
SPELLINGS = (r"\g<0>", r"\g<0>=\g<0>", r"**\g<0>")


def parse_with_holes(source: str) -> list[Node]:
    """Its statements, or else its one expression. Raises SourceError."""
    if len(source) > LONGEST or source.count("$$$") > MOST_MANY_HOLES:
        message = (
            f"this has over {LONGEST} characters, or over {MOST_MANY_HOLES} of $$$"
        )
        raise SourceError("limit", message, 1, 1)
    text = source.replace("$", DOLLAR)
    tree = Tree()
    try:
        parse_into(tree, text.encode(errors="replace"))
    except SourceError as error:
        if not _parses_respelled(tree, text):
            message = error.message.replace(DOLLAR, "$")
            raise SourceError(error.code, message, error.line, error.column) from None
    statements = TreeViewer(tree).view(tree.count - 1).children
    if not statements:
        raise SourceError("syntax-error", "this is empty", 1, 1)
    if len(statements) == 1 and isinstance(statements[0], ExpressionStatement):
        return [statements[0].value]
    return statements


def _parses_respelled(tree: Tree, text: str) -> bool:
    first, *pieces = re.split(f"(?={MANY})", text)
    for spellings in product(SPELLINGS, repeat=len(pieces)):
        respelled = first + "".join(
            re.sub(rf"^{MANY}\w*", spelling, piece)
            for spelling, piece in zip(spellings, pieces, strict=True)
        )
        try:
            parse_into(tree, respelled.encode(errors="replace"))
        except SourceError:
            continue
        return True
    return False


@cache
def holes_in(source: str) -> list[tuple[str, int]]:
    """Each word that has a `$`, outside strings, and where it starts."""
    tokens = parse_with_holes(source)[0].tree.tokens
    words = []
    for token in range(tokens.count):
        text = tokens.text_of(token).decode()
        if DOLLAR in text and tokens.kind(token) not in STRING_TOKENS:
            start = len(tokens.text[: tokens.start(token)].decode())
            words.append((text.replace(DOLLAR, "$"), min(start, len(source))))
    return words


def hole_in(text: str) -> str:
    """`$X` or `$$$XS`, if that is all there is to a node's text; else ``."""
    if DOLLAR not in text:
        return ""
    hole = re.fullmatch(rf"({DOLLAR}\w+)|(?:\*\*)?({MANY}\w*)(?:=\2)?", text)
    return (hole[1] or hole[2]).replace(DOLLAR, "$") if hole else ""
