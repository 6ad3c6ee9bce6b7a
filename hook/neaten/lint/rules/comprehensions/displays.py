"""Calls of `list`, `set`, `dict` and `tuple` that brackets can stand in for."""

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import insert, replace, token_after
from neaten.lint.file import File
from neaten.lint.options import UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.precedence import has_own_parentheses
from neaten.lint.questions.values import is_same
from neaten.lint.registry import Option, rule
from neaten.syntax.view import (
    Call,
    Comprehension,
    Dict,
    DictComprehension,
    Field,
    ForClause,
    FString,
    Generator,
    List,
    ListComprehension,
    Name,
    Named,
    Node,
    Span,
    Starred,
    Tuple,
)

ALLOWS_KEYWORDS = Option(
    "flake8-comprehensions.allow-dict-calls-with-keyword-arguments", False
)
BRACKETS = {
    "dict": ("{", "}"),
    "list": ("[", "]"),
    "set": ("{", "}"),
    "tuple": ("(", ")"),
}


def rebracketed(
    file: File, call: Call, inner: Node | None, opener: str, closer: str
) -> Fix:
    """New brackets take the place of the call's, and of those of its one argument."""
    opening = Span(call.start, call.parentheses.start + 1)
    closing = Span(call.end - 1, call.end)
    is_bare = isinstance(inner, Generator) and not has_own_parentheses(inner)
    if inner and not is_bare:
        opening = Span(call.start, inner.start + 1)
        closing = Span(inner.end - 1, call.end)
    if (
        opener == "{"
        and file.source[call.start - 1] == ord("{")
        and call.enclosing(Field)
    ):
        opener, closer = " {", "} "  # `{{` would be text in an f-string
    fix = replace(opening, opener + _comments_in(file, opening))
    return fix + replace(closing, _comments_in(file, closing) + closer)


def _comments_in(file: File, brackets: Span) -> str:
    """Where there are only brackets, names and commas, each `#` starts one."""
    lines = file.text(brackets).split("\n")
    return "".join(f"  {line[line.index('#') :]}\n" for line in lines if "#" in line)


def sole_loop(comprehension: Comprehension) -> ForClause | None:
    """Its one plain `for`, if it has no `if`."""
    loop, *others = comprehension.loops
    return None if others or comprehension.conditions or loop.is_async else loop


def _is_pair(node: Node) -> bool:
    elements = node.elements if isinstance(node, Tuple) else []
    return len(elements) == 2 and not any(
        isinstance(each, Starred) for each in elements
    )


def _as_entry(file: File, pair: Node) -> Fix:
    """`key: value` for `(key, value)`."""
    key, value = pair.children
    tokens = file.tree.tokens
    comma = token_after(file, key.outer.end)
    fix = replace(Span(tokens.start(comma), tokens.end(comma)), ":")
    for gap in (
        Span(pair.outer.start, key.outer.start),
        Span(value.outer.end, pair.outer.end),
    ):
        fix += replace(gap, _comments_in(file, gap))
    if file.source[pair.outer.end : pair.outer.end + 1].isalpha():
        fix += insert(pair.outer.end, " ")  # as in `(a, b)for`
    for part in (key, value):
        if isinstance(part, Named):
            fix += replace(part.outer, f"({part.text})")
    return fix


def _from_generator(file: File, call: Call, inner: Node, name: str) -> None:
    if not isinstance(inner, Generator):
        return
    loop = sole_loop(inner)
    if loop and isinstance(loop.target, Name) and is_same(inner.element, loop.target):
        fix = rewrite(file, call, f"{name}($ITEMS)", items=loop.iterable)
        file.report(call, f"give the items straight to '{name}'", fix)
    else:
        fix = rebracketed(file, call, inner, *BRACKETS[name])
        file.report(call, f"write a {name} comprehension", fix)


@rule("unnecessary-generator-list", "C400", match="list($INNER)", fix=UNSAFE)
def unnecessary_generator_list(file: File, call: Call, inner: Node) -> None:
    """A list comprehension does the same, with no generator in between.

    Flagged:
        names = list(user.name for user in users)
    Fixed:
        names = [user.name for user in users]
    Fine:
        names = tuple(user.name for user in users)
    """
    _from_generator(file, call, inner, "list")


@rule("unnecessary-generator-set", "C401", match="set($INNER)", fix=UNSAFE)
def unnecessary_generator_set(file: File, call: Call, inner: Node) -> None:
    """A set comprehension does the same, with no generator in between.

    Flagged:
        towns, seen = set(user.town for user in users), set(user for user in users)
    Fixed:
        towns, seen = {user.town for user in users}, set(users)
    Fine:
        towns = frozenset(user.town for user in users)
    """
    _from_generator(file, call, inner, "set")


def _from_pairs(file: File, call: Call, inner: Comprehension) -> None:
    if _is_pair(inner.element):
        fix = rebracketed(file, call, inner, "{", "}") + _as_entry(file, inner.element)
        file.report(call, "write a dict comprehension", fix)


@rule("unnecessary-generator-dict", "C402", match="dict($INNER)", fix=UNSAFE)
def unnecessary_generator_dict(file: File, call: Call, inner: Node) -> None:
    """A dict comprehension does the same, with no generator and no pairs.

    Flagged:
        by_id = dict((user.id, user) for user in users)
    Fixed:
        by_id = {user.id: user for user in users}
    Fine:
        options = dict(line.split("=") for line in lines)
    """
    if isinstance(inner, Generator):
        _from_pairs(file, call, inner)


@rule("unnecessary-list-comprehension-set", "C403", match="set($INNER)", fix=UNSAFE)
def unnecessary_list_comprehension_set(file: File, call: Call, inner: Node) -> None:
    """The list is built only to be turned into a set.

    Flagged:
        towns = set([user.town for user in users])
    Fixed:
        towns = {user.town for user in users}
    Fine:
        towns = frozenset([user.town for user in users])
    """
    if isinstance(inner, ListComprehension):
        file.report(
            call, "write a set comprehension", rebracketed(file, call, inner, "{", "}")
        )


@rule("unnecessary-list-comprehension-dict", "C404", match="dict($INNER)", fix=UNSAFE)
def unnecessary_list_comprehension_dict(file: File, call: Call, inner: Node) -> None:
    """The list of pairs is built only to be turned into a dict.

    Flagged:
        by_id = dict([(user.id, user) for user in users])
    Fixed:
        by_id = {user.id: user for user in users}
    Fine:
        by_id = dict([(user.id, user) for user in users], default=None)
    """
    if isinstance(inner, ListComprehension):
        _from_pairs(file, call, inner)


@rule("unnecessary-literal-set", "C405", match="set($INNER)", fix=UNSAFE)
def unnecessary_literal_set(file: File, call: Call, inner: Node) -> None:
    """Braces make the set directly.

    Flagged:
        vowels, seen = set(["a", "e"]), set(())
    Fixed:
        vowels, seen = {"a", "e"}, set()
    Fine:
        vowels = set("ae")
    """
    if not isinstance(inner, List | Tuple):
        return
    if inner.elements:
        fix = rebracketed(file, call, inner, "{", "}") + _without_lone_comma(
            file, inner
        )
        file.report(call, "write this set in braces", fix)
    else:
        file.report(call, "write 'set()'", replace(call.parentheses, "()"))


def _without_lone_comma(file: File, display: List | Tuple) -> Fix:
    """That of `(a,)`. In other brackets, it would have the formatter split them."""
    first, *others = display.elements or [display]
    rest = Span(first.outer.end, display.end - 1)
    is_lone = isinstance(display, Tuple) and not others and file.text(rest) == ","
    return replace(rest, "") if is_lone else Fix([])


@rule("unnecessary-literal-dict", "C406", match="dict($INNER)", fix=UNSAFE)
def unnecessary_literal_dict(file: File, call: Call, inner: Node) -> None:
    """Braces make the dict directly, with no pairs.

    Flagged:
        ports = dict([("http", 80), ("https", 443)])
    Fixed:
        ports = {"http": 80, "https": 443}
    Fine:
        ports = dict([("http", 80), secure])
    """
    if isinstance(inner, List | Tuple) and all(map(_is_pair, inner.elements)):
        fix = rebracketed(file, call, inner, "{", "}") + _without_lone_comma(
            file, inner
        )
        for pair in inner.elements:
            fix.replacements += _as_entry(file, pair).replacements
        file.report(call, "write this dict in braces", fix)


@rule(
    "unnecessary-collection-call", "C408", calls=("dict", "list", "tuple"), fix=UNSAFE
)
def unnecessary_collection_call(file: File, call: Call) -> None:
    """Brackets are faster than a call, and mean the same whatever is imported.

    Flagged:
        jobs, limits = list(), dict(cpu=2, memory=512)
    Fixed:
        jobs, limits = [], {"cpu": 2, "memory": 512}
    Fine:
        limits = dict(defaults, cpu=2)
    Fine [flake8-comprehensions.allow-dict-calls-with-keyword-arguments=True]:
        limits = dict(cpu=2, memory=512)
    """
    if call.arguments or call.unpacks:
        return
    name, keywords = file.resolve(call.function), call.keywords
    if keywords and (name != "dict" or file.option(ALLOWS_KEYWORDS)):
        return
    fix = rebracketed(file, call, None, *BRACKETS[name])
    string = call.enclosing(FString) if keywords else None
    quote = "'" if string and string.text.endswith('"') else '"'
    for keyword in keywords:
        key = Span(keyword.start, keyword.value.outer.start)
        fix.replacements += replace(key, f"{quote}{keyword.name}{quote}: ").replacements
    # Python reads the name `ℓ` as `l`, but not the string.
    is_sure = all((keyword.name or "").isascii() for keyword in keywords)
    file.report(call, f"write this {name} in brackets", fix if is_sure else None)


@rule(
    "unnecessary-literal-within-tuple-call", "C409", match="tuple($INNER)", fix=UNSAFE
)
def unnecessary_literal_within_tuple_call(file: File, call: Call, inner: Node) -> None:
    """Parentheses make the tuple directly.

    Flagged:
        size, names = tuple([3, 4]), tuple(["only"])
    Fixed:
        size, names = (3, 4), ("only",)
    Fine:
        size = tuple(sides)
    """
    if isinstance(inner, List | Tuple):
        fix = rebracketed(file, call, inner, "(", ")")
        if len(inner.elements) == 1:
            end = inner.elements[0].outer.end
            if file.tree.tokens.text_of(token_after(file, end)) != b",":
                fix += insert(end, ",")
        file.report(call, "write this tuple in parentheses", fix)


@rule("unnecessary-literal-within-list-call", "C410", match="list($INNER)", fix=UNSAFE)
def unnecessary_literal_within_list_call(file: File, call: Call, inner: Node) -> None:
    """Square brackets make the list directly.

    Flagged:
        size = list((3, 4))
    Fixed:
        size = [3, 4]
    Fine:
        sizes = list({3, 4})
    """
    if isinstance(inner, List | Tuple):
        fix = rebracketed(file, call, inner, "[", "]") + _without_lone_comma(
            file, inner
        )
        file.report(call, "write this list in square brackets", fix)


@rule("unnecessary-list-call", "C411", match="list($INNER)", fix=UNSAFE)
def unnecessary_list_call(file: File, call: Call, inner: Node) -> None:
    """A list comprehension gives a new list, which `list` only copies.

    Flagged:
        names = list([user.name for user in users])
    Fixed:
        names = [user.name for user in users]
    Fine:
        names = list({user.name for user in users})
    """
    if isinstance(inner, ListComprehension):
        file.report(
            call, "this is a list already", rebracketed(file, call, inner, "[", "]")
        )


@rule("unnecessary-literal-within-dict-call", "C418", match="dict($INNER)", fix=UNSAFE)
def unnecessary_literal_within_dict_call(file: File, call: Call, inner: Node) -> None:
    """Braces give a new dict, which `dict` only copies.

    Flagged:
        ports = dict({"http": 80})
    Fixed:
        ports = {"http": 80}
    Fine:
        ports = dict({"http": 80}, https=443)
    """
    if isinstance(inner, Dict | DictComprehension):
        file.report(
            call, "this is a dict already", rebracketed(file, call, inner, "{", "}")
        )
