"""How isort shares out a module's names among statements, and orders both."""

from librt.strings import StringWriter

from neaten.lint.imports.keys import flag, number, type_key, write_natural
from neaten.lint.imports.options import ImportOptions
from neaten.lint.imports.statements import Member, Statement


def arrange(group: list[Statement], options: ImportOptions) -> list[Statement]:
    """Merge the statements of one module, and give each result its key.

    The results share a key, and so keep the order that they have here.
    """
    whole = group[0].emptied()
    if whole.is_from:
        places: dict[str, int] = {}
        for statement in group:
            whole.has_trailing_comma |= statement.has_trailing_comma
            for member in statement.members:
                whole.take_member(member, places)
        statements = _share_out(whole, options)
        _return_comments(group, statements)
    else:
        statements = _plain_imports(group)
    for statement in statements:
        statement.key = _statement_key(statement, whole, options)
    return statements


def _plain_imports(group: list[Statement]) -> list[Statement]:
    """`import a` comes first, and the aliases stay in their order."""
    by_alias: dict[str, Statement] = {}
    for statement in group:
        merged = by_alias.setdefault(statement.members[0].alias, statement.emptied())
        merged.members = statement.members
        merged.take_comments(statement)
    return sorted(by_alias.values(), key=lambda one: bool(one.members[0].alias))


def _share_out(whole: Statement, options: ImportOptions) -> list[Statement]:
    """The names stay in one order, so a renamed one cuts the plain ones in two.

    from a import b, c
    from a import d as e
    from a import f
    """
    is_single = (
        options.force_single_line and whole.module not in options.single_line_exclusions
    )
    members = _in_order(whole.members, options, is_single)
    apart = {member.name for member in members if member.name == "*"}
    if not options.combine_as_imports:
        apart |= {member.name for member in members if member.alias}
    runs: list[list[Member]] = []
    # A name with a comment stands alone, ahead of the first run of plain names.
    ahead = [member for member in members if member.inline and member.name not in apart]
    hoisted = set(ahead)
    run: list[Member] = []
    for member in members:
        if is_single or member.name in apart:
            runs.append([member])
            run = []
            continue
        runs += [[alone] for alone in ahead]
        ahead = []
        if member not in hoisted:
            if not run:
                runs.append(run)
            run.append(member)
    stays_open = whole.has_trailing_comma and not is_single and not apart
    statements = [whole.emptied() for _ in runs]
    for statement, run in zip(statements, runs, strict=True):
        statement.members = run
        statement.has_trailing_comma = stays_open and not run[0].inline
    return statements


def _in_order(
    members: list[Member], options: ImportOptions, is_single: bool
) -> list[Member]:
    """A name's aliases follow it. Names that tie stay as they were."""
    stay = options.only_sections or (options.no_inline_sort and not is_single)
    places: dict[str, int] = {}

    def key_of(member: Member) -> tuple[bool, str, int, str]:
        name = member.name
        if options.force_alphabetical_sort_within_sections:
            name = name.lower()
        return (
            name != "*",
            "" if stay else _name_key(name, type_key(name, options), options, False),
            places.setdefault(member.name, len(places)),
            "" if options.only_sections else _natural(member.alias),
        )

    return sorted(members, key=key_of)


def _return_comments(group: list[Statement], statements: list[Statement]) -> None:
    """A comment about a whole statement goes where its first name went."""
    homes = {member.text: home for home in statements for member in home.members}
    for statement in group:
        homes[statement.members[0].text].take_comments(statement)


def _name_key(name: str, kind: str, options: ImportOptions, is_plain: bool) -> str:
    if not options.case_sensitive:
        name = name.lower()
    by_length = options.length_sort or (options.length_sort_straight and is_plain)
    length = number(len(name)) if by_length else ""
    return flag(name not in options.force_to_top) + kind + length + _natural(name)


def _statement_key(line: Statement, whole: Statement, options: ImportOptions) -> str:
    key = flag(line.is_from != options.from_first)
    if options.star_first and line.is_from:
        key += flag(all(member.name != "*" for member in whole.members))
    if not options.only_sections:
        module = _mark_dots(line.module, " " if options.reverse_relative else "_")
        key += _name_key(module, "", options, not line.is_from)
    if options.force_sort_within_sections:
        key = _line_key(line, options) + key
    return flag(line.is_lazy) + key


def _line_key(statement: Statement, options: ImportOptions) -> str:
    """When both kinds of import are mixed, what follows the first word is compared."""
    module = statement.module
    if options.sort_relative_in_force_sorted_sections:
        module = _mark_dots(module, " " if options.reverse_relative else "_")
    elif options.reverse_relative and module.strip("."):
        module = _mark_dots(module, " ")
    names = ", ".join(member.text for member in statement.members)
    if not statement.is_from:
        rest = names.removeprefix(module)
    elif options.group_by_package:
        rest = ""
    else:
        rest = ("." if options.lexicographical else " import ") + names
    key = flag((module + rest).partition(" ")[0] not in options.force_to_top)
    module_has_case = options.order_by_type
    if options.honor_case_in_force_sorted_sections:
        module_has_case = options.case_sensitive
    line = module if module_has_case else module.lower()
    line += rest if options.order_by_type else rest.lower()
    if options.length_sort:
        key += number(len(line))
    return key + _natural(line)


def _natural(text: str) -> str:
    key = StringWriter()
    write_natural(key, text, numbers_first=True)
    return key.getvalue()


def _mark_dots(module: str, mark: str) -> str:
    """The mark sorts before a dot or after it, and so says which depth comes first."""
    name = module.lstrip(".")
    return module if name == module else module.removesuffix(name) + mark + name
