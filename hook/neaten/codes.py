"""The codes of findings, but for lint rules. `--explain` prints these."""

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
BROKEN_IMPORT = "broken-import"
ACROSS_FILES = {
    BROKEN_IMPORT: (
        "One of the project's own modules, or a name from one, is imported but is not"
        " there. Add its file to the commit, or update the import."
    ),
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
MATCH = "match"  # the code of what `--find` finds
# A line cannot be indented apart from its block, so these fixes go together.
BLOCKWISE = ("indentation", "one-statement")
