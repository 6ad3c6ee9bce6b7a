"""Printing, files and paths."""

from neaten.lint.editing import at_level, delete_items
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.definitions import class_of
from neaten.lint.questions.inference import is_empty, is_file, type_of_expression
from neaten.lint.questions.values import constant_value, is_same
from neaten.lint.registry import rule
from neaten.syntax.view import (
    Await,
    Call,
    ExpressionStatement,
    For,
    ForClause,
    FString,
    Generator,
    Keyword,
    Name,
    Named,
    Node,
    Starred,
    String,
    Yield,
)


@rule("print-empty-string", "FURB105", calls="print", fix=SAFE)
def print_empty_string(file: File, call: Call) -> None:
    """An empty string prints nothing, and `sep` matters only between two values.

    Flagged:
        print("")
        print(total, sep=", ")
    Fixed:
        print()
        print(total)
    Fine:
        print("", total)
    """
    values, keyword = call.arguments, call.keyword("sep")
    is_single = len(values) == 1 and not isinstance(values[0], Starred)
    left, unwanted = values, list[Node]()
    if is_single or (keyword and _is_empty_string(file, keyword.value)):
        left = [value for value in values if not _is_empty_string(file, value)]
        unwanted = [value for value in values if _is_empty_string(file, value)]
    message = (
        "this prints the same without an empty string"
        if unwanted
        else "`sep` is unused"
    )
    level = SAFE
    if (
        keyword
        and len(left) < 2
        and not any(isinstance(each, Starred) for each in left)
    ):
        unwanted.append(keyword)
        level = (
            SAFE
            if type_of_expression(file, keyword.value) in ("str", "None")
            else UNSAFE
        )
    if unwanted:
        fix = delete_items(file, call.children[1:], unwanted)
        file.report(call, message, at_level(fix, level))


def _is_empty_string(file: File, node: Node) -> bool:
    return isinstance(node, String | FString) and is_empty(file, node)


@rule("for-loop-writes", "FURB122", match="$OUTPUT.write($TEXT)", fix=SAFE)
def for_loop_writes(file: File, call: Call, output: Node, text: Node) -> None:
    """`writelines` takes any iterable, and does the loop itself.

    Flagged:
        with open(path, "w") as output:
            for row in rows:
                output.write(row.text)
    Fixed:
        with open(path, "w") as output:
            output.writelines(row.text for row in rows)
    Fine:
        for row in rows:
            connection.write(row)
    """
    statement = call.parent
    loop = statement.parent if isinstance(statement, ExpressionStatement) else None
    if not isinstance(loop, For) or loop.end != call.outer.end:
        return
    if loop.is_async or loop.else_block or loop.body[1:]:
        return
    if not isinstance(output, Name) or not is_file(file, output):
        return
    target = loop.target
    if not all(_is_local_to(file, loop, name) for name in target.find(Name)):
        return
    template = "$OUTPUT.writelines($TEXT for $TARGET in $ITEMS)"
    if isinstance(target, Name) and is_same(target, text):
        template = "$OUTPUT.writelines($ITEMS)"
    fix = None
    # A generator can hold none of these, nor see the names of a class.
    if not (class_of(file, loop) or any(map(loop.find, (Await, Yield, Named)))):
        fix = rewrite(
            file,
            loop,
            template,
            output=output,
            text=text,
            target=target,
            items=loop.iterable,
        )
    file.report(loop, "use `writelines` in place of this loop", fix)


def _is_local_to(file: File, loop: For, name: Name) -> bool:
    binding = None if name.is_read else file.binding(name)
    if binding is None:
        return True
    if binding.is_declared or binding.previous:
        return False
    return all(loop.start < read.start < loop.end for read in file.reads(binding))


@rule("readlines-in-for", "FURB129", match="$SOURCE.readlines()", fix=SAFE)
def readlines_in_for(file: File, call: Call, source: Node) -> None:
    """A file gives its lines one by one, where `readlines` holds them all in memory.

    The fix is unsafe in a generator, and where the loop uses the file too.

    Flagged:
        with open(path) as source:
            for line in source.readlines(): ...
    Fixed:
        with open(path) as source:
            for line in source: ...
    Fine:
        with open(path) as source:
            lines = source.readlines()
    """
    loop = call.parent
    if (
        isinstance(loop, For | ForClause)
        and loop.iterable == call
        and is_file(file, source)
    ):
        # A generator may be read after the file is closed.
        is_lazy = isinstance(loop.parent, Generator)
        is_used_inside = isinstance(source, Name) and any(
            name.name == source.name and name != source for name in loop.find(Name)
        )
        fix = rewrite(file, call, "$SOURCE", source=source)
        level = UNSAFE if is_lazy or is_used_inside else SAFE
        file.report(call, "loop over the file itself", at_level(fix, level))


@rule("implicit-cwd", "FURB177", match="pathlib.Path($$$PARTS).resolve()",
      replace="pathlib.Path.cwd()", fix=UNSAFE,
      message="write `Path.cwd()`")  # fmt: skip
def implicit_cwd(file: File, call: Call, parts: list[Node]) -> bool:
    """`cwd` says which folder this is. The fix is unsafe: it may leave a link as it is.

    Flagged:
        from pathlib import Path
        root = Path(".").resolve()
    Fixed:
        from pathlib import Path
        root = Path.cwd()
    Fine:
        from pathlib import Path
        root = Path("..").resolve()
    """
    values = [constant_value(each) for each in parts if not isinstance(each, Keyword)]
    return values in ([], [""], ["."])
