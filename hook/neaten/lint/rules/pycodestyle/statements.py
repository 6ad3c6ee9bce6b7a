"""Statements that PEP 8 advises against."""

from neaten.lint.file import File
from neaten.lint.registry import rule
from neaten.syntax.view import Handler, Raise, Span


@rule("bare-except", "E722", on=Handler)
def bare_except(file: File, handler: Handler) -> None:
    """`except:` also catches Ctrl-C and `SystemExit`. One that raises again is let be.

    Flagged:
        try: save()
        except: pass
    Fine:
        try: save()
        except: raise
    """
    if handler.types is None and not any(
        isinstance(each, Raise) and not each.exception for each in handler.body
    ):
        keyword = Span(handler.start, handler.start + len("except"))
        file.report(keyword, "this also catches Ctrl-C: name the exceptions")
