"""Questions about the shape of an expression, which decide how it is enclosed."""

from typing import Final

from mypy_extensions import i64

from neaten.style.line.spacing import DOT_PRIORITY, PRIORITIES
from neaten.style.spelling.strings import has_broken_field
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.literals import first_quote, quote_size
from neaten.syntax.tree import Tree
from neaten.text.characters import LF
from neaten.text.columns import NONE
from neaten.text.searching import find_byte

# When an expression outside any brackets takes parentheses.
NEVER: Final[i64] = 0
TO_FIT: Final[i64] = 1  # if it is too long, and they make it fit
TO_SPLIT: Final[i64] = 2  # if it is too long
ALWAYS: Final[i64] = 3

# The places that differ in what may stand there without parentheses.
ELSEWHERE: Final[i64] = 0
IN_TEST: Final[i64] = 1  # a walrus may
IN_VALUE: Final[i64] = 2  # of an assignment, where `yield` may
IN_ANNOTATION: Final[i64] = 3  # or in the value of a type alias
AFTER_AWAIT: Final[i64] = 4


def core_of(tree: Tree, node: i64) -> i64:
    """Without its parentheses, except those of a tuple or a generator."""
    while tree.kind(node) == nk.PARENTHESES:
        inner = tree.kind(node - 1)
        if inner == nk.TUPLE or inner == nk.GENERATOR:
            break
        node -= 1
    return node


def is_parenthesized(tree: Tree, node: i64) -> bool:
    return core_of(tree, node) != node


def is_tuple(tree: Tree, node: i64) -> bool:
    kind = tree.kind(tree.without_parentheses(node))
    return kind == nk.TUPLE or kind == nk.EMPTY_TUPLE


def with_one_pair(tree: Tree, node: i64) -> i64:
    """A tuple without the parentheses around its own. Other nodes stay as they are."""
    return core_of(tree, node) if is_tuple(tree, node) else node


def is_operator_run(kind: i64) -> bool:
    return nk.POWER <= kind <= nk.PRODUCT and kind != nk.NOT


def ends_in_brackets(kind: i64) -> bool:
    return nk.PARENTHESES <= kind <= nk.DICT_COMPREHENSION or (
        kind == nk.CALL or kind == nk.SUBSCRIPT
    )


def ends_in_filled_brackets(tree: Tree, node: i64) -> bool:
    if not ends_in_brackets(tree.kind(node)):
        return False
    tokens = tree.tokens
    closer = tree.last(node)
    return tokens.partner(closer) < closer - 1 or tokens.has_comments(closer, closer)


def is_multiline_string(tree: Tree, node: i64) -> bool:
    kind = tree.kind(node)
    if kind != nk.STRING and kind != nk.FSTRING:
        return False
    tokens = tree.tokens
    if kind == nk.FSTRING and tokens.has_comments(
        tree.first(node) + 1, tree.last(node)
    ):
        return is_triple_quoted(tree, node)
    for token in range(tree.first(node), tree.last(node) + 1):
        end = tokens.end(token)
        if find_byte(tokens.text, LF, tokens.start(token), end) < end:
            return is_triple_quoted(tree, node)
    return False


def is_triple_quoted(tree: Tree, string: i64) -> bool:
    text = tree.tokens.text
    return quote_size(text, first_quote(text, tree.start(string))) == 3


def is_broken_fstring(tree: Tree, node: i64) -> bool:
    is_fstring = tree.kind(node) == nk.FSTRING
    return is_fstring and has_broken_field(tree.tokens, tree.first(node))


def is_fluent(tree: Tree, node: i64) -> bool:
    """A chain with two dots after brackets splits before them: `a.b().c().d`."""
    count: i64 = 0
    while nk.is_trailer(tree.kind(node)) and count < 2:
        inner = tree.first_child(node)
        if tree.kind(node) == nk.ATTRIBUTE and dot_may_break(tree, inner):
            count += 1
        node = inner
    return count >= 2


def dot_may_break(tree: Tree, before: i64) -> bool:
    kind = tree.kind(before)
    return kind == nk.CALL or kind == nk.SUBSCRIPT or is_parenthesized(tree, before)


def need_for_parentheses(tree: Tree, node: i64, place: i64) -> i64:
    kind = tree.kind(node)
    if place == AFTER_AWAIT and (kind >= nk.AWAIT or kind == nk.UNARY):
        return ALWAYS
    if kind == nk.NAMED:
        return TO_SPLIT if place == IN_TEST else ALWAYS
    if kind == nk.CAPTURE and tree.text_of(node) != b"_":
        return TO_SPLIT
    if kind == nk.STARRED:  # `(*a)` does not parse
        return NEVER
    if kind != nk.YIELD:
        return need_of_operand(tree, node)
    if place != IN_VALUE:
        return ALWAYS
    if tree.last_child(node) == NONE:
        return NEVER
    need = need_of_operand(tree, node - 1)
    return NEVER if need == TO_FIT else need


def need_of_operand(tree: Tree, node: i64) -> i64:
    """A prefix or a trailer is enclosed as its operand would be."""
    kind = tree.kind(node)
    while kind == nk.UNARY or kind == nk.NOT or kind == nk.AWAIT:
        node -= 1
        kind = tree.kind(node)
    if nk.is_trailer(kind) and is_fluent(tree, node):
        return TO_SPLIT
    while nk.is_trailer(kind):
        node = tree.first_child(node)
        kind = tree.kind(node)
    if kind <= nk.FSTRING:
        has_lines = is_multiline_string(tree, node) or is_broken_fstring(tree, node)
        return NEVER if has_lines else TO_FIT
    if nk.PARENTHESES <= kind <= nk.GENERATOR or formats_multiline_string(tree, node):
        return NEVER
    return TO_SPLIT


def formats_multiline_string(tree: Tree, node: i64) -> bool:
    """As in `'''…''' % (a, b)`, which splits at its brackets."""
    kind = tree.kind(node)
    if not is_operator_run(kind) or kind == nk.OR or kind == nk.AND:
        return False
    left = tree.child_before(node, node - 1)
    right = core_of(tree, node - 1)
    return (
        tree.first(left) == tree.first(node)
        and is_multiline_string(tree, core_of(tree, left))
        and ends_in_brackets(tree.kind(node - 1))
        and not tree.tokens.has_comments(tree.first(node) + 1, tree.first(right))
        and not tree.tokens.has_comments(tree.last(right) + 1, tree.last(node))
    )


def prefers_own_brackets(tree: Tree, root: i64, is_pattern: bool = False) -> bool:
    """Is it split at its own brackets before parentheses are added around it?

    That takes one loosest operator at most, with brackets at one end: `a + [b, c]`.
    """
    has_brackets = False
    loosest: i64 = 0
    count: i64 = 0
    node = root
    while node >= tree.subtree_start(root):
        kind = tree.kind(node)
        priority = priority_of(tree, node)
        if priority > loosest:
            loosest = priority
            count = 0
        if priority == loosest and priority:
            count += operator_count(tree, node)
        has_brackets = has_brackets or ends_in_brackets(kind)
        if kind == nk.CALL or kind == nk.SUBSCRIPT:
            node = tree.first_child(node)
        elif nk.FSTRING <= kind <= nk.GENERATOR:
            node = tree.subtree_start(node) - 1
        else:
            node -= 1
    if not has_brackets or count > 1:
        return False
    return loosest <= 2 * DOT_PRIORITY or has_brackets_at_an_end(tree, root, is_pattern)


def priority_of(tree: Tree, node: i64) -> i64:
    """Twice its operators' priority, which leaves room for `~` above `**`."""
    kind = tree.kind(node)
    if kind == nk.ATTRIBUTE:
        return 2 * DOT_PRIORITY if ends_in_brackets(tree.kind(node - 1)) else 0
    if kind == nk.UNARY and tree.tokens.text[tree.start(node)] == ord("~"):
        return 2 * PRIORITIES[tk.POWER] + 1
    if is_operator_run(kind) or kind == nk.CONDITIONAL:
        return 2 * PRIORITIES[tree.kind_after(tree.child_before(node, node - 1))]
    return 0


def operator_count(tree: Tree, node: i64) -> i64:
    """Up to two."""
    before_last = tree.child_before(node, node - 1)
    has_three = before_last != NONE and tree.child_before(node, before_last) != NONE
    return 2 if has_three else 1


def has_brackets_at_an_end(tree: Tree, root: i64, is_pattern: bool) -> bool:
    """A subscript does not count, nor does a class pattern of keywords alone."""
    if tree.kind(root) == nk.AS:
        root = tree.first_child(root)
    last = root
    while tree.kind(last) >= nk.AWAIT or tree.kind(last) in (nk.UNARY, nk.YIELD):
        if tree.last_child(last) == NONE:
            break
        last -= 1
    first = root
    while nk.is_trailer(tree.kind(first)) or is_operator_run(tree.kind(first)):
        first = tree.first_child(first)
    if is_pattern and tree.kind(last) == nk.CALL:
        if tree.tokens.kind(tree.last(tree.first_child(last)) + 3) == tk.KEYWORD_EQUAL:
            last = first
    return splits_well(tree, last) or splits_well(tree, first)


def splits_well(tree: Tree, node: i64) -> bool:
    is_subscript = tree.kind(core_of(tree, node)) == nk.SUBSCRIPT
    return not is_subscript and ends_in_filled_brackets(tree, node)


def can_split(tree: Tree, node: i64) -> bool:
    """Has an annotation anywhere to break?"""
    kind = tree.kind(node)
    while kind in (nk.ATTRIBUTE, nk.UNARY, nk.NOT, nk.LAMBDA, nk.STARRED):
        node -= 1
        kind = tree.kind(node)
    if kind == nk.CALL and is_parenthesized(tree, tree.first_child(node)):
        return True
    if ends_in_brackets(kind):
        return ends_in_filled_brackets(tree, node)
    return kind > nk.FSTRING and kind != nk.NAMED
