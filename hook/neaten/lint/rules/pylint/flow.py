"""Raising, returning, waiting and branching."""

import sys

from neaten.lint.clauses import without_else
from neaten.lint.editing import delete, delete_statement, insert, starts_line
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.questions.flow import (
    is_cell_output,
    is_in_async,
    loop_of,
    running_scope,
)
from neaten.lint.questions.remembering import remembered
from neaten.lint.questions.values import is_none
from neaten.lint.registry import rule
from neaten.lint.sieves.shapes import starting_with
from neaten.lint.sieves.statements import (
    ending_in_constant_return,
    waiting_outside_async,
)
from neaten.semantic import scopes
from neaten.semantic.builtin_names import builtin_names
from neaten.syntax.view import (
    Assert,
    Await,
    Boolean,
    Bytes,
    Call,
    Class,
    Continue,
    ExpressionStatement,
    ForClause,
    FString,
    Function,
    Generator,
    Handler,
    If,
    Node,
    Raise,
    Return,
    Span,
    String,
    Try,
    Yield,
)

# The builtins with a capital are exceptions, but for these.
CONSTANTS = {"Ellipsis", "False", "None", "NotImplemented", "True"}
EXCEPTIONS = tuple(
    name for name in builtin_names(sys.maxsize, ()) - CONSTANTS if name[0].isupper()
)


@rule(
    "continue-in-finally",
    "PLE0116",
    on=Continue,
    only=lambda situation: situation.target_version < 8,
)
def continue_in_finally(file: File, jump: Continue) -> None:
    """Before 3.8, Python cannot compile a `continue` that leaves a `finally`.

    Flagged [target=7]:
        for job in jobs:
            try: run(job)
            finally: continue
    Fine [target=7]:
        for job in jobs:
            try: run(job)
            except OSError: continue
    """
    loop, around = loop_of(jump), jump.parent
    while loop and around and around != loop:
        block = around.finally_block if isinstance(around, Try) else None
        if block and block.start <= jump.start:
            file.report(jump, "before Python 3.8, 'finally' cannot 'continue'")
            return
        around = around.parent


@rule("misplaced-bare-raise", "PLE0704", match="raise")
def misplaced_bare_raise(file: File, statement: Raise) -> None:
    """A bare `raise` passes on the exception that is being handled. Where there is
    none, it is a RuntimeError. `__exit__` may use it, and unlike in Ruff so may
    `__aexit__`.

    Flagged:
        if not rows: raise
    Fine:
        try: save()
        except OSError: undo(); raise
    """
    around = statement.parent
    while around and not isinstance(around, Handler | Function | Class):
        around = around.parent
    if isinstance(around, Function) and around.name in ("__exit__", "__aexit__"):
        file.is_silenced(statement)
    elif not isinstance(around, Handler):
        file.report(statement, "outside 'except', say what to raise")


@rule("useless-exception-statement", "PLW0133", calls=EXCEPTIONS, fix=UNSAFE)
def exception_not_raised(file: File, call: Call) -> None:
    """To make an exception does not raise it. The code runs on.

    Flagged:
        if size < 0: ValueError("negative size")
    Fixed:
        if size < 0: raise ValueError("negative size")
    Fine:
        errors.append(ValueError("negative size"))
    """
    statement = call.parent
    if isinstance(statement, ExpressionStatement) and not is_cell_output(
        file, statement
    ):
        file.report(
            statement,
            "this exception is never raised",
            insert(statement.start, "raise "),
        )


@rule("binary-op-exception", "PLW0711")
def boolean_in_except(file: File) -> None:
    """`A or B` is just `A`, so the clause catches one class. List them in a tuple.

    Flagged:
        try: load()
        except KeyError or IndexError: pass
    Fine:
        try: load()
        except (KeyError, IndexError): pass
    """
    for handler in starting_with(file, Handler, (Boolean,)):
        file.report(
            handler.types or handler, "this catches only one of them: write a tuple"
        )


@rule("raise-stop-iteration-in-generator", "PLR1708", names="StopIteration")
def stop_iteration_in_generator(file: File, name: Node) -> None:
    """A StopIteration that leaves a generator becomes a RuntimeError. Use `return`.

    Flagged:
        def lines(stream):
            yield stream.readline()
            raise StopIteration
    Fine:
        def __next__(self):
            raise StopIteration
    """
    call = name.parent
    raised = call if isinstance(call, Call) and call.function == name else name
    statement = raised.parent
    if isinstance(statement, Raise) and statement.exception == raised:
        function = statement.enclosing(Function)
        if function and _is_generator(file, function):
            file.report(statement, "end a generator with 'return'")


@remembered
def _is_generator(file: File, function: Function) -> bool:
    return bool(function.find(Yield, is_local=True))


@rule("assert-string-literal", "PLW0129")
def assert_string(file: File) -> None:
    """A string is true unless it is empty, whatever it says. The test is missing.

    Flagged:
        assert "the list is sorted"
    Fine:
        assert is_sorted, "the list is sorted"
    """
    for statement in starting_with(file, Assert, (String, Bytes, FString)):
        test = statement.test
        if not (isinstance(test, FString) and test.is_template):
            file.report(test, "this asserts a string, not a condition")


@rule("await-outside-async", "PLE1142")
def await_outside_async(file: File) -> None:
    """Python compiles `await`, `async for` and `async with` only in an `async def`, in
    a generator expression, and at the top of a notebook.

    Flagged:
        def load(url): return await fetch(url)
    Fine:
        async def load(urls): return [await fetch(url) for url in urls]
    """
    for node in waiting_outside_async(file):
        place = node.target if isinstance(node, ForClause) else node
        scope = running_scope(file, place)
        is_lazy = isinstance(file.node(scope.node), Generator)
        is_cell = scope.kind == scopes.MODULE and file.facts.cells
        if not (is_lazy or is_cell or is_in_async(file, place)):
            word = "await" if isinstance(node, Await) else "async"
            file.report(node, f"'{word}' needs an 'async def' around it")


@rule("yield-from-in-async-function", "PLE1700", on=Yield)
def yield_from_in_async(file: File, node: Yield) -> None:
    """Python cannot compile `yield from` in an `async def`. Yield in a loop.

    Flagged:
        async def rows(page): yield from page
    Fine:
        async def rows(page):
            for row in page: yield row
    """
    if node.is_from and is_in_async(file, node):
        file.report(node, "an 'async def' cannot 'yield from'")


@rule("useless-return", "PLR1711", fix=SAFE)
def useless_return(file: File) -> None:
    """A function returns None when it ends. To say so suggests that it may return more.

    Flagged:
        def close(self):
            self.file.close()
            return None
    Fixed:
        def close(self):
            self.file.close()
    Fine:
        def find(self, key) -> str | None:
            log_miss(key)
            return None
    """
    for function in ending_in_constant_return(file):
        *before, last = function.body
        assert isinstance(last, Return)
        if not all(
            each is None or is_none(each) for each in (last.value, function.returns)
        ):
            continue
        if (
            len(before) > bool(function.docstring)
            and len(function.find(Return, is_local=True)) == 1
        ):
            rest = file.source[last.end : file.source.index(b"\n", last.end)]
            fix = delete_statement(file, last)
            if b"#" in rest and starts_line(file, last):
                fix = delete(Span(last.start, last.end + rest.index(b"#")))
            file.report(last, "the function returns None without this", fix)


@rule("collapsible-else-if", "PLR5501", on=If, fix=SAFE)
def collapsible_else_if(file: File, statement: If) -> None:
    """An `if` that is all of an `else` is one more branch. `elif` saves a level.

    Flagged:
        if size < 0:
            fail()
        else:
            if size > limit:
                split()
    Fixed:
        if size < 0:
            fail()
        elif size > limit:
            split()
    Fine:
        if size < 0:
            fail()
        else:
            if size > limit:
                split()
            send()
    """
    if block := statement.else_block:
        first, *others = block.statements
        if isinstance(first, If) and not others:
            span = Span(block.keyword.start, first.start + len("if"))
            file.report(span, "write 'elif'", without_else(file, block, prefix="el"))
