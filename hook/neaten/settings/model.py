"""What configuration comes to: typed, frozen values."""

from typing import TYPE_CHECKING, Literal

from neaten.lint.options import LintOptions
from neaten.records import Record
from neaten.style.options import Options

if TYPE_CHECKING:
    from neaten.lint.imports.options import ImportOptions

Kind = Literal["python", "notebook", "markdown", "rst", "pyproject"]


class Value(Record):
    """What a flag or a config gives for one of our keys."""

    key: str
    value: object
    origin: str  # such as "pyproject.toml [tool.black]"


class Settings(Record):
    """All that decides what becomes of a file."""

    options: Options = Options()
    formats: bool = True
    lints: bool = False
    searches: bool = (
        False  # only the pattern in `lint` runs, and `formats` only its fixes
    )
    lint: LintOptions = LintOptions()
    disabled: frozenset[str] = frozenset()  # for users' own rules
    docs: bool = False
    kind: Kind | None = None  # None goes by the file's suffix
    python_cell_magics: tuple[str, ...] = ()
    given: tuple[Value, ...] = ()  # where the above came from; the rest are defaults
    notes: tuple[str, ...] = ()  # what the configs ask for in vain
    unhonoured: tuple[str, ...] = ()  # other linters' keys that would change the result
    unknown: tuple[Value, ...] = ()  # selectors that name no built-in rule

    def runs(self, rule: str) -> bool:
        """For a user's own rule."""
        return rule not in self.disabled

    def selects(self, rule: str) -> bool:
        """For a rule that has no code, and so is only ever selected by its name."""
        return any(
            key.endswith("select") and name == rule for key, name, _ in self.unknown
        )

    def import_order(self) -> "ImportOptions | None":
        """None unless a rule asks which modules are the project's own."""
        is_asked = not self.lint.rules.isdisjoint(("I001", "TC001", "TC002", "TC003"))
        return self.lint.imports if is_asked else None

    def origin(self, key: str) -> str | None:
        return next((value.origin for value in self.given if value.key == key), None)

    def cache_key(self) -> str:
        return repr(
            _ordered(self._replace(given=(), notes=(), unhonoured=(), unknown=()))
        )


class Running(Record):
    """How a whole run goes. None of it changes what becomes of a file."""

    check: bool = False
    diff: bool = False
    color: bool = True  # where the stream is a terminal
    quiet: bool = False
    verbose: bool = False
    workers: int | None = None
    no_cache: bool = False
    cache_dir: str | None = None


def _ordered(value: object) -> object:
    """A set's order differs from one process to the next."""
    if isinstance(value, frozenset):
        return sorted(value)
    return list(map(_ordered, value)) if isinstance(value, tuple) else value
