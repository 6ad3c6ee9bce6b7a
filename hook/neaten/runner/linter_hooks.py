"""Making `--staged` agree with the hooks of Ruff's linter, flake8 and isort.

What they leave out is not ours to lint: `--fix` would commit changes to it unseen.
"""

from neaten.lint.options import ALWAYS, LintOptions
from neaten.project.pre_commit import Hook
from neaten.settings.model import Settings

SORTING = frozenset({"I001", "I002"})
# The flags of those tools that change neither their files nor their rules.
HARMLESS = frozenset("""
    --check --check-only --color --count --diff --exit-non-zero-on-fix --exit-zero
    --filter-files --fix --force-exclude --format --jobs --no-cache --output-format
    --quiet --show-fixes --show-source --statistics --unsafe-fixes --verbose -j -q -v
    """.split())


class LinterHooks:
    def __init__(self, hooks: list[Hook], config_name: str) -> None:
        self.hooks = hooks
        self.config_name = config_name
        self.checkers = [hook for hook in hooks if hook.tool != "isort"]
        self.sorters = [hook for hook in hooks if hook.tool == "isort"]

    def unread_flags(self) -> str | None:
        """Says which flags may ask for other rules than the configs do."""
        named = [
            f"{hook.tool}'s {flag}"
            for hook in self.hooks
            for flag in (word.partition("=")[0] for word in hook.arguments)
            if flag.startswith("-") and flag not in HARMLESS
        ]
        if not named:
            return None
        return (
            f"{self.config_name} has flags that neaten does not read:"
            f" {', '.join(dict.fromkeys(named))}; move them to the tool's own config"
        )

    def checks(self, name: str, tags: set[str]) -> bool:
        return _any_takes(self.checkers, name, tags)

    def narrowed(self, settings: Settings, name: str, tags: set[str]) -> Settings:
        checks = self.checks(name, tags)
        sorts = _any_takes(self.sorters or self.checkers, name, tags)
        if not (checks or sorts):
            return settings._replace(lints=False, lint=LintOptions())
        lint = settings.lint
        if not sorts:
            lint = lint._replace(rules=lint.rules - SORTING)
        if not checks:
            lint = lint._replace(rules=lint.rules & SORTING)
        if lint.fix_level > ALWAYS and (unread := self.unread_flags()):
            lint = lint._replace(fix_level=ALWAYS)
            note = f"--fix is off, since {unread}"
            settings = settings._replace(notes=(*settings.notes, note))
        return settings if lint is settings.lint else settings._replace(lint=lint)


def _any_takes(hooks: list[Hook], name: str, tags: set[str]) -> bool:
    return not hooks or any(hook.takes(name, tags) for hook in hooks)
