"""What the walk found out about a module, and the questions that it answers."""

from typing import Final, final

from mypy_extensions import i64

from neaten.semantic import binding_kinds as bk
from neaten.semantic import contexts, scopes
from neaten.semantic.identifiers import Identifiers
from neaten.semantic.scopes import Binding, Scope
from neaten.syntax import node_kinds as nk
from neaten.syntax.kind_index import KindIndex
from neaten.syntax.packing import high_of, low_of, pack_entry
from neaten.syntax.tree import Tree
from neaten.text.columns import NONE, Stack, column, grown

# A node's state is its context, then its scope, then a name's binding plus one.
CONTEXT_MASK: Final[i64] = (1 << contexts.BITS) - 1
SCOPE_BITS: Final[i64] = 23
SCOPE_MASK: Final[i64] = (1 << SCOPE_BITS) - 1
BINDING_SHIFT: Final[i64] = contexts.BITS + SCOPE_BITS
LONGEST_DOTTED_NAME: Final[i64] = 20


@final
class Model:
    """Its columns serve one file after another."""

    def __init__(self, identifiers: Identifiers) -> None:
        self.identifiers: Final = identifiers
        self.states = column(256)
        self.reads: Final = Stack()  # each is a node, and the binding's read before it
        self.tree = Tree()
        self.kinds: Final = KindIndex()  # filled for the rules, by their `File`
        self.builtin_names: frozenset[str] = frozenset()
        self.scopes: list[Scope] = []
        self.bindings: list[Binding] = []
        self.unresolved: list[tuple[str, int]] = []  # each name, and its node
        self.exports: list[tuple[str, int]] = []  # each name in `__all__`, and its node
        self.bad_annotations: list[int] = []  # strings that should hold a type
        self.read_too_early: list[tuple[Binding, int]] = []  # a local, and that read
        self.postpones_annotations = False

    def reset(self, tree: Tree, builtin_names: frozenset[str]) -> None:
        self.tree = tree
        self.builtin_names = builtin_names
        self.reads.count = 0
        builtins = Scope(scopes.BUILTINS, NONE, 0, None)
        self.scopes = [builtins, Scope(scopes.MODULE, tree.count - 1, 1, builtins)]
        self.bindings = []
        self.unresolved = []
        self.exports = []
        self.bad_annotations = []
        self.read_too_early = []
        self.postpones_annotations = False

    def make_room(self) -> None:
        while len(self.states) < self.tree.total():
            self.states = grown(self.states)

    def know_nothing(self, tree: Tree) -> None:
        """In place of a binder's walk, where only the tree's shape matters."""
        self.reset(tree, frozenset())
        self.make_room()
        for node in range(tree.total()):
            self.states[node] = 0

    def name_at(self, token: i64) -> str:
        return self.identifiers.names[self.number_at(token)]

    def number_at(self, token: i64) -> i64:
        tokens = self.tree.tokens
        return self.identifiers.number(
            tokens.text, tokens.start(token), tokens.end(token)
        )

    def add_binding(self, binding: Binding) -> None:
        binding.number = len(self.bindings)
        self.bindings.append(binding)

    def add_read(self, binding: Binding, node: i64) -> None:
        self.reads.push(pack_entry(0, node, binding.last_read + 1))
        binding.last_read = self.reads.count - 1

    def builtin(self, name: str) -> Binding | None:
        """A builtin gets its binding when it is first looked for."""
        if name not in self.builtin_names:
            return None
        binding = self.scopes[0].bindings[name] = Binding(
            name, bk.BUILTIN, NONE, NONE, 0
        )
        binding.origin = name
        self.add_binding(binding)
        return binding

    # Questions.

    def module(self) -> Scope:
        return self.scopes[1]

    def context(self, node: i64) -> i64:
        return self.states[node] & CONTEXT_MASK

    def scope(self, node: i64) -> Scope:
        return self.scopes[self.states[node] >> contexts.BITS & SCOPE_MASK]

    def binding(self, node: i64) -> Binding | None:
        """That which a name reads, or which it or a definition makes."""
        number = (self.states[node] >> BINDING_SHIFT) - 1
        return None if number == NONE else self.bindings[number]

    def reads_of(self, binding: Binding) -> list[int]:
        """The nodes that read it, in the order of the walk."""
        nodes: list[int] = []
        read = binding.last_read
        while read != NONE:
            nodes.append(low_of(self.reads.values[read]))
            read = high_of(self.reads.values[read]) - 1
        nodes.reverse()
        return nodes

    def last_reader(self, binding: Binding) -> i64:
        return low_of(self.reads.values[binding.last_read])

    def resolve(self, node: i64) -> str:
        """The dotted name of what an expression is, through imports; else ``."""
        tree = self.tree
        root = node = tree.without_parentheses(node)
        while tree.kind(root) == nk.ATTRIBUTE and node - root < LONGEST_DOTTED_NAME:
            root = tree.without_parentheses(root - 1)
        binding = self.binding(root) if tree.kind(root) == nk.NAME else None
        if binding is None or not len(binding.origin):
            return ""
        name = binding.origin
        for link in range(root + 1, node + 1):
            if tree.kind(link) == nk.ATTRIBUTE:
                attribute = self.name_at(tree.last(link))
                name = attribute if name == "builtins" else f"{name}.{attribute}"
        return name

    def lookup(self, name: str, node: i64) -> Binding | None:
        """What `name` would read, if it stood where the node does."""
        scope: Scope | None = self.scope(node)
        is_own = is_running = True
        position = self.tree.first(node)
        while scope is not None:
            binding = scope.bindings.get(name)
            # In a function, a name that is bound later is local all the same.
            if is_running and scope.kind not in (scopes.FUNCTION, scopes.LAMBDA):
                while binding is not None and binding.token > position:
                    binding = binding.previous
            if binding is not None and (is_own or scope.kind != scopes.CLASS):
                return binding
            is_own = is_own and scope.kind == scopes.TYPE_PARAMETERS
            is_running = is_running and scope.kind not in (
                scopes.FUNCTION,
                scopes.LAMBDA,
            )
            scope = scope.parent
        return self.builtin(name)

    def bindings_of(self, kinds: i64) -> list[Binding]:
        return [binding for binding in self.bindings if binding.kind & kinds]

    def bindings_named(self, names: frozenset[str]) -> list[Binding]:
        return [
            binding
            for binding in self.bindings
            if binding.name in names and binding.node != NONE
        ]

    def imports_from(self, packages: frozenset[str]) -> list[Binding]:
        return [
            binding
            for binding in self.bindings
            if binding.kind & bk.ANY_IMPORT
            and binding.origin.partition(".")[0] in packages
        ]

    def unread(self, kinds: i64, scope_kind: i64 = NONE) -> list[Binding]:
        """The last bindings of their names that nothing reads."""
        found: list[Binding] = []
        for binding in self.bindings:
            if binding.kind & kinds and binding.last_read == NONE:
                scope = self.scopes[binding.scope]
                is_last = scope.bindings.get(binding.name) is binding
                if is_last and (scope_kind == NONE or scope.kind == scope_kind):
                    found.append(binding)
        return found

    def shadowing(
        self, kinds: i64, by: i64 = bk.ANY, unread: bool = False
    ) -> list[tuple[Binding, Binding]]:
        """Each binding that replaces or hides one of these kinds, with that one."""
        pairs: list[tuple[Binding, Binding]] = []
        for binding in self.bindings:
            earlier = binding.previous or binding.outer
            if earlier is not None and earlier.kind & kinds and binding.kind & by:
                if not unread or not earlier.is_read:
                    pairs.append((binding, earlier))
        return pairs
