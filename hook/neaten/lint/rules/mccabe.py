"""C90: functions with too many paths."""

from neaten.lint.file import File
from neaten.lint.registry import Option, rule
from neaten.lint.sieves.statements import functions_with_blocks
from neaten.syntax.view import (
    As,
    Binary,
    Block,
    Case,
    Class,
    Function,
    If,
    Loop,
    Match,
    Module,
    Name,
    Node,
    Try,
    With,
)

MAX_COMPLEXITY = Option("mccabe.max-complexity", 10)


@rule("complex-structure", "C901")
def complex_structure(file: File) -> None:
    """Each branch adds a path to understand and to test. Split the function.

    The function counts one, and so does each `if`, `elif`, loop, `except`, `case`,
    `else` of a `try`, and function inside it.

    Flagged [mccabe.max-complexity=2]:
        def first_error(jobs):
            for job in jobs:
                if job.error:
                    return job.error
    Fine [mccabe.max-complexity=2]:
        def describe(job):
            if job.error:
                return job.error
            else:
                return "done"
    """
    limit, as_flake8 = file.option(MAX_COMPLEXITY), file.options.follows_flake8
    for function in functions_with_blocks(file, limit + 1):  # each path has a block
        complexity = _complexity([function], as_flake8)
        if complexity > limit and (not as_flake8 or _is_outermost(function)):
            message = f"its complexity is {complexity}; the limit is {limit}"
            file.report(function.name_span, message)


def _is_outermost(function: Function) -> bool:
    """flake8 counts any other as part of the statement around it."""
    around = function.parent
    while isinstance(around, Class | With):
        around = around.parent
    return isinstance(around, Module)


def _complexity(statements: list[Node], as_flake8: bool) -> int:
    """flake8 looks into no `match` and no `finally`, and counts every `try`."""
    total = 0
    while statements:
        node = statements.pop()
        if isinstance(node, If):
            total += sum(test is not None for test, _ in node.branches)
        elif isinstance(node, Function | Loop):
            total += 1
        elif isinstance(node, Try):
            total += len(node.handlers) + (as_flake8 or node.else_block is not None)
        elif isinstance(node, Match) and not as_flake8:
            total += len(node.cases) - _takes_all(node.cases[-1])
        elif not isinstance(node, Block | Case | Class | With):
            continue
        passed_over = (
            node.finally_block if as_flake8 and isinstance(node, Try) else None
        )
        statements += [child for child in node.children if child != passed_over]
    return total


def _takes_all(case: Case) -> bool:
    """Like an `else`, it adds no path."""
    pattern = case.pattern
    while isinstance(pattern, As | Binary):
        pattern = pattern.value if isinstance(pattern, As) else pattern.right
    return case.guard is None and isinstance(pattern, Name)
