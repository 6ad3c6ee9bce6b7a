"""Binding a name and reading one, by Python's rules of scope."""

from typing import Final

from mypy_extensions import i64

from neaten.semantic import binding_kinds as bk
from neaten.semantic import contexts, scopes
from neaten.semantic.model import BINDING_SHIFT, Model
from neaten.semantic.scopes import Binding, Scope
from neaten.text.columns import NONE


class NameBinder:
    """The walk's place, and what it does on meeting a name."""

    def __init__(self, model: Model, is_stub: bool) -> None:
        self.model: Final = model
        self.tree: Final = model.tree
        self.tokens: Final = model.tree.tokens
        self.is_stub: Final = is_stub
        self.scope = model.module()
        self.context: i64 = 0

    def state(self) -> i64:
        return self.context | self.scope.number << contexts.BITS

    def note(self, node: i64, binding: Binding) -> None:
        self.model.states[node] = self.state() | (binding.number + 1) << BINDING_SHIFT

    def open_scope(self, kind: i64, node: i64) -> Scope:
        """Returns the scope that was current."""
        outer = self.scope
        self.scope = Scope(kind, node, len(self.model.scopes), outer)
        self.model.scopes.append(self.scope)
        return outer

    def bind(self, kind: i64, node: i64, token: i64) -> Binding:
        scope = self.scope
        while kind == bk.NAMED and scope.kind == scopes.COMPREHENSION and scope.parent:
            scope = scope.parent
        binding = Binding(self.model.name_at(token), kind, node, token, scope.number)
        self.enter(binding, scope)
        self.note(node, binding)
        return binding

    def enter(self, binding: Binding, scope: Scope) -> None:
        self.model.add_binding(binding)
        previous = scope.bindings.get(binding.name)
        if previous is None:
            self.find_hidden(binding, scope)
        elif binding.kind == bk.ANNOTATION:
            return  # `x: int` leaves `x` its value
        else:
            binding.previous = previous
            if previous.kind != bk.DELETION:
                binding.last_read = previous.last_read
                binding.is_declared = previous.is_declared
        scope.bindings[binding.name] = binding

    def find_hidden(self, binding: Binding, own: Scope) -> None:
        scope = own.parent
        while scope is not None and binding.outer is None:
            if scope.kind != scopes.CLASS:
                binding.outer = scope.bindings.get(binding.name)
            scope = scope.parent
        outer = binding.outer
        if outer is None or not outer.is_read or own.kind != scopes.FUNCTION:
            return
        reader = self.model.last_reader(outer)
        if self.model.scope(reader) is own and not binding.kind & (
            bk.GLOBAL | bk.NONLOCAL
        ):
            self.model.read_too_early.append((binding, reader))

    def read(self, name: str, node: i64) -> Binding | None:
        binding = self.find(name, node)
        if binding is None:
            self.model.states[node] = self.state()
            return None
        self.model.add_read(binding, node)
        other = binding.stands_for
        if other is not None:
            self.model.add_read(other, node)
            if binding.kind & (bk.GLOBAL | bk.NONLOCAL | bk.DELETION):
                binding = other
        self.note(node, binding)
        return binding

    def find(self, name: str, node: i64) -> Binding | None:
        if self.context & (contexts.QUOTED | contexts.POSTPONED):
            # In `class A: date: date = None`, the annotation means the module's `date`.
            binding = self.model.module().bindings.get(name)
            if binding is not None and not binding.kind & bk.UNBOUND:
                if not self.is_bound_in_function(name):
                    return binding
                self.model.add_read(
                    binding, node
                )  # `get_type_hints` sees only this one
        scope: Scope | None = self.scope
        sees_class = True
        while scope is not None:
            if sees_class or scope.kind != scopes.CLASS:
                binding = scope.bindings.get(name)
                if binding is not None and binding.kind == bk.DELETION:
                    # A type that waited for its turn stood before the `del`.
                    has_waited = self.context & (contexts.QUOTED | contexts.POSTPONED)
                    if has_waited and binding.token > self.tree.first(
                        self.written(node)
                    ):
                        binding = binding.previous
                if binding is None:
                    pass
                elif not binding.kind & bk.UNBOUND or binding.stands_for is not None:
                    return binding
                elif binding.kind == bk.DELETION:
                    if scope.kind == scopes.FUNCTION and not binding.is_declared:
                        break
                elif self.is_stub:
                    return binding
                else:
                    self.model.add_read(binding, node)
            sees_class = sees_class and scope.kind == scopes.TYPE_PARAMETERS
            scope = scope.parent
        builtin = self.model.builtin(name) if scope is None else None
        if builtin is None and not self.is_implicit(name):
            self.model.unresolved.append((name, node))
        return builtin

    def written(self, node: i64) -> i64:
        """The node, or the string that it was parsed from."""
        while node >= self.tree.count:
            node = self.tree.parent(node)
        return node

    def is_bound_in_function(self, name: str) -> bool:
        scope = self.scope
        while scope.kind != scopes.MODULE and scope.parent is not None:
            if scope.kind != scopes.CLASS and name in scope.bindings:
                return True
            scope = scope.parent
        return False

    def is_implicit(self, name: str) -> bool:
        """A class gives its body and its methods a few names."""
        if name in ("__module__", "__qualname__", "__firstlineno__"):
            return self.scope.kind == scopes.CLASS
        scope = self.scope.parent if name == "__class__" else None
        while scope is not None and scope.kind != scopes.CLASS:
            scope = scope.parent
        return scope is not None

    def delete(self, node: i64) -> None:
        token = self.tree.first(node)
        name = self.model.name_at(token)
        binding = self.scope.bindings.get(name)
        if binding is None or (
            binding.kind == bk.DELETION and binding.stands_for is None
        ):
            self.model.unresolved.append((name, node))
            self.model.states[node] = self.state()
            return
        self.model.add_read(binding, node)
        self.note(node, binding)
        # Under a condition the name may live on, so later reads are let be.
        if not self.context & contexts.CONDITIONAL:
            self.enter(
                Binding(name, bk.DELETION, node, token, self.scope.number), self.scope
            )

    def declare(self, node: i64) -> None:
        """`global` or `nonlocal`."""
        if self.scope.kind == scopes.MODULE:
            return
        first = self.tree.first(node)
        is_global = self.tokens.text_of(first) == b"global"
        for token in range(first + 1, self.tree.last(node) + 1, 2):
            name = self.model.name_at(token)
            target = (
                self.global_target(name, node, token)
                if is_global
                else self.nonlocal_target(name, node)
            )
            kind = bk.GLOBAL if is_global else bk.NONLOCAL
            binding = Binding(name, kind, node, token, self.scope.number)
            self.enter(binding, self.scope)
            binding.stands_for = target
            binding.is_declared = True
            if target is not None and not is_global:
                self.model.add_read(target, node)

    def global_target(self, name: str, node: i64, token: i64) -> Binding:
        module = self.model.module()
        target = module.bindings.get(name)
        if target is None or target.kind & bk.UNBOUND:
            target = Binding(name, bk.ASSIGNMENT, node, token, module.number)
            self.enter(target, module)
            target.is_declared = True
        return target

    def nonlocal_target(self, name: str, node: i64) -> Binding | None:
        scope = self.scope.parent
        while scope is not None and scope.kind != scopes.MODULE:
            if scope.kind != scopes.CLASS and name in scope.bindings:
                return scope.bindings[name]
            scope = scope.parent
        return None

    def end_handler(self, caught: Binding) -> None:
        """Python deletes the name. Where no exception came, its old value stands."""
        ended = Binding(caught.name, bk.DELETION, caught.node, NONE, caught.scope)
        self.enter(ended, self.model.scopes[caught.scope])
        before = caught.previous
        if before is not None:
            ended.stands_for = (
                before.stands_for if before.kind == bk.DELETION else before
            )
