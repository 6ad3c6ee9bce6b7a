"""Building the model of a module: its statements first, then all that was deferred."""

from typing import Final, final

from mypy_extensions import i64

from neaten.semantic import binding_kinds as bk
from neaten.semantic import contexts
from neaten.semantic.expressions import Deferred
from neaten.semantic.scopes import Binding
from neaten.semantic.statements import StatementBinder
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.literals import BYTES, first_quote, prefix_flags, quote_size
from neaten.syntax.parser import parse_into
from neaten.syntax.tree import Tree
from neaten.syntax.values import body_of, string_value
from neaten.text.columns import NONE
from neaten.text.errors import SourceError

WRAPPERS: Final[i64] = 3  # above a quoted type: its brackets, a statement and a module


@final
class Binder(StatementBinder):
    def assume(self, origins: dict[str, str]) -> None:
        """Bind these names as other cells do: to what they import, or to ``."""
        module = self.model.module()
        for name, origin in origins.items():
            if name == "*":
                module.has_star_import = True
            elif name not in module.bindings:
                binding = Binding(name, bk.OTHER_CELL, NONE, NONE, module.number)
                self.enter(binding, module)
                self.note_import(binding, origin, len(origin) > 0)

    def statements(self) -> None:
        self.mark_reordered(0, self.tree.count)
        self.block(self.tree.count - 1)

    def finish(self, scratch: Tree) -> None:
        """`scratch` is for parsing the types that stand in strings."""
        while self.bodies or self.types or self.strings:
            bodies, self.bodies = self.bodies, []
            for deferred in bodies:
                self.body(self.resume(deferred))
            types, self.types = self.types, []
            for deferred in types:
                self.expression(self.resume(deferred))
            strings, self.strings = self.strings, []
            for deferred in strings:
                self.string_type(self.resume(deferred), scratch)
        module = self.model.module()
        for name, node in self.model.exports:
            self.model.states[node] |= contexts.EXPORT
            if binding := module.bindings.get(name):
                self.model.add_read(binding, node)

    def resume(self, deferred: Deferred) -> i64:
        self.scope = deferred.scope
        self.context = deferred.context
        return deferred.node

    def string_type(self, node: i64, scratch: Tree) -> None:
        tree, tokens = self.tree, self.tokens
        first, stop = tree.first(node), tree.last(node) + 1
        start = tree.start(node)
        if prefix_flags(tokens.text, start) & BYTES or tokens.has_kind(
            tk.FSTRING_START, first, stop
        ):
            return
        value = "".join(
            [string_value(tokens.text_of(token)) for token in range(first, stop)]
        )
        source = value.encode(errors="replace")
        root = parse_type(scratch, source)
        self.context |= contexts.QUOTED
        if root == NONE:
            self.model.bad_annotations.append(node)
        elif first + 1 == stop and source == body_of(tree.text_of(node)):
            opening = first_quote(tokens.text, start)
            base = tree.total()
            root = tree.graft(
                scratch, root, node, opening + quote_size(tokens.text, opening) - 1
            )
            self.mark_reordered(base, root + 1)
            self.expression(root)
        else:  # its names stand nowhere in the source, so the string reads them all
            for inner in range(root + 1):
                if scratch.kind(inner) == nk.NAME:
                    self.read(scratch.text_of(inner).decode(), node)
            self.model.states[node] = self.state()


def parse_type(tree: Tree, source: bytes) -> i64:
    """The root of the expression, parsed one byte in; NONE if it is none."""
    is_starred = source.startswith(b"*")
    try:
        parse_into(tree, (b"[%b\n]" if is_starred else b"(%b\n)") % source)
    except SourceError:
        return NONE
    brackets = tree.count - WRAPPERS
    is_whole = tree.kind(brackets) == (nk.LIST if is_starred else nk.PARENTHESES)
    return brackets - 1 if is_whole and tree.subtree_start(brackets) == 0 else NONE
