"""The families of rules. Each is a module or a package of lint/rules/."""

from neaten.records import Record


class Family(Record):
    prefixes: tuple[str, ...]  # of its codes; the first is its name
    module: str
    about: str


FAMILIES = (
    Family(("F",), "pyflakes", "Mistakes with names, formats and statements"),
    Family(("E", "W"), "pycodestyle", "What PEP 8 asks, beyond formatting"),
    Family(("B",), "bugbear", "Likely bugs"),
    Family(("COM",), "commas", "Stray commas"),
    Family(("ISC",), "concatenation", "Strings that stand side by side"),
    Family(("T10",), "debugger", "Debuggers left in the code"),
    Family(("I",), "import_order", "The order of imports"),
    Family(("C90",), "mccabe", "Functions with too many paths"),
    Family(("RUF",), "assorted", "Assorted mistakes, and suppression comments"),
    Family(("UP",), "upgrade", "Newer syntax that the target version allows"),
    Family(("C4",), "comprehensions", "Needless steps in making a collection"),
    Family(("SIM",), "simplify", "Code that has a simpler form"),
    Family(
        ("PLC", "PLE", "PLR", "PLW"),
        "pylint",
        "Conventions, errors, refactorings and warnings",
    ),
    Family(("PIE",), "redundancy", "Code that adds nothing"),
    Family(("PYI",), "stubs", "Stubs and annotations"),
    Family(("PT",), "pytest_style", "Tests written for pytest"),
    Family(("FURB",), "modernize", "What the standard library does more plainly"),
    Family(("PERF",), "performance", "Loops that do needless work"),
    Family(
        ("TC",), "type_checking", "Imports and types that only a type checker needs"
    ),
    Family(("ASYNC",), "asynchronous", "Blocking and mistakes in async code"),
    Family(("YTT",), "versions", "Tests of Python's version that will break"),
    Family(("RET",), "returns", "How functions return"),
    Family(("G",), "logging_format", "The arguments of logging calls"),
    Family(("LOG",), "logging_use", "Mistakes with the logging module"),
    Family(("EXE",), "executable", "Shebangs, and the executable bit"),
    Family(("FA",), "future_annotations", "Annotations that need the future import"),
    Family(("PGH",), "blanket", "Blanket suppressions, and mistyped mocks"),
    Family(("FLY",), "joining", "Joins that an f-string says better"),
    Family(
        ("INT",), "translation", "Strings that are formatted before they are translated"
    ),
    Family(("N",), "naming", "Names, as PEP 8 has them"),
    Family(("DTZ",), "timezones", "Times with no zone"),
    Family(("TRY",), "exceptions", "How exceptions are raised and caught"),
    Family(("S",), "security", "Risky calls, and silenced exceptions"),
    Family(("PTH",), "paths", "What pathlib does better"),
    Family(("D",), "docstrings", "Docstrings"),
    Family(("BLE",), "blind_except", "Catching every exception"),
    Family(("ICN",), "import_conventions", "The usual names of imports"),
    Family(("TID",), "tidy_imports", "Imports that a project bans"),
    Family(("T20",), "printing", "Prints left in the code"),
    Family(("Q",), "quotes", "Quotes"),
    Family(("A",), "shadowing", "Names that hide builtins"),
    Family(("RSE",), "raising", "How `raise` is written"),
    Family(("ARG",), "unused_arguments", "Parameters that nothing reads"),
    Family(("EM",), "error_messages", "Messages written inside `raise`"),
)
BY_PREFIX = {prefix: family for family in FAMILIES for prefix in family.prefixes}
# What flake8's plugins call some of our rules.
OTHER_CODES = {"B001": "E722", "B950": "E501", "C818": "COM818"}

# What `--lint` runs where nothing selects, beside those of F that Ruff has by default.
OWN_DEFAULTS = frozenset("B006 COM818 E711 E722 ISC004 T100 W605".split())


def family_of(code: str) -> Family | None:
    """`C401` is of the family `C4`, and `C901` of `C90`; `EM101` is not of `E`."""
    letters = len(code.rstrip("0123456789"))
    for size in range(letters, letters + 3):
        if code[:size] in BY_PREFIX:
            return BY_PREFIX[code[:size]]
    return None
