"""From layers to the settings that they come to."""

from collections.abc import Iterable
from typing import Any

from neaten.lint.options import SAFE, LintOptions
from neaten.settings.keys import REFUSED, UsageError, checked
from neaten.settings.layers import FORMAT, LINT, Layer
from neaten.settings.model import Running, Settings, Value
from neaten.settings.own import check_version
from neaten.style.options import Options

NEWEST_PYTHON = 15  # a search knows every builtin


def merged(layers: Iterable[Layer]) -> dict[str, Value]:
    return {key: value for layer in layers for key, value in layer.values.items()}


def fields_of(given: dict[str, Value], fields: Iterable[str]) -> dict[str, Any]:
    """A field takes the key of its own name: `line_length`, that of `line-length`."""
    keys = {field: field.replace("_", "-") for field in fields}
    return {field: given[key].value for field, key in keys.items() if key in given}


def running_of(given: dict[str, Value]) -> Running:
    return Running(**fields_of(given, Running._fields))


def settings_of(layers: list[Layer], jobs: int, may_fix: bool = True) -> Settings:
    given = merged(layers)
    values: dict[str, Any] = {key: each.value for key, each in given.items()}
    options = _options(given)
    formats = bool(jobs & FORMAT)
    if "find" in values:
        formats = "replace" in values and values.get("format", True)
    # Black's config is in the way only of formatting.
    at_work = merged(layer for layer in layers if formats or layer.jobs & LINT)
    if required := at_work.get("required-version"):
        check_version(required)
    for key in REFUSED:
        if asked := at_work.get(key.name):
            value = list(asked.value) if isinstance(asked.value, tuple) else asked.value
            checked(key, value, f"{asked.origin}: ")
    if formats and options.style == "ruff" and options.preview:
        raise UsageError(
            f"{given['preview'].origin}: preview is not supported in Ruff's style, so"
            " nothing is formatted;"
            " for the stable one, set preview = false in [tool.neaten]"
        )
    settings = Settings(
        options=options,
        formats=formats,
        disabled=frozenset(values.get("disable", ())),
        docs=values.get("docs", False) and formats,
        kind="notebook" if values.get("ipynb") else values.get("kind"),
        python_cell_magics=values.get("python-cell-magics", ()),
        given=tuple(given.values()),
        notes=tuple(note for layer in layers for note in layer.notes),
    )
    if "find" in values:
        return _searching(settings, values)
    if not (jobs & LINT and values.get("lint")):
        return settings
    from neaten.settings.imports import import_options
    from neaten.settings.linting import ignored_here, lint_options, unknown_selectors

    imports = import_options(layers, options if settings.formats else None)
    return settings._replace(
        lints=True,
        lint=lint_options(layers, values, may_fix)._replace(imports=imports),
        disabled=settings.disabled.union(ignored_here(layers)),
        unknown=tuple(unknown_selectors(layers)),
        unhonoured=tuple(key for layer in layers for key in layer.unhonoured),
    )


def _searching(settings: Settings, values: dict[str, Any]) -> Settings:
    from neaten.settings.pattern_rules import search_rule

    rule = search_rule(values["find"], values.get("replace"))
    lint = LintOptions(fix_level=SAFE, target_version=NEWEST_PYTHON, patterns=(rule,))
    return settings._replace(searches=True, docs=False, lint=lint)


def _options(given: dict[str, Value]) -> Options:
    fields = fields_of(given, (*Options._fields, "skip_magic_trailing_comma"))
    targets = [int(target[3:]) for target in fields.get("target_version", ())]
    fields["target_version"] = min(targets, default=None)
    skips = given.get("skip-string-normalization")
    if skips and not skips.value and fields.get("quote_style") == "preserve":
        if given["quote-style"].origin != skips.origin:  # it was said lower down
            del fields["quote_style"]
    fields["magic_trailing_comma"] = not fields.pop("skip_magic_trailing_comma", False)
    return Options(**fields)
