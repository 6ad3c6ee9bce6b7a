"""Making `--staged` agree with the hooks in pre-commit's config.

Our hook commits its fixes unseen, so it must take no file that they leave out, and
give no other style. It takes over nothing that would do more: no rules, no fixes.
"""

import os
from itertools import pairwise
from typing import Any

from neaten.arguments import parse_arguments
from neaten.git.repository import relative
from neaten.project.cache import cache_folder
from neaten.project.discovery import Discovery, Verdict
from neaten.project.ignoring import Ignorer
from neaten.project.pre_commit import LINTERS, Hook, find_config, read_hooks, tags_of
from neaten.runner.linter_hooks import LinterHooks
from neaten.runner.request import Request
from neaten.settings import keys
from neaten.settings.keys import UsageError
from neaten.settings.lookup import Lookup
from neaten.settings.merging import running_of

NOT_TAKEN_OVER = {"lint", "fix", "unsafe-fixes", "find", "replace"}
NOT_TAKEN_OVER |= {key.name for key in keys.RUN}
RUFF_FLAGS = ("--line-length", "--target-version", "--config")


class Framework:
    def __init__(self, root: str, request: Request, lookup: Lookup) -> None:
        self.root = root
        self.request = request
        self.lookup = lookup
        self.name = ""  # the config's
        hooks: list[Hook] = []
        self.judges: dict[tuple[int, ...], Discovery | None] = {}  # by hooks' numbers
        self.kept_to_lines: set[str] = set()  # the paths that get `--changed-lines`
        if config := find_config(root):
            self.name = os.path.basename(config[0])
            running = running_of(lookup.readable(root).rules.given)
            cache = None if running.no_cache else cache_folder(running.cache_dir)
            hooks = read_hooks(*config, cache)
        self.hooks = [
            (hook, self._request_of(hook)) for hook in hooks if hook.tool not in LINTERS
        ]
        linters = [hook for hook in hooks if hook.tool in LINTERS]
        self.linters = LinterHooks(linters, self.name)

    def excludes(self, path: str) -> bool:
        """From linting."""
        if not self.hooks or self.request.no_ignore:
            return False
        name, tags = relative(path, self.root), tags_of(path, os.access(path, os.X_OK))
        return not (self._takers(name, tags) and self.linters.checks(name, tags))

    def _takers(self, name: str, tags: set[str]) -> tuple[int, ...]:
        return tuple(
            number
            for number, (hook, _) in enumerate(self.hooks)
            if hook.takes(name, tags)
        )

    def verdict(self, path: str, is_executable: bool, own: Verdict) -> Verdict:
        """`own` is the verdict on the file without the framework."""
        # Where the framework runs us, it has chosen the files and the flags itself.
        if not self.hooks or isinstance(own, str) or "PRE_COMMIT" in os.environ:
            return own
        name, tags = relative(path, self.root), tags_of(path, is_executable)
        takers = self._takers(name, tags)
        if not takers:
            return own if self.request.no_ignore else f"{self.name} excludes it"
        requests = [self.hooks[number][1] for number in takers]
        if all(request.changed_lines for request in requests):
            self.kept_to_lines.add(path)
        if takers not in self.judges:
            self.judges[takers] = self._judge(requests)
        judge = self.judges[takers]
        verdict = judge.judge_by_config(path) if judge else own
        if isinstance(verdict, str) or not verdict.lints or self.request.no_ignore:
            return verdict
        verdict = self.linters.narrowed(verdict, name, tags)
        has_job = verdict.formats or verdict.lints
        return verdict if has_job else f"{self.name} excludes it"

    def _request_of(self, hook: Hook) -> Request:
        arguments = (
            _from_ruff(hook.arguments) if hook.tool == "ruff" else hook.arguments
        )
        try:
            return parse_arguments(arguments) if arguments else Request([], {})
        except UsageError as error:
            raise UsageError(f"{self.name}, {hook.tool}'s args: {error}") from None

    def _judge(self, requests: list[Request]) -> Discovery | None:
        """None if these hooks' flags change nothing."""
        flags: dict[str, Any] = dict(self.request.settings)
        origins: dict[str, str] = {}
        config = self.request.config
        # A hook that only lints has no say in the style, if another one formats.
        formatting = [each for each in requests if each.settings.get("format", True)]
        for request in [*requests, *formatting]:
            for key in request.settings.keys() - NOT_TAKEN_OVER:
                if key != "format" or not formatting:
                    flags[key] = request.settings[key]
                    origins[key] = self.name
            if request.config:
                config = os.path.join(self.root, request.config)
        if (flags, config) == (self.request.settings, self.request.config):
            return None
        lookup = Lookup(
            flags, config, self.request.no_ignore, self.lookup.places, origins
        )
        return Discovery(Ignorer(lookup, None))


def _from_ruff(arguments: list[str]) -> list[str]:
    """Our flags for those of `ruff format` that bear on the result."""
    words = [
        part
        for word in arguments
        for part in (word.split("=", 1) if word.startswith("--") else [word])
    ]
    flags = ["--style=ruff", *["--preview"] * ("--preview" in words)]
    for flag, value in pairwise(words):
        if flag in RUFF_FLAGS:
            flags += [flag, value]
        elif flag in ("--exclude", "--extend-exclude"):
            flags += [f"--ignore-paths={glob}" for glob in value.split(",")]
    return flags
