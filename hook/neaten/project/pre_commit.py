"""Reading the formatters' and linters' hooks from pre-commit's or prek's config."""

import marshal
import os
import re
from contextlib import suppress
from typing import Any
from zlib import crc32

from neaten.project.cache import build_id, write_atomically
from neaten.records import Record
from neaten.settings.documents import PYPROJECT, config_text, read_config
from neaten.settings.keys import UsageError

# In prek's order. pre-commit reads only the second.
NAMES = ("prek.toml", ".pre-commit-config.yaml", ".pre-commit-config.yml", PYPROJECT)
CODE = ["python", "pyi"]
# For each hook that a repository publishes, its tool and its `types_or`.
PUBLISHED = {
    "neaten": ("neaten", CODE),
    "neaten-check": ("neaten", CODE),
    "neaten-lint": ("neaten", [*CODE, "jupyter"]),
    "neaten-fix": ("neaten", [*CODE, "jupyter"]),
    "neaten-jupyter": ("neaten", [*CODE, "jupyter"]),
    "neaten-docs": ("neaten", ["markdown", "rst", "python"]),
    "black": ("black", CODE),
    "black-jupyter": ("black", [*CODE, "jupyter"]),
    "ruff-format": ("ruff", [*CODE, "jupyter"]),
    "ruff": ("ruff-check", [*CODE, "jupyter"]),
    "ruff-check": ("ruff-check", [*CODE, "jupyter"]),
    "flake8": ("flake8", ["python"]),
    "isort": ("isort", CODE),
}
# For each tool, the words that run it.
COMMANDS = {
    "neaten": ["neaten"],
    "black": ["black"],
    "ruff": ["ruff", "format"],
    "ruff-check": ["ruff", "check"],
    "flake8": ["flake8"],
    "isort": ["isort"],
}
LINTERS = ("ruff-check", "flake8", "isort")
TAGS = {
    ".py": {"text", "python"},
    ".pyi": {"text", "pyi"},
}  # `identify` is slow to load
GLOB = {"**/": "(?:.*/)?", "*": ".*", "?": ".", "{": "(?:", "}": ")"}


class Hook(Record):
    """Only built-in types, so that it can be marshalled."""

    tool: str
    arguments: list[str]
    filters: list[tuple[str, str]]  # `files` and `exclude`: the top level's and its own
    types: list[str]
    types_or: list[str]
    exclude_types: list[str]

    def takes(self, name: str, tags: set[str]) -> bool:
        return (
            all(
                re.search(files, name) and not re.search(exclude, name)
                for files, exclude in self.filters
            )
            and tags.issuperset(self.types)
            and not (self.types_or and tags.isdisjoint(self.types_or))
            and tags.isdisjoint(self.exclude_types)
        )


def tags_of(path: str, is_executable: bool) -> set[str]:
    """What pre-commit's `types` are matched against."""
    tags = TAGS.get(os.path.splitext(path)[1])
    if tags is None:
        from identify.identify import tags_from_filename, tags_from_path

        tags = (
            tags_from_path(path) if os.path.isfile(path) else tags_from_filename(path)
        )
    return tags | {"file", "executable" if is_executable else "non-executable"}


def find_config(root: str) -> tuple[str, bytes] | None:
    """Its path and content."""
    for name in NAMES:
        if os.path.exists(path := os.path.join(root, name)):
            raw = read_config(path)
            if name != PYPROJECT or b"tool.prek" in raw:
                return path, raw
    return None


def read_hooks(path: str, raw: bytes, cache: str | None) -> list[Hook]:
    """Remembered in the `cache` folder, since loading YAML would slow each commit."""
    if cache is None:
        return _parse(path, raw)
    memo = os.path.join(cache, f"{crc32(os.fsencode(path)):08x}.hooks")
    key = os.fsencode(build_id()) + raw
    with suppress(OSError, EOFError, ValueError, TypeError), open(memo, "rb") as file:
        known, rows = marshal.loads(file.read())
        if known == key:
            return [Hook(*row) for row in rows]
    hooks = _parse(path, raw)
    write_atomically(memo, marshal.dumps((key, list(map(tuple, hooks)))))
    return hooks


def _parse(path: str, raw: bytes) -> list[Hook]:
    name = os.path.basename(path)
    try:
        return _in_force(_load(path, raw) or {})
    except re.error as error:
        raise UsageError(f"{name}: the pattern {error.pattern!r}: {error}") from None
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError):
        advice = "`pre-commit validate-config` says why"
        raise UsageError(f"{name} is not a valid config; {advice}") from None


def _load(path: str, raw: bytes) -> Any:
    if path.endswith(".toml"):
        import tomli

        config = tomli.loads(config_text(path, raw))
        return (
            config.get("tool", {}).get("prek") if path.endswith(PYPROJECT) else config
        )
    import yaml

    try:
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)  # as pre-commit does
        return yaml.load(config_text(path, raw), loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = os.path.basename(path) + (f":{mark.line + 1}" if mark else "")
        raise UsageError(f"{place}: {getattr(error, 'problem', error)}") from None


def _in_force(config: Any) -> list[Hook]:
    """Our hooks; else those that we stand in for, with one that takes every file in
    place of a missing formatter.
    """
    top = _filter(config)
    on_commit: list[Hook] = []
    later: list[Hook] = []
    for repo in config.get("repos") or ():
        for table in repo.get("hooks") or ():
            if hook := _hook(table, repo["repo"] == "local", top):
                stages = table.get("stages") or config.get("default_stages")
                is_later = {"commit", "pre-commit"}.isdisjoint(stages or ["commit"])
                (later if is_later else on_commit).append(hook)

    def of(*tools: str) -> list[Hook]:
        """Those that run on a commit go before those of other stages."""
        first = [hook for hook in on_commit if hook.tool in tools]
        return first or [hook for hook in later if hook.tool in tools]

    formatters = of("black", "ruff") or [Hook("neaten", [], [top], [], [], [])]
    return of("neaten") or formatters + of("ruff-check", "flake8") + of("isort")


def _hook(table: Any, is_local: bool, top: tuple[str, str]) -> Hook | None:
    tool, types_or = ("", []) if is_local else PUBLISHED.get(table["id"], ("", []))
    arguments: list[str] = []
    if "entry" in table:
        tool, arguments = _command_in(table["entry"]) or (tool, [])
    if not tool:
        return None
    return Hook(
        tool,
        arguments + _words(table.get("args", [])),
        [top, _filter(table)],
        _words(table.get("types", [])),
        _words(table.get("types_or", types_or)),
        _words(table.get("exclude_types", [])),
    )


def _command_in(entry: str) -> tuple[str, list[str]] | None:
    """`uv run black -S` gives Black and `-S`. The last counts, as in `--with black`."""
    import shlex

    words = shlex.split(entry)
    for at, word in reversed(list(enumerate(words))):
        if at > 0 and words[at - 1] in ("--style", "--profile"):
            continue
        rest = [re.sub(r".*/|(?:\.exe|[@=].*)$", "", word), *words[at + 1 :]]
        for tool, command in COMMANDS.items():
            if rest[: len(command)] == command:
                return tool, rest[len(command) :]
    return None


def _words(values: Any) -> list[str]:
    if not isinstance(values, list):
        raise TypeError(values)
    return list(map(str, values))


def _filter(table: Any) -> tuple[str, str]:
    return _regex(table.get("files", "")), _regex(table.get("exclude", "^$"))


def _regex(pattern: Any) -> str:
    """prek also takes `{glob: …}`, with one glob or a list."""
    if isinstance(pattern, dict):
        globs = pattern["glob"]
        choices = map(_from_glob, [globs] if isinstance(globs, str) else globs)
        pattern = rf"(?s)^(?:{'|'.join(choices)})\Z"
    return str(re.compile(pattern).pattern)


def _from_glob(glob: str) -> str:
    """In prek's globs, `*` matches slashes too."""
    parts = []
    depth = 0
    for token in re.findall(r"\*\*/|\[.+?\]|\\?.", glob):
        depth += (token == "{") - (token == "}")
        if token[0] == "[" and len(token) > 1:
            parts.append(re.sub(r"^\[!", "[^", token))
        elif token == "," and depth:
            parts.append("|")
        else:
            parts.append(GLOB.get(token) or re.escape(token[-1]))
    return "".join(parts)
