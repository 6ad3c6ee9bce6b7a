"""S: risky calls, and silenced exceptions."""

from neaten.lint.file import File
from neaten.lint.questions.flow import catches_all
from neaten.lint.registry import Option, rule
from neaten.syntax.view import Call, Continue, Handler, Node, Pass

CHECKS_TYPED = Option("flake8-bandit.check-typed-exception", False)


@rule("exec", "S102", calls="exec")
def exec_call(file: File, call: Call) -> None:
    """Whoever can shape the text that `exec` gets can run any code.

    Flagged:
        exec(f"settings.{name} = value")
    Fine:
        setattr(settings, name, value)
    """
    file.report(call.function, "exec runs whatever text it is given")


def _report_if_silenced(file: File, statement: Node) -> None:
    handler = statement.parent
    if isinstance(handler, Handler) and len(handler.body) == 1:
        if not handler.types or catches_all(file, handler) or file.option(CHECKS_TYPED):
            file.report(handler, "this leaves no trace of the exception: log it")


@rule("try-except-pass", "S110", on=Pass)
def except_pass(file: File, statement: Pass) -> None:
    """An exception that is dropped unseen may be a bug, or the sign of an attack.

    Flagged:
        try: verify(token)
        except Exception: pass
    Flagged [flake8-bandit.check-typed-exception=True]:
        try: verify(token)
        except KeyError: pass
    Fine:
        try: path.unlink()
        except FileNotFoundError: pass
    """
    _report_if_silenced(file, statement)


@rule("try-except-continue", "S112", on=Continue)
def except_continue(file: File, statement: Continue) -> None:
    """A loop that skips whatever fails can skip everything, and nobody would know.

    Flagged:
        for row in rows:
            try: store(row)
            except Exception: continue
    Fine:
        for row in rows:
            try: store(row)
            except DuplicateRow: continue
    """
    _report_if_silenced(file, statement)
