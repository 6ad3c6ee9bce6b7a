"""The command line."""

import argparse
from functools import partial
from typing import NoReturn

from neaten.project import keys
from neaten.project.keys import Key, UsageError, checked
from neaten.report import FORMATS
from neaten.runner.request import Request

DESCRIPTION = "Format Python as Black does, and say where and why. `-` is stdin to stdout."
EPILOG = (
    "Exit status: 0 fine; 1 --check found something, or a lint finding remains;"
    " 2 wrong usage or configuration; 123 some file could not be processed."
)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see `neaten --help`)")


def line_range(text: str) -> tuple[int, int]:
    first, _, last = text.partition("-")
    if not first.isdecimal() or not last.isdecimal() or not 1 <= int(first) <= int(last):
        raise argparse.ArgumentTypeError(f"expected START-END, counted from 1, not {text!r}")
    return int(first), int(last)


def _add_keys(group: argparse._ArgumentGroup, members: tuple[Key, ...]) -> None:
    for key in members:
        names = [key.short, f"--{key.name}"] if key.short else [f"--{key.name}"]
        help = argparse.SUPPRESS if key in keys.REFUSED else key.help
        if key.kind is bool:
            group.add_argument(*names, dest=key.name, action="store_true", help=help)
        else:
            metavar = key.metavar or "|".join(key.choices) or "N"
            action = "append" if key.kind is list else "store"
            group.add_argument(*names, dest=key.name, action=action, metavar=metavar, help=help)


def build_parser() -> Parser:
    parser = Parser(
        "neaten",
        "neaten [options] [PATH ...]",
        DESCRIPTION,
        EPILOG,
        # A fixed width spares the import that would measure the terminal.
        formatter_class=partial(argparse.HelpFormatter, width=88, max_help_position=34),
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files and folders")
    parser.add_argument("--version", action="store_true", help="show the version and the build")

    group = parser.add_argument_group("running")
    _add_keys(group, keys.RUN + keys.REFUSED)
    group.add_argument("--no-color", dest="color", action="store_false", help="never colour")
    group.add_argument("--safe", dest="fast", action="store_false", help="no effect either")
    group.add_argument("--output-format", choices=FORMATS, metavar="F", help=", ".join(FORMATS))
    group.add_argument("--config", metavar="FILE", help="use this file, not the nearest pyproject.toml")

    group = parser.add_argument_group("git")
    group.add_argument("--staged", action="store_true", help="work on the index's content")
    group.add_argument("--since", metavar="REV", help="only files changed since the merge base with REV")
    group.add_argument("--changed-lines", action="store_true", help="only the statements that the change touches")
    group.add_argument("--install-hook", action="store_true", help="run --staged, and the other flags given, on each commit")
    group.add_argument("--uninstall-hook", action="store_true", help="remove that hook")

    group = parser.add_argument_group("style")
    _add_keys(group, keys.STYLE)
    group.add_argument("--line-ranges", action="append", type=line_range, metavar="START-END", help="format only these lines")

    group = parser.add_argument_group("lint")
    _add_keys(group, keys.LINT)
    group.add_argument("--rules", action="append", metavar="PATH", help="also run the LibCST rules in this file or folder")

    group = parser.add_argument_group("files")
    _add_keys(group, keys.FILES)
    group.add_argument("--no-ignore", action="store_true", help="also take files that would be skipped")
    group.add_argument("--stdin-filename", metavar="PATH", help="the file that stdin stands for")
    group.add_argument("-c", "--code", help="format this text")

    group = parser.add_argument_group("other jobs")
    group.add_argument("--dump", choices=("tokens", "tree"), help="show how a file is read")
    group.add_argument("--explain", metavar="CODE", help="describe a finding's code")
    group.add_argument("--lsp", action="store_true", help="serve an editor over stdio")
    return parser


def parse_arguments(arguments: list[str]) -> Request:
    # `parse_intermixed_args` mishandles `--` before Python 3.12.
    split = arguments.index("--") if "--" in arguments else len(arguments)
    parser = build_parser()
    namespace, rest = parser.parse_known_args(arguments[:split])
    if unknown := [word for word in rest if word.startswith("-") and word != "-"]:
        known = [name for action in parser._actions for name in action.option_strings]
        raise UsageError(f"there is no option {unknown[0]}{keys.suggestion(unknown[0], known)}")
    given = vars(namespace)
    settings = {}
    for name, key in keys.KEYS.items():
        if name in given:
            value = given.pop(name)
            if name in ("select", "disable"):
                value = ",".join(value).split(",")
            settings[name] = checked(key, value, "--")
    paths = [*given.pop("paths", ()), *rest, *arguments[split + 1 :]]
    given = {name: tuple(value) if isinstance(value, list) else value for name, value in given.items()}
    request = Request(paths, settings, **given)
    if request.staged and request.since:
        raise UsageError("--staged and --since cannot be combined")
    if request.line_ranges and request.changed_lines:
        raise UsageError("--line-ranges and --changed-lines cannot be combined")
    return request
