"""From layers to import options. A reader's keys are the fields, after `imports.`."""

import os
from typing import Any

from neaten.lint.imports.options import (
    AUTOMATIC,
    FUTURE,
    ImportOptions,
    RequiredImport,
    beside_formatter,
)
from neaten.settings.keys import UsageError
from neaten.settings.layers import Layer
from neaten.style.options import Options

PREFIX = "imports."
DEFAULT_SOURCES = [".", "src"]
MOST_BLANK_LINES = 100
# In Ruff's dialect, these keys of the formatter count for imports too.
SHARED = {
    "line-length": "line_length",
    "indent-width": "tab_width",
    "target-version": "target_version",
}


def give(layer: Layer, field: str, value: object, origin: str | None = None) -> None:
    layer.give(PREFIX + field.replace("_", "-"), value, origin)


def import_options(layers: list[Layer], style: Options | None) -> ImportOptions:
    """`style` is the formatter's, if it runs too."""
    fields: dict[str, Any] = {}
    for layer in layers:
        for key, value, _ in layer.values.values():
            if key.startswith(PREFIX):
                fields[key.removeprefix(PREFIX).replace("-", "_")] = value
            elif key in SHARED and fields.get("dialect") != "isort":
                fields[SHARED[key]] = value
    if isinstance(targets := fields.get("target_version"), tuple):
        minors = [int(target[3:]) for target in targets]
        fields["target_version"] = min(minors, default=None)
    options = ImportOptions(**fields)
    # Python insists that the future comes first, and every import needs a section.
    order = dict.fromkeys((FUTURE, *options.section_order, options.default_section))
    options = options._replace(section_order=tuple(order))
    return beside_formatter(options, style) if style else options


def check_blank_lines(key: str, value: Any, where: str) -> None:
    least = AUTOMATIC if "after" in key else 0
    if key.startswith("lines") and not least <= value <= MOST_BLANK_LINES:
        raise UsageError(f"{where} is out of range")


def heading(text: str, where: str) -> str:
    """Behind a line break, the rest of the text would be code."""
    if "\n" in text or "\r" in text:
        raise UsageError(f"{where} must be one line")
    return f"# {text}".rstrip()


def source_roots(patterns: list[str], base: str) -> list[str]:
    roots = []
    for pattern in patterns:
        expanded = os.path.expanduser(os.path.expandvars(pattern))
        found = [expanded]
        if not set(expanded).isdisjoint("*?["):
            from glob import glob

            found = sorted(glob(expanded, root_dir=base, recursive=True))
        roots += [os.path.normpath(os.path.join(base, each)) for each in found]
    return roots


def required_imports(statements: list[str], where: str) -> list[RequiredImport]:
    required = []
    for statement in statements:
        words = statement.replace("(", " ").replace(")", " ").split()
        module = ""
        if words[:1] == ["from"] and len(words) > 2:
            _, module, *words = words
        keyword, _, names = " ".join(words).partition(" ")
        for member in names.removesuffix(",").split(","):
            name, _, alias = member.strip().partition(" as ")
            parts = [module.lstrip(".") or "_", name, alias or "_"]
            is_valid = all(map(str.isidentifier, ".".join(parts).split(".")))
            if keyword != "import" or not (is_valid or (module and name == "*")):
                raise UsageError(f"{where} has {statement!r}, which is not an import")
            required.append(RequiredImport(module, name, alias))
    return list(dict.fromkeys(required))
