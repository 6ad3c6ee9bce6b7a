"""Writing one statement out: on a line if it may be, and else a name on each."""

from typing import Final

from neaten.lint.imports.options import ImportOptions
from neaten.lint.imports.statements import Statement
from neaten.text.pragmas import without_pragma
from neaten.text.width import display_width

# Those of isort's modes that fill their lines.
GRID: Final = 0
VERTICAL_GRID: Final = 4
VERTICAL_GRID_GROUPED: Final = 5


def write(statement: Statement, indent: str, step: str, options: ImportOptions) -> str:
    """Whole lines. `step` is one level of the file's indentation."""
    members = statement.members
    text = lines_of(statement.above, indent)
    line = indent + statement.head + ", ".join([member.text for member in members])
    comments = statement.inner_comments()
    cannot_wrap = not statement.is_from or members[0].name == "*"
    if cannot_wrap or (may_join(statement, options) and fits(line, comments, options)):
        return text + line + end_line(comments)
    opening = indent + statement.head + "("
    mode = options.multi_line_output
    if mode in (GRID, VERTICAL_GRID, VERTICAL_GRID_GROUPED) and not comments:
        return text + filled(statement, opening, indent, indent + step, options)
    text += opening + end_line(statement.inline)
    parts = [text]
    for member in members:
        has_comma = options.include_trailing_comma or member is not members[-1]
        parts.append(lines_of(member.above, indent + step))
        parts.append(indent + step + member.text + ("," if has_comma else ""))
        parts.append(end_line(member.inline))
        parts.append(lines_of(member.below, indent + step))
    return "".join(parts) + indent + ")" + end_line(statement.trailing)


def may_join(statement: Statement, options: ImportOptions) -> bool:
    members = statement.members
    if statement.has_trailing_comma and options.split_on_trailing_comma:
        return False
    if 0 < options.force_grid_wrap <= len(members):
        return False
    if len(members) > 1:
        for member in members:
            if member.has_comments():
                return False
            if member.alias and options.force_wrap_aliases:
                return False
    return True


def fits(line: str, comments: tuple[str, ...], options: ImportOptions) -> bool:
    for comment in comments:
        counted = without_pragma(comment) if options.dialect == "ruff" else comment
        if counted:
            line += "  " + counted
    if "\t" in line:
        line = line.expandtabs(options.tab_width)
    return display_width(line) <= options.line_length


def filled(
    statement: Statement, opening: str, indent: str, inner: str, options: ImportOptions
) -> str:
    """As many names on each line as fit."""
    mode = options.multi_line_output
    words = [member.text + "," for member in statement.members]
    if not options.include_trailing_comma:
        words[-1] = words[-1][:-1]
    words[-1] += "" if mode == VERTICAL_GRID_GROUPED else ")"
    if mode == GRID:
        inner = indent + " " * (len(opening) - len(indent))
        lines = [opening + words[0]]
    else:
        lines = [opening, inner + words[0]]
    for word in words[1:]:
        if fits(f"{lines[-1]} {word}", (), options):
            lines[-1] += " " + word
        else:
            lines.append(inner + word)
    if mode == VERTICAL_GRID_GROUPED:
        lines.append(indent + ")")
    return "\n".join(lines) + "\n"


def lines_of(comments: tuple[str, ...], indent: str) -> str:
    if not len(comments):
        return ""
    return "".join([f"{indent}{comment}\n" for comment in comments])


def end_line(comments: tuple[str, ...]) -> str:
    return "  " + "  ".join(comments) + "\n" if len(comments) else "\n"
