"""FLY: joins that an f-string says better."""

import re

from neaten.lint.editing import respell
from neaten.lint.file import File
from neaten.lint.options import UNSAFE
from neaten.lint.registry import rule
from neaten.syntax.view import Attribute, Call, Constant, Name, Node, Number, String


@rule("unnecessary-str-join", "FLY002", fix=UNSAFE,
      match=("$GLUE.join([$$$ITEMS])", "$GLUE.join(($$$ITEMS,))"))  # fmt: skip
def unnecessary_str_join(file: File, call: Call, glue: Node, items: list[Node]) -> None:
    """Joining a fixed list of simple values hides what the result looks like.

    The fix is unsafe because an f-string takes values that `join` refuses.

    Flagged:
        address = ":".join((host, port, "tcp"))
    Fixed:
        address = f"{host}:{port}:tcp"
    Fine:
        address = ":".join((host, str(port)))
    """
    if not isinstance(glue, String) or not items or not all(map(_is_simple, items)):
        return
    code = "".join(each.text for each in items if not isinstance(each, String))
    text = glue.value + "".join(
        each.value for each in items if isinstance(each, String)
    )
    if code and "'" in text and '"' in text:
        return  # the f-string would be full of escapes
    quote = "'" if '"' in text + code and "'" not in text + code else '"'

    def piece(item: Node) -> str:
        if not isinstance(item, String):
            return f"{{{item.text}}}"
        body = _escaped(item.value, quote)
        return body.replace("{", "{{").replace("}", "}}") if code else body

    literal = quote + piece(glue).join(map(piece, items)) + quote
    fix = respell(file, call, "f" + literal if code else literal)
    fits = not re.search(rf"[{quote}\\\n#]", code)  # in a field, before Python 3.12
    file.report(call, f"write one {'f-' if code else ''}string", fix if fits else None)


def _is_simple(item: Node) -> bool:
    if isinstance(item, Call):
        function, *arguments = item.children
        while isinstance(function, Attribute):
            function = function.value
        return isinstance(function, Name) and not arguments
    if isinstance(item, Constant):
        return item.text in ("True", "False")
    return isinstance(item, String | Number | Name | Attribute)


def _escaped(value: str, quote: str) -> str:
    return "".join(f"\\{each}" if each == quote else repr(each)[1:-1] for each in value)
