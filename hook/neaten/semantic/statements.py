"""The walk over statements, in the order in which Python runs them."""

from mypy_extensions import i64

from neaten.semantic import binding_kinds as bk
from neaten.semantic import contexts, scopes
from neaten.semantic.expressions import ExpressionBinder
from neaten.semantic.typing_forms import MODULES
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.values import string_value
from neaten.text.columns import NONE


class StatementBinder(ExpressionBinder):
    def block(self, node: i64, added: i64 = 0) -> None:
        context = self.context
        self.context = context | added
        self.model.states[node] = self.state()
        for statement in self.tree.children(node):
            self.statement(statement)
        self.context = context

    def statement(self, node: i64) -> None:
        tree = self.tree
        kind = tree.kind(node)
        if kind >= nk.IF:
            self.model.states[node] = self.state()
            self.compound(node, kind)
        elif kind == nk.EXPRESSION:
            self.expression(node)
            if self.scope.kind == scopes.MODULE:
                self.exports_by_call(node - 1)
        elif nk.ASSIGNMENT <= kind <= nk.ANNOTATED_ASSIGNMENT:
            self.model.states[node] = self.state()
            self.assignment(node, kind)
        elif kind == nk.IMPORT or kind == nk.IMPORT_FROM:
            self.model.states[node] = self.state()
            self.imports(node)
        elif kind == nk.TYPE_ALIAS:
            outer = self.scope
            self.type_parameters(node)
            self.postpone(node - 1, contexts.TYPE)
            self.scope = outer
            self.bind(bk.ASSIGNMENT, node, tree.name_token(node))
        else:
            self.expression(node)
            if kind == nk.DECLARATION:
                self.declare(node)

    def compound(self, node: i64, kind: i64) -> None:
        tree = self.tree
        if kind == nk.FUNCTION:
            self.function(node)
        elif kind == nk.CLASS:
            self.class_definition(node)
        elif kind == nk.TRY:
            self.try_statement(node)
        elif kind == nk.IF:
            self.if_statement(node)
        elif kind == nk.DECORATED:
            self.decorated(node)
        elif kind == nk.FOR:
            children = tree.children(node)
            self.expression(children[1])
            self.target(children[0], bk.LOOP_TARGET)
            for child in children[2:]:
                self.block(child)
        else:
            self.clauses(node, kind)

    def clauses(self, node: i64, kind: i64) -> None:
        """Of `while`, `with`, `match` or `case`."""
        tree = self.tree
        for child in tree.children(node):
            own = tree.kind(child)
            if own == nk.BLOCK:
                self.block(child, 0 if kind == nk.WITH else contexts.CONDITIONAL)
            elif own == nk.CASE:
                self.model.states[child] = self.state()
                self.compound(child, own)
            elif kind == nk.CASE and own != nk.GUARD:
                self.expression_in(child, contexts.PATTERN, 0)
            else:
                self.target(child, bk.WITH_TARGET)

    def if_statement(self, node: i64) -> None:
        tree = self.tree
        added = contexts.CONDITIONAL
        for child in tree.children(node):
            if tree.kind(child) == nk.BLOCK:
                self.block(child, added)
                added = contexts.CONDITIONAL
                continue
            self.expression(child)
            test = tree.without_parentheses(child)
            if tree.kind(test) == nk.NAME or tree.kind(test) == nk.ATTRIBUTE:
                binding = self.model.binding(test)  # it may be imported by another name
                is_renamed = binding is not None and binding.word == "TYPE_CHECKING"
                if is_renamed or self.model.name_at(tree.last(test)) == "TYPE_CHECKING":
                    added |= contexts.TYPE_CHECKING

    def try_statement(self, node: i64) -> None:
        tree = self.tree
        children = tree.children(node)
        self.block(children[0], self.caught_errors(children))
        handler: i64 = NONE
        for child in children[1:]:
            if tree.kind(child) == nk.EXCEPT:
                handler = child
                self.target(child, bk.EXCEPTION)
                continue
            self.block(child, 0 if handler == NONE else contexts.HANDLER)
            if handler != NONE and tree.kind(handler - 1) == nk.STORED_NAME:
                caught = self.model.binding(handler - 1)
                if caught is not None:
                    self.end_handler(caught)
            handler = NONE

    def caught_errors(self, clauses: list[int]) -> i64:
        tree = self.tree
        caught: i64 = 0
        for clause in clauses:
            if tree.kind(clause) == nk.EXCEPT:
                for token in range(tree.first(clause) + 1, tree.last(clause) + 1):
                    word = self.tokens.text_of(token)
                    if word == b"NameError":
                        caught |= contexts.CATCHES_NAME_ERROR
                    elif word in (b"ImportError", b"ModuleNotFoundError"):
                        caught |= contexts.CATCHES_IMPORT_ERROR
        return caught

    # Assignments.

    def assignment(self, node: i64, kind: i64) -> None:
        tree = self.tree
        first = tree.first_child(node)
        if kind == nk.ANNOTATED_ASSIGNMENT:
            self.annotated_assignment(node, first)
        elif kind == nk.AUGMENTED_ASSIGNMENT:
            if tree.kind(first) == nk.STORED_NAME:
                self.read(self.model.name_at(tree.first(first)), first)
            self.expression(node - 1)
            self.target(first, bk.ASSIGNMENT)
        else:
            self.expression(node - 1)
            target = tree.child_before(node, node - 1)
            while target != NONE:
                self.target(target, bk.ASSIGNMENT)
                target = tree.child_before(node, target)
        if self.scope.kind == scopes.MODULE and tree.kind_before(node - 1) != tk.COLON:
            if tree.text_of(first) == b"__all__":
                self.exports(node - 1)

    def annotated_assignment(self, node: i64, target: i64) -> None:
        tree = self.tree
        has_value = tree.kind_before(node - 1) == tk.EQUAL
        annotation = tree.child_before(node, node - 1) if has_value else node - 1
        if self.scope.kind == scopes.FUNCTION and not self.model.postpones_annotations:
            # Python never evaluates the annotation of a local variable.
            self.expression_in(
                annotation,
                contexts.ANNOTATION | contexts.TYPE | contexts.UNEVALUATED,
                0,
            )
        else:
            self.annotation(annotation)
        if not has_value:
            self.target(target, bk.ANNOTATION)
            return
        if self.tokens.text_of(tree.last(annotation)) != b"TypeAlias":
            self.expression(node - 1)
        elif self.is_stub:
            self.postpone(node - 1, contexts.TYPE)
        else:
            self.expression_in(node - 1, contexts.TYPE, 0)
        self.target(target, bk.ASSIGNMENT)

    def annotation(self, node: i64) -> None:
        if self.model.postpones_annotations:
            self.postpone(node, contexts.ANNOTATION | contexts.TYPE)
        else:
            self.expression_in(node, contexts.ANNOTATION | contexts.TYPE, 0)

    def exports_by_call(self, call: i64) -> None:
        tree = self.tree
        first = tree.first(call)
        if tree.kind(call) == nk.CALL and self.tokens.text_of(first) == b"__all__":
            if self.tokens.text_of(first + 2) in (b"extend", b"append"):
                self.exports(call - 1)

    def exports(self, value: i64) -> None:
        """Take the strings in lists and tuples, and in sums and copies of those."""
        tree = self.tree
        value = tree.without_parentheses(value)
        kind = tree.kind(value)
        if kind == nk.STRING:
            self.model.exports.append((string_value(tree.text_of(value)), value))
        elif kind in (nk.LIST, nk.TUPLE, nk.SUM):
            for child in tree.children(value):
                self.exports(child)
        elif kind == nk.CALL and self.model.resolve(tree.first_child(value)) in (
            "list",
            "tuple",
            "sorted",
        ):
            self.exports(value - 1)

    # Imports.

    def imports(self, node: i64) -> None:
        tree = self.tree
        if tree.kind(node) == nk.IMPORT:
            for alias in tree.children(node):
                self.module_import(alias)
            return
        module = tree.imported_module(node)
        is_typing = module.partition(".")[0] in MODULES
        kind = bk.FUTURE_IMPORT if module == "__future__" else bk.FROM_IMPORT
        prefix = module if module.endswith(".") else module + "."
        for alias in tree.children(node):
            if self.tokens.kind(tree.first(alias)) == tk.STAR:
                self.scope.has_star_import = True
                self.model.states[alias] = self.state()
                continue
            origin = prefix + self.model.name_at(tree.first(alias))
            self.note_import(
                self.bind(kind, alias, tree.last(alias)), origin, is_typing
            )
            if kind == bk.FUTURE_IMPORT and origin == "__future__.annotations":
                self.model.postpones_annotations = True

    def module_import(self, alias: i64) -> None:
        tree = self.tree
        first, last = tree.first(alias), tree.last(alias)
        package = self.model.name_at(first)
        if self.tokens.kind(last - 1) == tk.AS:
            binding = self.bind(bk.IMPORT, alias, last)
            self.note_import(binding, tree.imported_name(alias), package in MODULES)
        else:
            binding = self.bind(
                bk.IMPORT if first == last else bk.SUBMODULE_IMPORT, alias, first
            )
            self.note_import(binding, package, package in MODULES)

    # Definitions.

    def type_parameters(self, owner: i64) -> None:
        """Opens a scope if there are any."""
        tree = self.tree
        if self.tokens.kind(tree.name_token(owner) + 1) != tk.TYPE_LSQB:
            return
        self.open_scope(scopes.TYPE_PARAMETERS, owner)
        for child in tree.children(owner):
            if tree.kind(child) == nk.TYPE_PARAMETER:
                self.bind(bk.TYPE_PARAMETER, child, tree.name_token(child))
                for bound_or_default in tree.children(child):
                    self.postpone(bound_or_default, contexts.TYPE)

    def decorated(self, node: i64) -> None:
        tree = self.tree
        context = self.context
        unchecked: i64 = 0
        for decorator in tree.children(node)[:-1]:
            self.expression(decorator)
            if tree.kind(node - 1) == nk.FUNCTION and self.model.resolve(
                decorator - 1
            ).endswith(".no_type_check"):
                unchecked = contexts.UNCHECKED
        self.context = context | unchecked
        self.statement(node - 1)
        self.context = context

    def function(self, node: i64) -> None:
        tree = self.tree
        outer = self.scope
        self.defaults(node)
        self.type_parameters(node)
        for child in tree.children(node):
            if tree.kind_before(child) == tk.ARROW:
                self.annotation(child)
            elif tree.kind(child) == nk.PARAMETER and tree.last_child(child) != NONE:
                if tree.kind_before(tree.first_child(child)) == tk.COLON:
                    self.annotation(tree.first_child(child))
        self.defer_body(node, scopes.FUNCTION)
        self.scope = outer
        self.bind(bk.FUNCTION, node, tree.name_token(node))

    def body(self, function: i64) -> None:
        tree = self.tree
        for child in tree.children(function):
            if tree.kind(child) == nk.PARAMETER:
                self.bind(bk.PARAMETER, child, tree.name_token(child))
        if tree.kind(function) == nk.LAMBDA:
            self.expression(function - 1)
        else:
            self.block(function - 1)

    def class_definition(self, node: i64) -> None:
        tree = self.tree
        outer = self.scope
        self.type_parameters(node)
        for child in tree.children(node)[:-1]:
            if tree.kind(child) == nk.TYPE_PARAMETER:
                pass
            elif self.is_stub:  # a stub may name a class before it defines it
                self.postpone(child, 0)
            else:
                self.expression(child)
        self.open_scope(scopes.CLASS, node)
        self.block(node - 1)
        self.scope = outer
        self.bind(bk.CLASS, node, tree.name_token(node))
