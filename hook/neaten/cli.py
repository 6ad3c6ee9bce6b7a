"""The `neaten` command."""

import gc
import io
import os
import signal
import sys
from typing import NoReturn

from neaten import __version__
from neaten.arguments import help_text, parse_arguments
from neaten.project.keys import BLACK_VERSION, UsageError, suggestion
from neaten.report.terminal import printable
from neaten.runner.console import Console, say, without_options
from neaten.runner.request import Request
from neaten.runner.run import FAILED, FINE, MISUSED, Run
from neaten.runner.selection import read_input


def run() -> NoReturn:
    """The entry point of a process that does nothing else."""
    # Compiled loops never see Python's handler; writes hold the signal back themselves.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.set_threshold(100_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    status = main(sys.argv[1:])
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        os._exit(status)  # freeing everything first would take a tenth of a short run


def main(arguments: list[str]) -> int:
    try:
        request = parse_arguments(arguments)
        return (
            _other_job(request, arguments)
            if _is_other_job(request)
            else _format(request, arguments)
        )
    except UsageError as error:
        say(f"neaten: {printable(str(error))}")
        return MISUSED
    except OSError as error:
        say(printable(f"neaten: {error}"))
        return FAILED


def _format(request: Request, arguments: list[str]) -> int:
    content = read_input(request) if request.reads_stdin() else None
    try:
        run = Run(request)
        run.select(content)
        if request.dump:
            return _dump(run)
        console = Console(run, arguments)
        run.execute(console.plan(), console.shows_progress())
    except UsageError:
        if content is not None and not request.settings.keys() & {"check", "diff"}:
            sys.stdout.buffer.write(
                content
            )  # an editor's filter must not lose the buffer
        raise
    try:
        console.report(content)
    except BrokenPipeError:
        pass  # the reader has seen enough
    return run.status()


def _dump(run: Run) -> int:
    from neaten.report.dump import dump_tokens, dump_tree
    from neaten.sources.documents import Document
    from neaten.sources.files import read_file
    from neaten.syntax.errors import SourceError

    dump = dump_tokens if run.request.dump == "tokens" else dump_tree
    status = FINE
    for task in run.selection.tasks:
        try:
            text = Document(
                read_file(task.path) if task.content is None else task.content, True
            ).text
            sys.stdout.writelines(
                dump(task.name, text, run.request.output_format == "json")
            )
            sys.stdout.flush()
        except SourceError as error:
            say(printable(f"{task.name}:{error}"))
            status = FAILED
        except BrokenPipeError:
            break
    return status


def _is_other_job(request: Request) -> bool:
    return request.explain is not None or any(
        (
            request.help,
            request.version,
            request.lsp,
            request.install_hook,
            request.uninstall_hook,
        )
    )


def _other_job(request: Request, arguments: list[str]) -> int:
    if request.help:
        print(help_text(), end="")
    elif request.version:
        from neaten.syntax import scanner

        build = "interpreted" if scanner.__file__.endswith(".py") else "compiled"
        print(f"neaten {__version__}, matching Black {BLACK_VERSION} ({build})")
    elif request.explain is not None:
        from neaten.codes import EXPLANATIONS

        if request.explain not in EXPLANATIONS:
            raise UsageError(
                f"there is no code {request.explain}{suggestion(request.explain, list(EXPLANATIONS))}"
            )
        print(f"{request.explain}: {EXPLANATIONS[request.explain]}")
    elif request.lsp:
        try:
            from neaten.server import serve
        except ModuleNotFoundError:
            raise UsageError(
                "--lsp needs pygls: install neaten with its `lsp` extra"
            ) from None
        serve(request)
    else:
        _set_up_hook(request, arguments)
    return FINE


def _set_up_hook(request: Request, arguments: list[str]) -> None:
    from neaten.project.git import current_root
    from neaten.project.hook import install_hook, uninstall_hook

    if request.install_hook:
        path = install_hook(
            current_root(), without_options(arguments, ("--install-hook", "--staged"))
        )
        say(
            printable(
                f"Installed in {os.path.relpath(path)}: each commit now formats what is staged."
            )
        )
    elif removed := uninstall_hook(current_root()):
        say(printable(f"Removed from {os.path.relpath(removed)}."))
    else:
        say("The hook was not installed.")
