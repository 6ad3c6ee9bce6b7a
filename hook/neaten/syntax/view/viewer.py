"""Which class of the view each node of the tree gets."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.literals import BYTES, prefix_flags
from neaten.syntax.view import expressions as ex
from neaten.syntax.view import literals as li
from neaten.syntax.view import statements as st
from neaten.syntax.view.base import Node, Viewer, is_wrapper

BINARY_KINDS: Final = [nk.POWER, *range(nk.BIT_OR, nk.PRODUCT + 1)]
KINDS: Final[dict[type[Node], list[int]]] = {
    li.Name: [nk.NAME, nk.STORED_NAME, nk.DELETED_NAME, nk.CAPTURE],
    li.Constant: [nk.CONSTANT, nk.ELLIPSIS],
    li.Number: [nk.NUMBER],
    li.String: [nk.STRING, nk.JOINED_STRINGS],
    li.Bytes: [nk.STRING, nk.JOINED_STRINGS],
    li.FString: [nk.FSTRING, nk.JOINED_STRINGS],
    li.Field: [nk.FIELD],
    ex.Tuple: [nk.TUPLE, nk.EMPTY_TUPLE],
    ex.List: [nk.LIST],
    ex.Set: [nk.SET],
    ex.Dict: [nk.DICT],
    ex.ListComprehension: [nk.LIST_COMPREHENSION],
    ex.SetComprehension: [nk.SET_COMPREHENSION],
    ex.DictComprehension: [nk.DICT_COMPREHENSION],
    ex.Generator: [nk.GENERATOR],
    ex.ForClause: [nk.FOR_CLAUSE],
    ex.IfClause: [nk.IF_CLAUSE],
    ex.Yield: [nk.YIELD],
    ex.Keyword: [nk.KEYWORD, nk.STARRED],
    ex.Starred: [nk.STARRED],
    ex.Slice: [nk.SLICE],
    ex.Unary: [nk.UNARY, nk.NOT],
    ex.Attribute: [nk.ATTRIBUTE],
    ex.Call: [nk.CALL],
    ex.Subscript: [nk.SUBSCRIPT],
    ex.Await: [nk.AWAIT],
    ex.Binary: BINARY_KINDS,
    ex.Boolean: [nk.OR, nk.AND],
    ex.Comparison: [nk.COMPARISON],
    ex.Conditional: [nk.CONDITIONAL],
    ex.Lambda: [nk.LAMBDA],
    ex.Named: [nk.NAMED],
    ex.As: [nk.AS],
    ex.Parameter: [nk.PARAMETER, nk.TYPE_PARAMETER],
    st.Alias: [nk.ALIAS],
    st.Handler: [nk.EXCEPT],
    st.Case: [nk.CASE],
    st.Block: [nk.BLOCK],
    st.ExpressionStatement: [nk.EXPRESSION],
    st.Assignment: [nk.ASSIGNMENT],
    st.AugmentedAssignment: [nk.AUGMENTED_ASSIGNMENT],
    st.AnnotatedAssignment: [nk.ANNOTATED_ASSIGNMENT],
    st.TypeAlias: [nk.TYPE_ALIAS],
    st.Return: [nk.RETURN],
    st.Delete: [nk.DELETE],
    st.Assert: [nk.ASSERT],
    st.Raise: [nk.RAISE],
    st.Import: [nk.IMPORT],
    st.ImportFrom: [nk.IMPORT_FROM],
    st.Declaration: [nk.DECLARATION],
    st.Pass: [nk.JUMP],
    st.Break: [nk.JUMP],
    st.Continue: [nk.JUMP],
    st.If: [nk.IF],
    st.While: [nk.WHILE],
    st.For: [nk.FOR],
    st.Try: [nk.TRY],
    st.With: [nk.WITH],
    st.Match: [nk.MATCH],
    st.Function: [nk.FUNCTION],
    st.Class: [nk.CLASS],
    st.Module: [nk.MODULE],
}
# The class of each kind that has just one. The others are told apart in `make`.
CLASSES: Final = {kind: cls for cls, kinds in KINDS.items() for kind in kinds}


Classes = type | tuple[type, ...]  # as `isinstance` takes them


@final
class Kinds:
    """Those of the nodes whose views may be of some classes."""

    def __init__(self, classes: Classes) -> None:
        kinds = {
            kind for own in KINDS if issubclass(own, classes) for kind in KINDS[own]
        }
        self.listed: Final = vec[i64](sorted(kinds))
        self.table: Final = bytes([kind in kinds for kind in range(nk.COUNT)])


_known: Final[dict[Classes, Kinds]] = {}  # `cache` would cost more than most searches


def kinds_for(classes: Classes) -> Kinds:
    kinds = _known.get(classes)
    if kinds is None:
        kinds = _known[classes] = Kinds(classes)
    return kinds


def kinds_of(classes: Classes) -> bytes:
    """For each kind of node, whether its view may be of these classes."""
    return kinds_for(classes).table


def is_binary(kind: i64) -> bool:
    return kind == nk.POWER or nk.BIT_OR <= kind <= nk.PRODUCT


@final
class TreeViewer(Viewer):
    def view(self, index: i64) -> Node:
        tree = self.tree
        while is_wrapper(tree.kind(index)) and tree.kind(index) != nk.WITH_ITEMS:
            index -= 1
        kind = tree.kind(index)
        node = self.make(index, kind)
        if kind == nk.TUPLE or kind == nk.GENERATOR:
            if node.is_enclosed(index):
                node.start = tree.start(index + 1)
                node.end = tree.end(index + 1)
        elif kind >= nk.IF or nk.EXCEPT <= kind <= nk.BLOCK:
            self.trim(node, kind)
        return node

    def make(self, index: i64, kind: i64) -> Node:
        """The commonest come first, since calling a class from the table is slower."""
        tokens = self.tree.tokens
        if nk.is_name(kind):
            return li.Name(self, index)
        if kind == nk.ATTRIBUTE:
            return ex.Attribute(self, index)
        if kind == nk.CALL:
            return ex.Call(self, index)
        if is_binary(kind):
            return ex.Binary(self, index, index - 1)
        first = self.tree.first(index)
        if kind == nk.STRING or kind == nk.JOINED_STRINGS:
            if tokens.has_kind(tk.FSTRING_START, first, self.tree.last(index)):
                return li.FString(self, index)
            is_bytes = prefix_flags(tokens.text, tokens.start(first)) & BYTES
            return li.Bytes(self, index) if is_bytes else li.String(self, index)
        if kind == nk.STARRED and tokens.kind(first) == tk.ARGUMENT_STAR:
            if tokens.end(first) - tokens.start(first) == 2:
                return ex.Keyword(self, index)
        if kind == nk.JUMP and tokens.kind(first) != tk.CONTINUE:
            is_pass = tokens.kind(first) == tk.PASS
            return st.Pass(self, index) if is_pass else st.Break(self, index)
        if kind == nk.WITH_ITEMS:
            return ex.Tuple(self, index)
        return CLASSES[kind](self, index)

    def trim(self, node: Node, kind: i64) -> None:
        """A node with a block spans its code, not the layout tokens around that."""
        tree = self.tree
        first = tree.first(node.index)
        last = tree.last(node.last_index())
        while last > first and tree.tokens.kind(last) <= tk.SEMICOLON:
            last -= 1
        while first < last and tree.tokens.kind(first) <= tk.SEMICOLON:
            first += 1
        node.start = tree.tokens.start(first)
        node.end = tree.tokens.end(last)
        if kind != nk.MODULE and tree.kind(node.index + 1) == nk.DECORATED:
            node.start = tree.start(node.index + 1)

    def views_at(self, index: i64) -> list[Node]:
        """A run of operators has one for each; the part of a joined string has none."""
        tree = self.tree
        kind = tree.kind(index)
        if is_binary(kind):
            return [ex.Binary(self, index, right) for right in tree.children(index)[1:]]
        if kind == nk.STRING or kind == nk.FSTRING:
            before = tree.kind_before(index)
            follows = before == tk.FSTRING_END or tk.is_whole_string(before)
            if follows or tk.is_string(tree.kind_after(index)):
                return []
        return [self.view(index)]

    def views_within(
        self, first: i64, last: i64, kind: type, is_local: bool
    ) -> list[Node]:
        tree = self.tree
        wanted = kinds_of(kind)
        indexes: list[int] = []
        index = last
        while index >= first:
            own = tree.kind(index)
            if wanted[own]:
                indexes.append(index)
            if is_local and index < last and own in (nk.FUNCTION, nk.CLASS, nk.LAMBDA):
                index = tree.subtree_start(index)
            index -= 1
        return [node for index in reversed(indexes) for node in self.views_at(index)]
