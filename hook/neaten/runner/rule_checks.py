"""Holding the settings against the rules that there are, before any file is touched."""

from collections.abc import Collection, Iterable, Iterator

from neaten.codes import BROKEN_IMPORT
from neaten.lint.registry import OPTIONS, RULES, all_rules, is_checked
from neaten.settings.keys import TYPE_NAMES, UsageError, suggestion
from neaten.settings.layers import RULE_OPTION
from neaten.settings.model import Settings
from neaten.settings.selectors import covered, family_name

MOST_CODES = 20  # of the rules that we lack; beyond that, families are counted
# The rules that each table or key below Ruff's `lint` bears on.
BEARS_ON = dict(pair.split("=") for pair in """
    allowed-confusables=RUF001,RUF002,RUF003 external=RUF100,RUF102
    flake8-annotations=ANN flake8-bandit=S flake8-boolean-trap=FBT flake8-bugbear=B
    flake8-builtins=A flake8-comprehensions=C4 flake8-copyright=CPY flake8-errmsg=EM
    flake8-gettext=INT flake8-implicit-str-concat=ISC flake8-import-conventions=ICN
    flake8-pytest-style=PT flake8-quotes=Q flake8-self=SLF flake8-tidy-imports=TID
    flake8-type-checking=TC flake8-unused-arguments=ARG
    future-annotations=TC,UP037,RUF013 ignore-init-module-imports=F401
    logger-objects=G,LOG,TRY,BLE mccabe=C90 pep8-naming=N pycodestyle=E501,W505
    pydoclint=DOC pydocstyle=D pyflakes=F pylint=PL pyupgrade=UP ruff=RUF
    task-tags=E501,W505,ERA,TD typing-extensions=PYI,FAST
    """.split())
# These have had their effect on the selection.
SELECTING = ("explicit-preview-rules", "preview", "pydocstyle.convention")


def check_rules(
    in_use: list[Settings], own_rules: Collection[str], is_verbose: bool
) -> list[str]:
    """Returns warnings. `own_rules` are the codes of the user's rules."""
    own_rules = [*own_rules, BROKEN_IMPORT]
    selected = set().union(*(settings.lint.rules for settings in in_use))
    running = {code for code in selected if is_checked(code)}
    warnings = [line for each in in_use for line in _unknown(each, own_rules)]
    built_in = {RULES[code].name for code in running if code in RULES}
    for settings in in_use:
        for name in built_in.intersection(rule.code for rule in settings.lint.patterns):
            raise UsageError(
                f"{settings.origin('rule')}: rule {name}: a built-in rule has this name"
            )
    if lacking := sorted(selected - running):
        is_short = is_verbose or len(lacking) <= MOST_CODES
        listed = ", ".join(lacking) if is_short else _by_family(lacking)
        warnings.append(f"selected, but not checked, since neaten lacks them: {listed}")
    keys = [
        key for each in in_use for key in (*each.unhonoured, *_unread(each, running))
    ]
    if keys:
        warnings.append(f"not honoured: {', '.join(dict.fromkeys(keys))}")
    return warnings


def _by_family(codes: list[str]) -> str:
    families: dict[str, list[str]] = {}
    for code in codes:
        families.setdefault(family_name(code), []).append(code)
    parts = [
        ", ".join(members) if len(members) < 4 else f"{len(members)} of {family}"
        for family, members in families.items()
    ]
    return ", ".join(parts) + " (-v lists them)"


def _unknown(settings: Settings, own_rules: Collection[str]) -> Iterator[str]:
    """What is disabled may be a user's rule that is not loaded now."""
    for key, name, origin in settings.unknown:
        if name not in own_rules:
            known = [*(rule.name for rule in all_rules()), *own_rules]
            hint = suggestion(str(name), known)
            problem = f"{origin}: {key}: there is no rule {name}{hint}"
            if key.endswith("select"):
                raise UsageError(problem)
            yield problem


def _unread(settings: Settings, running: Iterable[str]) -> Iterator[str]:
    """The options that no rule reads, though a rule that they bear on is running."""
    for key, value in settings.lint.rule_options:
        origin = settings.origin(RULE_OPTION + key)
        if key in OPTIONS:
            _check_type(f"{origin}: {key}", value, OPTIONS[key])
        elif key not in SELECTING:
            selectors = BEARS_ON.get(key.partition(".")[0], "ALL").split(",")
            if any(covered(selector, running) for selector in selectors):
                yield f"{key} ({origin})"


def _check_type(where: str, value: object, default: object) -> None:
    kind = type(default)
    if (
        default is not None
        and type(value) is not kind
        and kind in (bool, int, str, tuple)
    ):
        name = "a list or a table" if kind is tuple else TYPE_NAMES[kind]
        raise UsageError(f"{where} must be {name}")
