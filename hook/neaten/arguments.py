"""The command line. `getopt` reads it, since `argparse` is slow to load and set up."""

import getopt
import os
from typing import Any

from neaten.project.naming import expanded
from neaten.report import FORMATS
from neaten.runner.request import Request
from neaten.settings import keys
from neaten.settings.keys import Key, UsageError, checked, suggestion

USAGE = """\
usage: neaten [options] [PATH ...]

Format Python as Black or Ruff does, lint it, and say where and why.
A PATH of `-` is stdin to stdout.
"""
STATUS = """\
exit status:
  0 fine; 1 --check found something, or a lint finding remains;
  2 wrong usage or configuration; 123 some file could not be processed.
"""
# The flags that are no config keys stand beside those that are.
GROUPS = {
    "running": (
        *keys.RUN,
        Key("safe", bool, "no effect either"),
        Key("no-color", bool, "never colour the output"),
        Key("output-format", str, ", ".join(FORMATS), choices=FORMATS, metavar="F"),
        Key(
            "config",
            str,
            "use this file, not the nearest config",
            metavar="FILE",
        ),
    ),
    "git": (
        Key("staged", bool, "work on the index's content"),
        Key(
            "since",
            str,
            "only files changed since the merge base with REV",
            metavar="REV",
        ),
        Key("changed-lines", bool, "only the statements that the change touches"),
        Key("install-hook", bool, "run --staged, with any other flags, on each commit"),
        Key("global-hook", bool, "let it go into a global core.hooksPath"),
        Key("uninstall-hook", bool, "remove that hook"),
    ),
    "style": (
        *keys.STYLE,
        Key("line-ranges", list, "format only these lines", metavar="START-END"),
    ),
    "lint": (
        *keys.LINT,
        Key("no-format", bool, "lint, fix or replace without formatting anything else"),
        Key(
            "rules",
            list,
            "also run the LibCST rules in a file or folder",
            metavar="PATH",
        ),
    ),
    "search": (
        Key(
            "find",
            list,
            "report the code that matches; nothing else is checked",
            metavar="PATTERN",
        ),
        Key(
            "replace",
            str,
            "rewrite it, and format just those statements",
            metavar="TEMPLATE",
        ),
        Key("check-examples", bool, "try the config's own rules on their examples"),
    ),
    "files": (
        *keys.FILES,
        Key("no-ignore", bool, "also take files that would be skipped"),
        Key(
            "named-only",
            bool,
            "with no PATH, take no file: for a hook that always runs",
        ),
        Key("stdin-filename", str, "the file that stdin stands for", metavar="PATH"),
        Key("code", str, "format this text", "-c", metavar="TEXT"),
    ),
    "other jobs": (
        Key("dump", str, "show how a file is read", choices=("tokens", "tree")),
        Key("show-settings", bool, "show a file's settings, and where each comes from"),
        Key("explain", str, "describe a finding's code", metavar="CODE"),
        Key("lsp", bool, "serve an editor over stdio"),
        Key("stdio", bool, "no effect; editors add it to --lsp"),
        Key("version", bool, "show the version and the build"),
        Key("help", bool, "show this help", "-h"),
    ),
}
ALL = [key for group in (*GROUPS.values(), keys.REFUSED) for key in group]
FLAGS = {f"--{key.name}": key for key in ALL}
FLAGS |= {key.short: key for key in ALL if key.short}
# Ruff's, flake8's and isort's flags, which look like ours that mean something else.
# Left to `getopt`, `--ignore E501` would be short for `--ignore-paths E501`.
FOREIGN = {
    "ignore": "use --disable for rules, and --ignore-paths for files",
    "extend-ignore": "use --disable",
    "exit-non-zero-on-fix": "pre-commit already fails a hook that changes files",
    "no-fix": "use --lint, with --check to write nothing",
    "show-fixes": "fixes are always listed",
    "statistics": "the summary always counts the findings by rule",
    "profile": "set it in isort's config",
}
FLAG_WIDTH = 33  # of the help's first column


def _help_entry(key: Key) -> str:
    flag = f"  {key.short}, --{key.name}" if key.short else f"  --{key.name}"
    if key.kind is not bool:
        flag += " " + (key.metavar or "|".join(key.choices) or "N")
    if len(flag) > FLAG_WIDTH:
        return f"{flag}\n{'':<{FLAG_WIDTH}}  {key.help}"
    return f"{flag:<{FLAG_WIDTH}}  {key.help}"


def help_text() -> str:
    lines = [USAGE]
    for title, group in GROUPS.items():
        lines.append(f"{title}:")
        lines += map(_help_entry, group)
        lines.append("")
    return "\n".join([*lines, STATUS])


def _line_range(text: str) -> tuple[int, int]:
    first, _, last = text.partition("-")
    if first.isdecimal() and last.isdecimal() and 1 <= int(first) <= int(last) < 10**9:
        return int(first), int(last)
    raise UsageError(f"--line-ranges expects START-END, counted from 1, not {text!r}")


def _refuse_foreign(name: str) -> None:
    if name in FOREIGN:
        raise UsageError(f"there is no --{name}: {FOREIGN[name]}")


def _read(arguments: list[str]) -> tuple[dict[Key, Any], list[str]]:
    short = "".join(
        key.short[1:] + ":" * (key.kind is not bool) for key in ALL if key.short
    )
    long = [key.name + "=" * (key.kind is not bool) for key in ALL]
    try:
        pairs, paths = getopt.gnu_getopt(arguments, short, [*long, *FOREIGN])
    except getopt.GetoptError as error:
        _refuse_foreign(error.opt)
        flag = f"--{error.opt}"
        hint = "" if flag in FLAGS else suggestion(flag, list(FLAGS))
        raise UsageError(error.msg + (hint or " (see `neaten --help`)")) from None
    given: dict[Key, Any] = {}
    for flag, value in pairs:
        _refuse_foreign(flag.removeprefix("--"))
        key = FLAGS[flag]
        if key.name in ("no-color", "no-format"):
            given[FLAGS[flag.replace("no-", "")]] = False
        elif key.kind is dict:
            given[key] = f"{given.get(key, '')} {value}"
        elif key.kind is list:
            items = value.replace(",", " ").split() if key in keys.LINT else [value]
            given.setdefault(key, []).extend(items)
        elif key.name not in ("safe", "stdio"):
            given[key] = True if key.kind is bool else value
    return given, paths


def parse_arguments(arguments: list[str]) -> Request:
    given, paths = _read(arguments)
    values: dict[str, Any] = {
        key.name: checked(key, value, "--") for key, value in given.items()
    }
    settings = {
        name: values.pop(name)
        for name in (*keys.KEYS, "find", "replace")
        if name in values
    }
    if settings.keys() & {"select", "extend-select", "fix"}:
        settings["lint"] = True
    values["line-ranges"] = tuple(map(_line_range, values.get("line-ranges", ())))
    values["rules"] = tuple(values.get("rules", ()))
    if values["rules"]:
        settings["own-rules"] = values["rules"]
    fields = {name.replace("-", "_"): value for name, value in values.items()}
    request = Request(expanded(paths) if os.name == "nt" else paths, settings, **fields)
    if "replace" in settings and "find" not in settings:
        raise UsageError("--replace goes with --find")
    if "find" in settings and settings.keys() & {"lint", "own-rules"}:
        raise UsageError("--find cannot be combined with linting or with --rules")
    if request.staged and request.since:
        raise UsageError("--staged and --since cannot be combined")
    if request.install_hook and request.uninstall_hook:
        raise UsageError("--install-hook and --uninstall-hook cannot be combined")
    if request.global_hook and not (request.install_hook or request.uninstall_hook):
        raise UsageError("--global-hook goes with --install-hook")
    if request.since is not None and (not request.since or ".." in request.since):
        raise UsageError(f"--since expects one revision, not {request.since!r}")
    if request.line_ranges and request.changed_lines:
        raise UsageError("--line-ranges and --changed-lines cannot be combined")
    return request
