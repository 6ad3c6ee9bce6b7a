"""From layers to the settings that they come to."""

from collections.abc import Iterable
from typing import Any

from neaten.lint.options import LintOptions
from neaten.settings.keys import UsageError
from neaten.settings.layers import FORMAT, LINT, Layer
from neaten.settings.model import Running, Settings, Value
from neaten.settings.own import check_version
from neaten.style.options import Options


def merged(layers: Iterable[Layer]) -> dict[str, Value]:
    return {key: value for layer in layers for key, value in layer.values.items()}


def fields_of(given: dict[str, Value], fields: Iterable[str]) -> dict[str, Any]:
    """A field takes the key of its own name: `line_length`, that of `line-length`."""
    keys = {field: field.replace("_", "-") for field in fields}
    return {field: given[key].value for field, key in keys.items() if key in given}


def running_of(given: dict[str, Value]) -> Running:
    return Running(**fields_of(given, Running._fields))


def settings_of(layers: list[Layer], jobs: int) -> Settings:
    given = merged(layers)
    values: dict[str, Any] = {key: each.value for key, each in given.items()}
    at_work = merged(layer for layer in layers if layer.jobs & jobs)
    if required := at_work.get("required-version"):
        check_version(required)
    options = _options(given)
    if jobs & FORMAT and options.style == "ruff" and options.preview:
        raise UsageError(
            f"{given['preview'].origin}: preview is not supported in Ruff's style, so"
            " nothing is formatted;"
            " for the stable one, set preview = false in [tool.neaten]"
        )
    lints = bool(jobs & LINT)
    disabled = frozenset(values.get("disable", ()))
    imports = None
    if lints:
        from neaten.settings.imports import import_options

        imports = import_options(layers)
    return Settings(
        options=options,
        formats=bool(jobs & FORMAT),
        lints=lints,
        lint=_lint_options(values, options) if lints else LintOptions(),
        disabled=disabled,
        imports=imports,
        docs=values.get("docs", False) and bool(jobs & FORMAT),
        kind="notebook" if values.get("ipynb") else values.get("kind"),
        python_cell_magics=values.get("python-cell-magics", ()),
        given=tuple(given.values()),
        notes=tuple(note for layer in layers for note in layer.notes),
    )


def _lint_options(values: dict[str, Any], options: Options) -> LintOptions:
    from neaten.lint.families import OWN_DEFAULTS
    from neaten.lint.registry import find_rule
    from neaten.lint.ruff_codes import DEFAULT

    def codes(names: Iterable[str]) -> frozenset[str]:
        return frozenset(rule.code for rule in map(find_rule, names) if rule)

    pyflakes = [code for code in DEFAULT if code[0] == "F" and code[1].isdigit()]
    rules = codes(values.get("select", [*OWN_DEFAULTS, *pyflakes]))
    return LintOptions(
        rules=rules - codes(values.get("disable", ())),
        target_version=options.target_version or 15,
        line_length=options.line_length,
        tab_width=options.indent_width,
    )


def _options(given: dict[str, Value]) -> Options:
    fields = fields_of(given, (*Options._fields, "skip_magic_trailing_comma"))
    targets = [int(target[3:]) for target in fields.get("target_version", ())]
    fields["target_version"] = min(targets, default=None)
    fields["magic_trailing_comma"] = not fields.pop("skip_magic_trailing_comma", False)
    return Options(**fields)
