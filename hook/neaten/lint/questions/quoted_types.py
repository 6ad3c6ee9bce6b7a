"""Types that stand in strings, and the way into and out of the quotes."""

from neaten.lint.file import File
from neaten.lint.questions.remembering import remembered
from neaten.semantic import contexts
from neaten.syntax.view import Name, Node, String


def is_quoted_type(file: File, string: String) -> bool:
    """Else it is a value, as in `Literal["a"]`."""
    return file.is_in(string, contexts.TYPE) and not file.is_in(
        string, contexts.LITERAL
    )


def through_quotes(file: File, node: Node) -> Node:
    """The type that a string holds, if it could be read; else the node itself."""
    root = _roots(file).get(node.index) if isinstance(node, String) else None
    return node if root is None else file.node(root)


@remembered
def _roots(file: File) -> dict[int, int]:
    """The nodes of quoted types follow the tree's own, each root under its string."""
    tree = file.tree
    return {tree.parent(node): node for node in range(tree.count, tree.total())}


def unquoted(file: File, string: String) -> str:
    """`` if it holds no type that could stand in its place."""
    text = string.value.strip()
    if string.index in file.model.bad_annotations or "#" in text or text[:1] == "*":
        return ""
    return text


def quoted(file: File, node: Node) -> str:
    """The type as one string on one line; `` if that would take escapes."""
    text = node.text
    if isinstance(node, Name):
        return f'"{text}"'
    encoded = text.encode()
    for string in reversed(node.find(String)):
        if is_quoted_type(file, string) and (bare := unquoted(file, string)):
            start, end = string.start - node.start, string.end - node.start
            encoded = b"%b(%b)%b" % (encoded[:start], bare.encode(), encoded[end:])
    if any(each in text for each in "\n'\""):
        import ast

        try:
            text = ast.unparse(ast.parse(b"(%b\n)" % encoded))
        except (SyntaxError, RecursionError):
            return ""
    return "" if '"' in text or "\\" in text else f'"{text}"'
