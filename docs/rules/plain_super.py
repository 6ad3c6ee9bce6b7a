import libcst as cst
import libcst.matchers as m

from neaten.rules import Rule


class PlainSuper(Rule):
    """A codemod: `super(Class, self)` directly in a method of that class."""

    code = "plain-super"
    message = "super() needs no arguments here"
    valid = ["class A:\n    def f(self): super(B, self).f()"]
    invalid = [
        (
            "class A(B):\n    def f(self): super(A, self).f()",
            "class A(B):\n    def f(self):\n        super().f()",
        )
    ]

    def visit_Call(self, node):
        if not m.matches(node.func, m.Name("super")):
            return
        scope = self.scope(node)
        method = getattr(scope, "node", None)
        owner = getattr(scope.parent, "node", None)
        if isinstance(method, cst.FunctionDef) and isinstance(owner, cst.ClassDef):
            names = [owner.name, *(first.name for first in method.params.params[:1])]
            arguments = [m.Arg(m.Name(name.value), star="") for name in names]
            if len(names) == 2 and m.matches(node, m.Call(args=arguments)):
                self.report(node, replacement=node.with_changes(args=[]))
