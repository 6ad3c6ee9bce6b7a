"""The rule against debuggers left in the code."""

from typing import Final, final

from mypy_extensions import i64

from neaten.lint.diagnostics import Diagnostics
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.tokens import pack, packed_word

MODULES: Final = frozenset("""
    IPython.frontend.terminal.embed IPython.terminal.embed celery.contrib.rdb
    debugpy ipdb pdb ptvsd pudb
    """.split())
CALLS: Final = frozenset("""
    IPython.frontend.terminal.embed.InteractiveShellEmbed
    IPython.terminal.embed.InteractiveShellEmbed
    breakpoint builtins.breakpoint sys.__breakpointhook__ sys.breakpointhook
    celery.contrib.rdb.set_trace
    debugpy.breakpoint debugpy.listen debugpy.wait_for_client
    ipdb.set_trace ipdb.sset_trace pdb.set_trace pudb.set_trace
    ptvsd.break_into_debugger ptvsd.wait_for_attach
    """.split())
ROOTS: Final = frozenset([name.partition(".")[0].encode() for name in CALLS])
LONGEST_NAME: Final[i64] = 8  # tokens after the first
BUILTIN: Final = "breakpoint"
HOOK_WORD: Final[i64] = pack(b"breakpoi")
DUNDER_HOOK_WORD: Final[i64] = pack(b"__breakp")


def leads_to_debugger(origin: str) -> bool:
    """Is this dotted name one of the calls, or a module above one?"""
    inside = origin + "."
    return origin in CALLS or any([call.startswith(inside) for call in CALLS])


@final
class Debuggers:
    """Imports are seen before the calls below them, since nodes come in order."""

    def __init__(self, diagnostics: Diagnostics) -> None:
        self.diagnostics = diagnostics
        self.tree: Final = diagnostics.tree
        self.imported: dict[str, str] = {}  # from a local name to its dotted origin
        self.has_debugger = False  # else only Python's own hooks can be called

    def check_import(self, node: i64) -> None:
        tree = self.tree
        tokens = tree.tokens
        first = tree.first(node) + 1
        if tokens.kind(tree.first(node)) == tk.LAZY:
            first += 1
        is_from = tree.kind(node) == nk.IMPORT_FROM
        is_single = is_from or tree.last(node) == first
        if is_single and tokens.text_of(first) not in ROOTS:
            return
        words = [
            tokens.text_of(token).decode()
            for token in range(first, tree.last(node) + 1)
        ]
        package, _, names = " ".join(words).replace(" . ", ".").rpartition(" import ")
        for clause in names.strip("(), ").split(" , "):
            name, _, alias = clause.partition(" as ")
            origin = f"{package}.{name}" if is_from else name
            if leads_to_debugger(origin):
                self.imported[alias or name] = origin
                if origin not in ("sys", "builtins"):
                    self.has_debugger = True
            if origin in (CALLS if is_from else MODULES):
                self.diagnostics.flag(
                    node, "debugger", f"remove this import of {origin}"
                )

    def check_call(self, node: i64) -> None:
        tree = self.tree
        tokens = tree.tokens
        last = tokens.partner(tree.last(node)) - 1
        size = tokens.end(last) - tokens.start(last)
        if not (self.has_debugger or (size >= len(BUILTIN) and self.may_be_hook(last))):
            return
        if last - tree.first(node) > LONGEST_NAME:
            return
        name = tokens.text[tree.start(node) : tokens.end(last)].decode()
        origin = name if name == BUILTIN and not self.is_defined() else ""
        for local, source in self.imported.items():
            if name == local or name.startswith(local + "."):
                origin = source + name[len(local) :]
        if origin in CALLS:
            self.diagnostics.flag(node, "debugger", f"remove this call of {origin}")

    def may_be_hook(self, name: i64) -> bool:
        tokens = self.tree.tokens
        start = tokens.start(name)
        word = packed_word(tokens.text, start, start + 8)
        return word == HOOK_WORD or word == DUNDER_HOOK_WORD

    def is_defined(self) -> bool:
        return f"def {BUILTIN}(".encode() in self.tree.tokens.text
