"""How Ruff shares out a module's names among statements, and orders both."""

from typing import Final

from librt.strings import StringWriter
from mypy_extensions import i64

from neaten.lint.imports.keys import number, type_key, write_natural
from neaten.lint.imports.options import ImportOptions
from neaten.lint.imports.statements import Member, Statement
from neaten.text.width import display_width

MOST_DOTS: Final = 255


def arrange(group: list[Statement], options: ImportOptions) -> list[Statement]:
    """Merge the statements of one module, and give each result its key."""
    first = group[0]
    stands_alone = not first.is_from or (
        options.force_single_line
        and first.module.lstrip(".") not in options.single_line_exclusions
    )
    merged: dict[str, Statement] = {}  # by its one member, or "" for the shared one
    places: dict[str, int] = {}
    for statement in group:
        stays_open = not stands_alone and keeps_trailing_comma(statement, options)
        for member in statement.members:
            is_alone = stands_alone or not may_share(member, options)
            home = merged.get(member.text if is_alone else "")
            if home is None:
                home = merged[member.text if is_alone else ""] = first.emptied()
            if member is statement.members[0]:
                home.take_comments(statement)
            elif stands_alone:  # a `noqa` must go on covering every name
                home.inline += statement.inline
                home.trailing += statement.trailing
            if stays_open and (not is_alone or len(statement.members) == 1):
                home.has_trailing_comma = True
            home.take_member(member, places)
    statements = list(merged.values())
    key = module_key(first, options)
    for statement in statements:
        if len(places) > 1:  # a key is the costliest part, and a lone name needs none
            for member in statement.members:
                member.key = name_key(member, first.is_from, options)
            statement.members.sort(key=member_key)
        statement.key = key + statement.members[0].key
    return statements


def may_share(member: Member, options: ImportOptions) -> bool:
    return member.name != "*" and (options.combine_as_imports or not member.alias)


def keeps_trailing_comma(statement: Statement, options: ImportOptions) -> bool:
    """Not if splitting the statement leaves no two of its names together."""
    if not statement.has_trailing_comma or len(statement.members) == 1:
        return statement.has_trailing_comma
    shared = [member.text for member in statement.members if may_share(member, options)]
    return len(shared) == len(statement.members) or len(set(shared)) > 1


def member_key(member: Member) -> str:
    return member.key


def name_key(member: Member, is_from: bool, options: ImportOptions) -> str:
    key = StringWriter()
    name = member.name
    if is_from:
        key.append(name != "*")
        key.write(type_key(name, options))
        write_length(key, name, options.length_sort)
        write_spelling(key, name, options)
    write_natural(key, member.alias, False)
    return key.getvalue()


def module_key(statement: Statement, options: ImportOptions) -> str:
    """What is false sorts first."""
    module = statement.module
    name = module.lstrip(".")
    dots: i64 = len(module) - len(name)
    is_from = statement.is_from
    by_length = options.length_sort or (options.length_sort_straight and not is_from)
    key = StringWriter()
    key.append(statement.is_lazy)
    key.append(is_from != options.from_first and not options.force_sort_within_sections)
    key.append(name not in options.force_to_top)
    write_length(key, module, by_length)
    key.append(dots == 0)
    if dots:
        key.write(
            number(dots if options.reverse_relative else max(MOST_DOTS - dots, 0))
        )
    write_spelling(key, name, options)
    key.append(is_from)
    return key.getvalue()


def write_length(key: StringWriter, name: str, by_length: bool) -> None:
    key.append(by_length)
    if by_length:
        key.write(number(display_width(name)))


def write_spelling(key: StringWriter, name: str, options: ImportOptions) -> None:
    """Case only breaks ties, unless it is asked to count."""
    if not options.case_sensitive:
        write_natural(key, name.lower(), False)
    write_natural(key, name, False)
