"""Declaring rules, and finding them. A family is loaded when it is asked for."""

from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from typing import Generic, TypeVar

from neaten.lint.families import FAMILIES, OTHER_CODES, Family, family_of
from neaten.lint.options import BY_HAND
from neaten.records import Record

T = TypeVar("T")
Check = TypeVar("Check", bound=Callable[..., object])
Words = str | tuple[str, ...]


class Situation(Record):
    """What decides whether a rule applies to a file at all."""

    is_stub: bool
    is_cell: bool
    target_version: int


Condition = Callable[[Situation], bool]


def in_stubs(situation: Situation) -> bool:
    return situation.is_stub


def outside_stubs(situation: Situation) -> bool:
    return not situation.is_stub


def since(version: int) -> Condition:
    """Where the oldest Python to run the code is 3.`version` or newer."""
    return lambda situation: situation.target_version >= version


class Rule(Record):
    """docs/writing-rules.md says how to write one."""

    name: str
    code: str  # empty for a user's rule
    check: Callable[..., object]  # its docstring has the explanation and the examples
    on: tuple[type, ...] = ()  # classes of the view
    calls: tuple[str, ...] = ()  # dotted names of functions
    methods: tuple[str, ...] = ()  # of any object
    names: tuple[str, ...] = ()  # dotted names, wherever they are read
    match: tuple[str, ...] = ()  # patterns
    fix: int = BY_HAND  # the level of its fixes, unless one has its own
    message: str = ""  # with this, `check` is only a condition on a pattern's matches
    replace: tuple[str, ...] = ()  # a template for each pattern, or one for all
    once: bool = False  # it also runs once for the file, as one with no trigger does
    runs_last: bool = False  # it judges the suppressions that the other rules used
    spans_lines: bool = False  # under --changed-lines, any line of a finding counts
    only: Condition | None = None  # elsewhere it is off, and costs nothing
    binds: tuple[str, ...] = ()  # names, wherever they are defined or assigned
    # With no trigger: it runs if this finds something. Rules that share it ask once.
    needs: Callable[..., object] | None = None
    reads_names: bool = True  # if no selected rule does, names are not bound


class Option(Generic[T]):
    """A setting of some rules, by its key below Ruff's `lint` table."""

    def __init__(self, key: str, default: T) -> None:
        self.key = key
        self.default = default
        OPTIONS[key] = default


RULES: dict[str, Rule] = {}  # those loaded so far, by name and by code
OPTIONS: dict[str, object] = {}  # likewise, each with its default


def _several(value: T | tuple[T, ...]) -> tuple[T, ...]:
    return value if isinstance(value, tuple) else (value,)


def rule(
    name: str,
    code: str,
    *,
    on: type | tuple[type, ...] = (),
    calls: Words = (),
    methods: Words = (),
    names: Words = (),
    binds: Words = (),
    match: Words = (),
    fix: int = BY_HAND,
    message: str = "",
    replace: Words = (),
    once: bool = False,
    runs_last: bool = False,
    spans_lines: bool = False,
    only: Condition | None = None,
    needs: Callable[..., object] | None = None,
    reads_names: bool = True,
) -> Callable[[Check], Check]:
    def declare(check: Check) -> Check:
        declared = Rule(
            name, code, check, _several(on), _several(calls), _several(methods),
            _several(names), _several(match), fix, message, _several(replace),
            once, runs_last, spans_lines, only, _several(binds), needs, reads_names,
        )  # fmt: skip
        RULES[name] = RULES[code] = declared
        return check

    return declare


@cache
def _load(module: str) -> None:
    import_module(f"neaten.lint.rules.{module}")


@cache
def rules_of(family: Family) -> list[Rule]:
    """In the order of their codes."""
    _load(family.module)
    own = {each.code: each for each in RULES.values() if family_of(each.code) is family}
    return [own[code] for code in sorted(own)]


def all_rules() -> Iterator[Rule]:
    for family in FAMILIES:
        yield from rules_of(family)


def find_rule(name_or_code: str) -> Rule | None:
    """A code tells its family. For a name, families are loaded until one has it."""
    name_or_code = OTHER_CODES.get(name_or_code, name_or_code)
    if name_or_code in RULES:
        return RULES[name_or_code]
    family = family_of(name_or_code)
    candidates = [family] if family else []
    if not name_or_code.isupper():
        candidates = list(FAMILIES)
    for candidate in candidates:
        _load(candidate.module)
        if name_or_code in RULES:
            break
    return RULES.get(name_or_code)


def is_checked(code: str) -> bool:
    """E902 and PLE2514 have no rule: a file that cannot be read, or has a NUL byte,
    is always an error.
    """
    rule = find_rule(code)
    return code in ("E902", "PLE2514") or (rule is not None and rule.code == code)
