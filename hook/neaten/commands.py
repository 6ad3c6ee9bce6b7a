"""What the command does for each kind of request."""

import os
import sys
from contextlib import chdir, suppress

from neaten import __version__
from neaten.arguments import help_text, parse_arguments
from neaten.git.repository import current_root
from neaten.paths import path_from
from neaten.report.terminal import count, printable
from neaten.runner.console import Console, say, without_options
from neaten.runner.request import Request
from neaten.runner.run import FAILED, FINE, FOUND, MISUSED, Run
from neaten.runner.selection import read_input
from neaten.settings.keys import BLACK_VERSION, RUFF_VERSION, UsageError, suggestion


def main(arguments: list[str]) -> int:
    content = None
    try:
        request = parse_arguments(arguments)
        is_question = request.help or request.version or request.show_settings
        if is_question or request.explain is not None:
            with suppress(BrokenPipeError):  # as under `| head`
                _answer(request)
        elif request.check_examples:
            return _check_examples(request)
        elif request.lsp:
            _serve(request)
        elif request.install_hook:
            own = ("--install-hook", "--global-hook", "--staged")
            _install_hook(without_options(arguments, own), request.global_hook)
        elif request.uninstall_hook:
            _uninstall_hook()
        else:
            content = read_input(request) if request.reads_stdin() else None
            return _format(request, arguments, content)
        return FINE
    except UsageError as error:
        say(printable(f"neaten: {error}"))
        # An editor's filter must not lose the buffer.
        writes = without_options(arguments, ("--check", "--diff")) == arguments
        is_filter = "-" in arguments and writes
        if is_filter and not sys.stdin.isatty():
            sys.stdout.buffer.write(content or sys.stdin.buffer.read())
        return MISUSED
    except OSError as error:
        say(printable(f"neaten: {error}"))
        return FAILED


def _answer(request: Request) -> None:
    if request.help:
        print(help_text(), end="")
    elif request.version:
        _show_version()
    elif request.explain is not None:
        _explain(request, request.explain)
    else:
        from neaten.runner.showing import show_settings

        show_settings(request)


def _format(request: Request, arguments: list[str], content: bytes | None) -> int:
    run = Run(request)
    run.select(content)
    console = Console(run, arguments)
    if request.dump:
        return console.dump()
    run.execute(console.plan(), console.shows_progress())
    with suppress(BrokenPipeError):  # the reader has seen enough
        console.report(content)
    return run.status()


def _show_version() -> None:
    from neaten.syntax import scanner

    is_compiled = not scanner.__file__.endswith(".py")
    # Editors' Black plug-ins read this line. VS Code's needs just one word that starts
    # with a version, and PyCharm's needs Black's own wording around it.
    black = f"black, {BLACK_VERSION} (compiled: {'yes' if is_compiled else 'no'})"
    build = "compiled" if is_compiled else "interpreted"
    print(f"neaten v{__version__}, matching {black} and Ruff v{RUFF_VERSION} ({build})")


def _explain(request: Request, name: str) -> None:
    from neaten.lint.explaining import explain, known_names

    text = explain(name)
    if text is None:
        from neaten.runner.own_rules import declared_rules, describe

        own = {rule.code: rule for rule, _ in declared_rules(request)}
        if name not in own:
            raise UsageError(_no_such_code(name, [*known_names(), *own]))
        text = "\n".join(map(printable, describe(own[name]).splitlines()))
    print(text)


def _no_such_code(name: str, known: list[str]) -> str:
    from neaten.lint.ruff_codes import PREVIEW, STABLE
    from neaten.settings.flake8 import WHITESPACE

    if name.startswith(WHITESPACE):
        return f"{name} is no rule here: whitespace is the formatter's job"
    if name in STABLE | PREVIEW:
        return f"{name} is one of Ruff's rules that neaten lacks"
    return f"there is no code {name}{suggestion(name, known)}"


def _check_examples(request: Request) -> int:
    from neaten.runner.own_rules import check_examples

    total, failures = check_examples(request)
    for failure in failures:
        print(*map(printable, failure.splitlines()), sep="\n")
    say(f"{count(total, 'example')} checked, {len(failures) or 'none'} failed.")
    return FOUND if failures else FINE


def _serve(request: Request) -> None:
    try:
        from neaten.server import serve
    except ModuleNotFoundError:
        raise UsageError("--lsp needs pygls: install neaten's `lsp` extra") from None
    serve(request)


def _install_hook(flags: list[str], may_be_global: bool) -> None:
    from neaten.git.hook import install_hook
    from neaten.runner.framework import Framework

    root = current_root()
    # Flags that cannot work would stop every later commit. Git runs a hook at the root.
    request = parse_arguments(["--staged", *flags])
    for path in (*request.rules, *filter(None, [request.config])):
        if not os.path.exists(os.path.join(root, path)):
            raise UsageError(f"{path}: the repository's root has no such path")
    if request.reads_stdin():
        raise UsageError("a hook cannot read stdin or --code")
    with chdir(root):
        run = Run(request)
        in_use = [run.lookup.settings(os.path.join(root, ""))]
        run.check_rules(in_use, run.load_rules(in_use))
        if in_use[0].lints and not request.no_ignore:
            if unread := Framework(root, request, run.lookup).linters.unread_flags():
                raise UsageError(unread)
    if run.running.diff and not run.running.check:
        raise UsageError("with --diff alone the hook would stop nothing; add --check")
    hook, moved = install_hook(root, flags, may_be_global)
    hook = path_from(hook)
    verb = "fixes" if run.writes else "checks"
    say(printable(f"Installed in {hook}: each commit now {verb} what is staged."))
    if moved:
        say(printable(f"The earlier hook runs next, from {path_from(moved)}."))


def _uninstall_hook() -> None:
    from neaten.git.hook import uninstall_hook

    if hook := uninstall_hook(current_root()):
        say(printable(f"Removed from {path_from(hook)}."))
    else:
        say("The hook was not installed.")
