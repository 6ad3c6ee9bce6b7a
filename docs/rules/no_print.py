import libcst as cst
from libcst.metadata import BuiltinAssignment

from neaten.rules import Rule


class NoPrint(Rule):
    code = "no-print"
    message = "use logging, not print"
    valid = ["log.info('started')", "def show(print): print('mine')"]
    invalid = ["print('started')"]

    def visit_Call(self, node):
        if isinstance(node.func, cst.Name) and node.func.value == "print":
            origins = self.scope(node)["print"]
            if all(isinstance(origin, BuiltinAssignment) for origin in origins):
                self.report(node)
