"""Every code that a finding can have. `--explain` and docs/codes.md come from here."""

STYLE = {
    "backslash": (
        "A line is continued with a backslash. It is joined, or split inside "
        "brackets."
    ),
    "blank-lines": (
        "There are too many or too few blank lines: two around top-level definitions,"
        " one around nested ones, none inside brackets."
    ),
    "comment": (
        "A comment lacks its space after `#`, or its place decides how the line "
        "around it is split."
    ),
    "docstring": (
        "A docstring's indentation or its leading and trailing whitespace is untidy."
    ),
    "docstring-code": (
        "With Ruff's `docstring-code-format`, the examples in a docstring are "
        "formatted like any other code."
    ),
    "escape-case": (
        "Hex escapes such as `\\xff` take lower case, and names in `\\N{...}` upper "
        "case."
    ),
    "f-string-field": (
        "In Ruff's style, the code between an f-string's braces is formatted like any "
        "other."
    ),
    "final-comma": (
        "A bracket with one item per line needs a comma after its last item. With "
        "`-C`, a bracket on one line loses it."
    ),
    "fits-on-line": (
        "Code that is spread over lines fits on fewer, and no trailing comma holds it"
        " open."
    ),
    "indentation": (
        "A line is not indented by one level for each block and each open bracket."
    ),
    "joined-strings": (
        "In Ruff's style, strings that stand side by side and fit on one line become "
        "one."
    ),
    "line-break": (
        "No line of a statement is too long, but it is split at the wrong place, or "
        "needs a split once it is formatted."
    ),
    "line-ending": (
        "The file's line ends are mixed or not the configured ones, or its last line "
        "has none."
    ),
    "number": (
        "A number takes lower-case letters, upper-case hex digits, and a digit on "
        "both sides of its point."
    ),
    "one-statement": "Each statement takes its own line, with no semicolon.",
    "parentheses": (
        "Parentheses are redundant, or are needed for clarity, as around a tuple of "
        "one."
    ),
    "quotes": (
        "A string takes the preferred quotes, unless the others need fewer "
        "backslashes."
    ),
    "spacing": (
        "The gap between two tokens, or before a comment, is not the right number of "
        "spaces."
    ),
    "string-prefix": (
        "A prefix takes lower-case `f` and `b`, has `r` first, and has no `u`."
    ),
    "too-long": "A line is longer than the limit and can be split.",
    "trailing-comma": (
        "A comma before a closing bracket asks for one item per line. Remove it to "
        "let the items share a line."
    ),
    "trailing-whitespace": "A line ends in whitespace.",
}
RULES = {
    "assert-tuple": "`assert (x, 'why')` tests a tuple, which is always true.",
    "bare-except": (
        "`except:` also catches Ctrl-C and `SystemExit`. One that raises again is let"
        " be."
    ),
    "bare-tuple": "A stray comma at the end of a statement makes a tuple.",
    "debugger": "A debugger is imported or called.",
    "duplicate-key": "A dict has the same literal key twice, so one value is lost.",
    "empty-f-string": (
        "An f-string has no fields. Fixed, unless it could become a docstring."
    ),
    "invalid-escape": (
        "A backslash starts no escape sequence, which Python warns of. Fixed without "
        "changing the value."
    ),
    "is-literal": "`is` compares identity, which a literal does not have. Use `==`.",
    "line-too-long": "A line is still too long after formatting. Off unless selected.",
    "missing-comma": (
        "Strings in a list, tuple or set are joined, perhaps for want of a comma."
    ),
    "mutable-default": "A default such as `[]` is made once and shared by all calls.",
    "none-comparison": "`== None` can be overridden. Use `is None`.",
}
ERRORS = {
    "encoding": (
        "The file's bytes are not text in the encoding that it declares, or in UTF-8."
    ),
    "io": (
        "The file could not be read or written, or changed meanwhile. It is left as "
        "it was."
    ),
    "limit": "The file is larger or more deeply nested than neaten takes.",
    "merge-conflict": "The file holds conflict markers.",
    "rule-error": (
        "One of the users' own rules raised an exception. The file is left as it was."
    ),
    "syntax-error": "The file is not valid Python.",
    "unsafe": (
        "The result would not mean the same, so nothing is written. Unless a user's "
        "rule made the change, this is a fault in neaten: please report it."
    ),
}
# Each built-in rule, and what flake8, its plugins and Ruff call it.
FLAKE8_CODES = {
    "assert-tuple": ["F631"],
    "bare-except": ["E722", "B001"],
    "bare-tuple": ["COM818", "C818"],
    "debugger": ["T100"],
    "duplicate-key": ["F601"],
    "empty-f-string": ["F541"],
    "invalid-escape": ["W605"],
    "is-literal": ["F632"],
    "line-too-long": ["E501", "B950"],
    "missing-comma": ["ISC004"],
    "mutable-default": ["B006"],
    "none-comparison": ["E711"],
}
ALIASES = {alias: rule for rule, aliases in FLAKE8_CODES.items() for alias in aliases}
# A line cannot be indented apart from its block, so these fixes go together.
BLOCKWISE = ("indentation", "one-statement")
DEFAULT_RULES = frozenset(RULES) - {"line-too-long"}
EXPLANATIONS = STYLE | RULES | ERRORS
