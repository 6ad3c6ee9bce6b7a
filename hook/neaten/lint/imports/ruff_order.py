"""How Ruff shares out a module's names among statements, and orders both."""

from neaten.lint.imports.keys import flag, member_key, natural, number, type_key
from neaten.lint.imports.options import ImportOptions
from neaten.lint.imports.statements import Member, Statement
from neaten.text.width import display_width


def arrange(group: list[Statement], options: ImportOptions) -> list[Statement]:
    """Merge the statements of one module, and give each result its key."""
    first = group[0]
    stands_alone = not first.is_from or (
        options.force_single_line
        and first.module.lstrip(".") not in options.single_line_exclusions
    )
    merged: dict[str, Statement] = {}  # by its one member, or "" for the shared one
    members: dict[str, Member] = {}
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
            home.take_member(member, members)
    statements = list(merged.values())
    for statement in statements:
        for member in statement.members:
            member.key = name_key(member.name, options) if first.is_from else ""
            member.key += natural(member.alias, False)
        if len(statement.members) > 1:
            statement.members.sort(key=member_key)
        statement.key = statement_key(statement, options)
    return statements


def may_share(member: Member, options: ImportOptions) -> bool:
    return member.name != "*" and (options.combine_as_imports or not member.alias)


def keeps_trailing_comma(statement: Statement, options: ImportOptions) -> bool:
    """Not if splitting the statement leaves no two of its names together."""
    if not statement.has_trailing_comma or len(statement.members) == 1:
        return statement.has_trailing_comma
    shared = [member.text for member in statement.members if may_share(member, options)]
    return len(shared) == len(statement.members) or len(set(shared)) > 1


def name_key(name: str, options: ImportOptions) -> str:
    key = flag(name != "*") + type_key(name, options)
    if options.length_sort:
        key += number(display_width(name))
    return key + spelling_key(name, options)


def statement_key(statement: Statement, options: ImportOptions) -> str:
    module = statement.module
    name = module.lstrip(".")
    key = flag(statement.is_lazy)
    if not options.force_sort_within_sections:
        key += flag(statement.is_from != options.from_first)
    key += flag(name not in options.force_to_top)
    by_length = options.length_sort or (
        options.length_sort_straight and not statement.is_from
    )
    key += number(display_width(module) if by_length else 0)
    dots = len(module) - len(name)
    key += flag(dots == 0)
    key += number(dots if options.reverse_relative else max(1000 - dots, 0))
    key += spelling_key(name, options) + flag(statement.is_from)
    return key + statement.members[0].key


def spelling_key(name: str, options: ImportOptions) -> str:
    """Case only breaks ties, unless it is asked to count."""
    exact = natural(name, False)
    return exact if options.case_sensitive else natural(name.lower(), False) + exact
