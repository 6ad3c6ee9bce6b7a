"""The walk over expressions.

The tree is in post-order, which is nearly the order of evaluation. So an expression
is one loop over its nodes, however deep it is. Only the nodes with another order, such
as a comprehension, break the loop: each leaves a mark on the first node inside it.
"""

from typing import Final, final

from mypy_extensions import i64

from neaten.semantic import binding_kinds as bk
from neaten.semantic import contexts, scopes
from neaten.semantic.model import Model
from neaten.semantic.names import NameBinder
from neaten.semantic.scopes import Binding, Scope
from neaten.semantic.typing_forms import ANY_KEYWORD, CALLS, GENERICS, TYPING_MODULES
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.text.columns import NONE


@final
class Deferred:
    """A body or a type that is walked once the code around it is bound."""

    def __init__(self, node: i64, scope: Scope, context: i64) -> None:
        self.node: Final = node
        self.scope: Final = scope
        self.context: Final = context


class ExpressionBinder(NameBinder):
    def __init__(
        self, model: Model, is_stub: bool, typing_modules: frozenset[str]
    ) -> None:
        super().__init__(model, is_stub)
        self.typing_modules: Final = typing_modules  # the project's own
        self.bodies: list[Deferred] = []  # of functions and lambdas
        self.types: list[Deferred] = []
        self.strings: list[Deferred] = []
        self.inner_marks: Final[dict[int, int]] = {}  # the mark that each mark covers
        self.target_kind: i64 = bk.ASSIGNMENT

    def mark_reordered(self, first: i64, stop: i64) -> None:
        """A mark is a negative state: minus one, less the node that it announces."""
        tree = self.tree
        self.model.make_room()
        states = self.model.states
        last_named: i64 = NONE
        for node in range(first, stop):
            states[node] = 0
            kind = tree.kind(node)
            if kind == nk.NAMED:
                last_named = node
            elif (
                nk.LIST_COMPREHENSION <= kind <= nk.DICT_COMPREHENSION
                or kind == nk.GENERATOR
                or kind == nk.LAMBDA
                or (kind == nk.CONDITIONAL and last_named >= tree.subtree_start(node))
            ):
                start = tree.subtree_start(node)
                self.inner_marks[node] = states[start]
                states[start] = -1 - node

    def expression(self, root: i64) -> None:
        tree = self.tree
        states = self.model.states
        state = self.state()
        node = tree.subtree_start(root)
        while node <= root:
            if states[node] < 0:
                marked = -1 - states[node]
                states[node] = self.inner_marks[marked]
                node = self.reordered(marked)
                continue
            kind = tree.kind(node)
            if kind == nk.NAME:
                node = self.name(node, root)
            else:
                states[node] = state
                if kind <= nk.CAPTURE or kind == nk.NAMED:
                    self.target_name(node, kind)
                elif state & contexts.TYPE and kind in (nk.STRING, nk.JOINED_STRINGS):
                    self.quoted_type(node)
            node += 1

    def expression_in(self, node: i64, added: i64, removed: i64) -> None:
        context = self.context
        self.context = context & ~removed | added
        self.expression(node)
        self.context = context

    def target(self, node: i64, kind: i64) -> None:
        outer = self.target_kind
        self.target_kind = kind
        self.expression(node)
        self.target_kind = outer

    def target_name(self, node: i64, kind: i64) -> None:
        tree = self.tree
        if kind == nk.DELETED_NAME:
            self.delete(node)
        elif kind == nk.NAMED:  # its name is bound now, after its value
            self.bind(bk.NAMED, tree.first_child(node), tree.first(node))
        elif kind == nk.CAPTURE:
            if tree.text_of(node) != b"_":
                self.bind(bk.ASSIGNMENT, node, tree.first(node))
        elif tree.kind_after(node) != tk.WALRUS:
            self.bind(self.target_kind, node, tree.first(node))

    def name(self, node: i64, root: i64) -> i64:
        """Returns the last node that it dealt with."""
        binding = self.read(self.model.name_at(self.tree.first(node)), node)
        if self.context & contexts.TYPE:
            return self.typing_form(node, root)
        if binding is None:
            return node
        if binding.kind == bk.BUILTIN:
            if self.tree.kind_after(node) == tk.INDEX_LSQB:
                return self.typing_form(node, root)
            if len(binding.name) == len("locals") and binding.name == "locals":
                self.scope.calls_locals = True
        return self.typing_form(node, root) if binding.is_from_typing else node

    # The nodes that are not evaluated from left to right.

    def reordered(self, node: i64) -> i64:
        """Returns the node to go on with."""
        tree = self.tree
        kind = tree.kind(node)
        if kind == nk.CONDITIONAL:
            test = tree.child_before(node, node - 1)
            self.expression(test)
            self.expression(tree.child_before(node, test))
            return test + 1
        self.model.states[node] = self.state()
        if kind == nk.LAMBDA:
            self.defaults(node)
            self.defer_body(node, scopes.LAMBDA)
        else:
            self.comprehension(node)
        return node + 1

    def defaults(self, function: i64) -> None:
        tree = self.tree
        for child in tree.children(function):
            if tree.kind(child) == nk.PARAMETER and tree.last_child(child) != NONE:
                if tree.kind_before(child - 1) != tk.COLON:
                    self.expression(child - 1)

    def defer_body(self, function: i64, kind: i64) -> None:
        outer = self.open_scope(kind, function)
        self.bodies.append(
            Deferred(
                function,
                self.scope,
                self.context & (contexts.TYPE_CHECKING | contexts.UNCHECKED),
            )
        )
        self.scope = outer

    def comprehension(self, node: i64) -> None:
        """Only its first iterable is evaluated in the scope around it."""
        tree = self.tree
        children = tree.children(node)
        first = 2 if tree.kind(children[1]) != nk.FOR_CLAUSE else 1
        self.expression(children[first] - 1)
        outer = self.open_scope(scopes.COMPREHENSION, node)
        for clause in children[first:]:
            if clause != children[first]:
                self.expression(clause - 1)
            if tree.kind(clause) == nk.FOR_CLAUSE:
                self.target(tree.first_child(clause), bk.LOOP_TARGET)
            self.model.states[clause] = self.state()
        for element in children[:first]:
            self.expression(element)
        self.scope = outer

    # Types.

    def postpone(self, node: i64, added: i64) -> None:
        self.types.append(
            Deferred(node, self.scope, self.context | added | contexts.POSTPONED)
        )

    def quoted_type(self, node: i64) -> None:
        tree = self.tree
        if self.context & (contexts.LITERAL | contexts.UNCHECKED):
            return
        if tree.kind(tree.parent(node)) != nk.JOINED_STRINGS and not tree.is_in_field(
            node
        ):
            self.strings.append(Deferred(node, self.scope, self.context))

    def typing_member(self, dotted: str) -> str:
        """`Literal` for `typing.Literal` and its kin; else ``."""
        module, _, member = dotted.rpartition(".")
        return (
            member if module in TYPING_MODULES or module in self.typing_modules else ""
        )

    def typing_form(self, node: i64, root: i64) -> i64:
        """A name may start a call or a subscript that takes types, or takes none."""
        tree = self.tree
        while node < root and tree.kind_after(node) == tk.DOT:
            node += 1
            self.model.states[node] = self.state()
        opener = tree.kind_after(node)
        if node == root or (opener != tk.CALL_LPAR and opener != tk.INDEX_LSQB):
            return node
        whole = tree.parent(node)
        dotted = self.model.resolve(node)
        member = self.typing_member(dotted)
        if opener == tk.CALL_LPAR:
            if dotted.startswith("mypy_extensions."):
                member = dotted.partition(".")[2]
            if member not in CALLS and not self.context & contexts.TYPE:
                return node
            self.arguments(whole, member)
        elif member == "Literal":
            self.expression_in(whole - 1, contexts.TYPE | contexts.LITERAL, 0)
        elif member == "TypedDict":
            self.fields(whole - 1)
        elif member == "Annotated":
            self.type_and_metadata(whole - 1)
        elif len(member) or dotted in GENERICS or dotted.startswith("collections.abc."):
            self.expression_in(whole - 1, contexts.TYPE, 0)
        else:
            return node
        self.model.states[whole] = self.state()
        return whole

    def value(self, node: i64) -> None:
        self.expression_in(node, 0, contexts.TYPE)

    def type_and_metadata(self, node: i64) -> None:
        parts = self.opened(node, nk.TUPLE)
        self.expression_in(parts[0], contexts.TYPE, 0)
        for part in parts[1:]:
            self.value(part)

    def opened(self, node: i64, kind: i64) -> list[int]:
        """The elements of a node of this kind, which the caller walks; or itself."""
        inner = self.tree.without_parentheses(node)
        if self.tree.kind(inner) != kind:
            return [node]
        for wrapper in range(inner, node + 1):
            self.model.states[wrapper] = self.state()
        return self.tree.children(inner)

    def arguments(self, call: i64, function: str) -> None:
        tree = self.tree
        first, last, keywords = CALLS.get(function, (1, 0, ""))
        for position, argument in enumerate(tree.children(call)[1:]):
            is_type = first <= position <= last
            if tree.kind(argument) == nk.KEYWORD:
                name = self.model.name_at(tree.first(argument))
                is_type = keywords == ANY_KEYWORD or name in keywords.split()
            if not is_type:
                self.value(argument)
            elif keywords == ANY_KEYWORD and tree.kind(argument) != nk.KEYWORD:
                self.fields(argument)
            elif self.is_stub:
                self.postpone(argument, contexts.TYPE)
            else:
                self.expression_in(argument, contexts.TYPE, 0)

    def fields(self, node: i64) -> None:
        """`[("name", Type), …]` or `{"name": Type, …}`."""
        tree = self.tree
        kind = tree.kind(tree.without_parentheses(node))
        if kind != nk.LIST and kind != nk.TUPLE and kind != nk.DICT:
            self.value(node)
            return
        for field in self.opened(node, kind):
            for part in [field] if kind == nk.DICT else self.opened(field, nk.TUPLE):
                is_second = (
                    kind != nk.DICT
                    and part != field
                    and tree.kind_before(part) == tk.COMMA
                )
                if is_second or tree.kind_before(part) == tk.COLON:
                    self.expression_in(part, contexts.TYPE, 0)
                else:
                    self.value(part)

    def note_import(self, binding: Binding, origin: str, is_typing: bool) -> None:
        binding.origin = origin.removeprefix("builtins.")
        if len(origin):
            binding.word = origin[origin.rfind(".") + 1 :]
        binding.is_from_typing = is_typing or len(self.typing_modules) > 0
