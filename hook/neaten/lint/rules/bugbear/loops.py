"""Loops, and the names that they bind."""

from neaten.lint.editing import replace
from neaten.lint.file import File
from neaten.lint.options import UNSAFE
from neaten.lint.questions.flow import blocks_of
from neaten.lint.registry import rule
from neaten.lint.sieves.shapes import holding
from neaten.semantic import binding_kinds as bk
from neaten.semantic import scopes
from neaten.semantic.scopes import Binding
from neaten.syntax.view import (
    Attribute,
    Block,
    Break,
    Call,
    Callable,
    Case,
    Class,
    Comprehension,
    Continue,
    For,
    Handler,
    If,
    Keyword,
    Lambda,
    Loop,
    Match,
    Name,
    Node,
    Parameter,
    Raise,
    Return,
    Tuple,
)
from neaten.text.columns import NONE

READ_ANY_LOCAL = ("eval", "exec", "globals", "locals", "vars")
CALL_AT_ONCE = ("filter", "map", "reduce", "functools.reduce")


@rule("unused-loop-control-variable", "B007", on=For, fix=UNSAFE)
def unused_loop_variable(file: File, loop: For) -> None:
    """The body never uses this name, and may be using another by mistake.

    If it is not needed, start it with `_`.

    Flagged:
        for name, size in files:
            print(name)
    Fixed:
        for name, _size in files:
            print(name)
    Fine:
        for _ in range(3):
            retry()
    """
    body = loop.body
    mentioned: dict[str, Name] | None = None
    for target in loop.target.find(Name):
        binding = file.binding(target)
        if target.is_read or not binding or file.is_dummy(binding.name):
            continue
        if (
            binding.is_read
            and body[0].start
            <= file.node(file.model.last_reader(binding)).start
            < body[-1].end
        ):
            continue
        if mentioned is None:
            mentioned = {
                name.name: name for statement in body for name in statement.find(Name)
            }
        if binding.name not in mentioned:
            is_sure = not any(
                name in mentioned and file.resolve(mentioned[name])
                for name in READ_ANY_LOCAL
            )
            renamed = f"_{binding.name}"
            can_rename = (
                is_sure and file.is_dummy(renamed) and not file.lookup(renamed, target)
            )
            fix = (
                replace(target, renamed)
                if can_rename and not _is_read_later(file, binding)
                else None
            )
            file.report(target, f"the loop's body does not use {binding.name}", fix)


def _is_read_later(file: File, binding: Binding) -> bool:
    """Or perhaps from elsewhere, as a `global` may be."""
    last = file.model.scopes[binding.scope].bindings[binding.name]
    before = binding.previous.last_read if binding.previous else NONE
    return binding.is_declared or last.last_read != before


@rule("loop-variable-overrides-iterator", "B020")
def target_hides_iterable(file: File) -> None:
    """The loop rebinds the name that it runs over, which then means one item.

    Flagged:
        def show(line):
            for line in line.splitlines(): print(line)
    Fine:
        def show(text):
            for line in text.splitlines(): print(line)
    """
    model = file.model
    for binding, earlier in model.shadowing(bk.ANY, by=bk.LOOP_TARGET):
        if earlier.is_read and model.last_reader(earlier) > binding.node:
            target = file.node(binding.node)
            loop = target.enclosing(For)
            if loop and target.end <= loop.target.end:
                if any(
                    file.binding(name) is earlier for name in loop.iterable.find(Name)
                ):
                    file.report(
                        target, f"the loop rebinds {binding.name}, which it runs over"
                    )


@rule("function-uses-loop-variable", "B023")
def late_binding(file: File) -> None:
    """A function reads a name when it is called, so all that one loop made see its last
    value. Bind the value now, as a default or with `functools.partial`.

    Flagged:
        for name in names:
            buttons.append(lambda: show(name))
    Fine:
        for name in names:
            buttons.append(lambda name=name: show(name))
            rows.sort(key=lambda row: row[name])
    """
    stale: set[Name] = set()
    for loop in [
        *holding(file, Loop, Callable),
        *holding(file, Comprehension, Callable),
    ]:
        assigned = _assigned_in(file, loop)
        functions = loop.find(Callable, is_local=True)
        for function in functions + _methods_in(loop):
            if not _is_called_at_once(file, function):
                stale.update(
                    name
                    for name in _free_names(file, function)
                    if name.name in assigned
                )
    for name in stale:
        file.report(
            name, f"the loop may have changed {name.name} by the time this runs"
        )


def _methods_in(loop: Node) -> list[Callable]:
    return [
        method
        for definition in loop.find(Class, is_local=True)
        for method in definition.find(Callable, is_local=True)
    ]


def _assigned_in(file: File, loop: Node) -> set[str]:
    return {
        binding.name
        for name in loop.find(Name, is_local=True)
        if not name.is_read
        and (binding := file.binding(name))
        and binding.kind & (bk.ASSIGNMENT | bk.LOOP_TARGET | bk.ANNOTATION)
    }


def _free_names(file: File, function: Callable) -> list[Name]:
    """Those that its body reads from outside."""
    names = function.children[-1].find(Name)
    own = {name.name for name in names if not name.is_read}
    own.update(parameter.name for parameter in function.find(Parameter))
    return [name for name in names if name.name not in own]


def _is_called_at_once(file: File, function: Callable) -> bool:
    """Or else it ends the loop, by being returned."""
    parent = function.parent
    if not isinstance(function, Lambda):
        return False
    if isinstance(parent, Keyword):
        return parent.name == "key"
    if not isinstance(parent, Call):
        return isinstance(parent, Return)
    callee = parent.function
    if isinstance(callee, Attribute) and callee.name == "apply":
        return bool(file.model.imports_from(frozenset(["pandas"])))
    return callee == function or (file.resolve(callee) or callee.text) in CALL_AT_ONCE


@rule("reuse-of-groupby-generator", "B031", calls="itertools.groupby")
def group_used_twice(file: File, call: Call) -> None:
    """Each group of `groupby` is an iterator, empty the second time. Make a list.

    Flagged:
        from itertools import groupby
        for city, people in groupby(rows, key=city_of):
            print(city, min(people), max(people))
    Fine:
        from itertools import groupby
        for city, people in groupby(rows, key=city_of):
            people = list(people)
            print(city, min(people), max(people))
    """
    loop = call.parent
    if isinstance(loop, For) and isinstance(loop.target, Tuple):
        targets = loop.target.elements
        if len(targets) == 2 and isinstance(group := targets[1], Name):
            _GroupUses(file, group.name).in_block(loop.body, 0, repeats=False)


class _GroupUses:
    """Counts the uses of a group along each path, and reports all but the first."""

    def __init__(self, file: File, name: str) -> None:
        self.file = file
        self.name = name
        self.is_rebound = False

    def in_block(self, body: list[Node], uses: int, repeats: bool) -> int:
        for statement in body:
            if self.is_rebound:
                break
            uses = self.in_statement(statement, uses, repeats)
            if isinstance(statement, Break | Continue | Return | Raise):
                return 0  # what follows this block is on another path
        return uses

    def in_statement(self, statement: Node, uses: int, repeats: bool) -> int:
        blocks = blocks_of(statement)
        if not blocks:
            return self.in_code(statement, uses, repeats)
        for part in statement.children:
            if not isinstance(part, Block | Case | Handler):
                uses = self.in_code(part, uses, repeats)
        if isinstance(statement, If | Match):
            return max(uses, *[self.in_block(block, uses, repeats) for block in blocks])
        for block in blocks:
            uses = self.in_block(
                block,
                uses,
                repeats or (isinstance(statement, Loop) and block is blocks[0]),
            )
        return uses

    def in_code(self, code: Node, uses: int, repeats: bool) -> int:
        names = [name for name in code.find(Name) if name.name == self.name]
        self.is_rebound = self.is_rebound or not all(name.is_read for name in names)
        for name in () if self.is_rebound else names:
            uses += 1
            if (
                uses > 1
                or repeats
                or self.file.scope(name).kind == scopes.COMPREHENSION
            ):
                self.file.report(
                    name, f"{self.name} is used up by now: make a list of it"
                )
        return uses
