"""What the linter is told: which rules to run and how, and what kind of file it has."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from neaten.records import Record

if TYPE_CHECKING:
    from neaten.lint.imports.options import ImportOptions
    from neaten.lint.patterns.declared import PatternRule

# The levels of fixes. A run applies those up to its own.
NEVER = -1
ALWAYS = 0  # it cannot change behaviour
SAFE = 1
UNSAFE = 2
BY_HAND = 3  # the level of a finding that has no fix

DUMMY_NAMES = r"^(_+|(_+[a-zA-Z0-9_]*[a-zA-Z0-9]+?))$"


class LintOptions(Record):
    """Built-in rules go by their short codes here, such as F401."""

    rules: frozenset[str] = frozenset()
    fix_level: int = ALWAYS
    fix_levels: tuple[tuple[str, int], ...] = ()  # of rules, in place of their own
    target_version: int = 11  # the oldest Python 3.N that must run the code
    line_length: int = 88
    tab_width: int = 4
    dummy_names: str = DUMMY_NAMES  # a regular expression: these may go unused
    builtins: tuple[str, ...] = ()  # more names that need no import
    typing_modules: tuple[str, ...] = ()  # modules that pass on `typing`'s names
    imports: "ImportOptions | None" = None  # None: in the default order
    # The values of `registry.Option`s, by key, as in `("mccabe.max-complexity", 12)`.
    # Each is hashable: a list is a tuple, and a table a tuple of pairs.
    rule_options: tuple[tuple[str, object], ...] = ()
    follows_flake8: bool = False  # report nothing that flake8 lets pass
    patterns: "tuple[PatternRule, ...]" = ()  # the user's own rules


class OtherCells(Record):
    """What the rest of a notebook does with names. Each bound one has its origin."""

    bound_before: dict[str, str]
    bound_after: dict[str, str]
    read: frozenset[str]


class FileFacts(Record):
    """Rules do no I/O, so all that they know of a file's place is here."""

    path: str = ""  # absolute; empty for a text that is in no file
    is_stub: bool = False
    cells: OtherCells | None = None  # set if the text is a cell of a notebook
    is_first_party: Callable[[str], bool] = lambda module: False
    package: str = ""  # the outermost one that holds it, if a selected rule asks
    is_executable: bool | None = None  # if a selected rule asks, and it can be known
    dotted_package: str = ""  # the whole name of the innermost one, with `package`
