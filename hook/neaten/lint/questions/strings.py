"""How a string is spelled."""

from neaten.syntax.literals import first_quote, quote_size
from neaten.syntax.view import Bytes, FString, Node, Span, String

STRINGS = (String, Bytes, FString)


def content_of(part: Node) -> Span:
    """What is between the quotes of one string."""
    source = part.tree.tokens.text
    quote = first_quote(source, part.start)
    size = quote_size(source, quote)
    return Span(quote + size, part.end - size)
