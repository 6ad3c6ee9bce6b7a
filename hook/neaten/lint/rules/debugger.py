"""T10: debuggers left in the code."""

from neaten.lint.file import File
from neaten.lint.registry import rule
from neaten.semantic import binding_kinds as bk
from neaten.syntax.view import Call

MODULES = frozenset("""
    IPython.frontend.terminal.embed IPython.terminal.embed celery.contrib.rdb
    debugpy ipdb pdb ptvsd pudb
    """.split())
CALLS = tuple("""
    IPython.frontend.terminal.embed.InteractiveShellEmbed
    IPython.terminal.embed.InteractiveShellEmbed
    breakpoint sys.__breakpointhook__ sys.breakpointhook
    celery.contrib.rdb.set_trace
    debugpy.breakpoint debugpy.listen debugpy.wait_for_client
    ipdb.set_trace ipdb.sset_trace pdb.set_trace pudb.set_trace
    ptvsd.break_into_debugger ptvsd.wait_for_attach
    """.split())


ROOTS = frozenset(name.partition(".")[0] for name in CALLS)


@rule("debugger", "T100", calls=CALLS, once=True)
def debugger(file: File, call: Call | None = None) -> None:
    """A debugger is imported or called. It would stop the program for its users.

    Flagged:
        # def breakpoint(): a comment defines nothing
        breakpoint()
    Flagged:
        import os, pdb
    Flagged:
        import sys as system
        system.breakpointhook()
    Fine:
        def pause(breakpoint):
            breakpoint()
    """
    if call:
        file.report(call, f"remove this call of {file.resolve(call.function)}")
        return
    for binding in file.model.imports_from(ROOTS):
        alias = file.node(binding.node)
        name = (
            alias.text.split()[0]
            if binding.kind == bk.SUBMODULE_IMPORT
            else binding.origin
        )
        if name in (CALLS if binding.kind == bk.FROM_IMPORT else MODULES):
            file.report(alias.parent or alias, f"remove this import of {name}")
