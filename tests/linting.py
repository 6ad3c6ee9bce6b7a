"""Linting a text in the test's own process."""

import os

from neaten.engine.checks import Checks
from neaten.engine.findings import make_findings
from neaten.engine.formatter import Formatter
from neaten.engine.reviewing import review
from neaten.lint.imports.options import ImportOptions
from neaten.lint.options import NEVER, UNSAFE, FileFacts, LintOptions
from neaten.lint.registry import OPTIONS
from neaten.settings.imports import required_imports
from neaten.style.options import Options
from neaten.text.edits import apply_edits

FORMATTER = Formatter()


def frozen(value):
    if isinstance(value, dict):
        return tuple((key, frozen(item)) for key, item in value.items())
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def reviewed(source, codes, level, formats=False, **settings):
    """A setting is `path`, `target`, a rule's option, or a field of the options or facts."""
    required = required_imports(settings.pop("isort.required-imports", []), "")
    fields = {key.replace("-", "_"): frozen(value) for key, value in settings.items()}
    path = fields.pop("path", "example.py")
    facts = {key: fields[key] for key in FileFacts._fields if key in fields}
    own = {key: fields[key] for key in LintOptions._fields if key in fields}
    options = LintOptions(
        frozenset(codes.split()),
        level,
        target_version=fields.pop("target", 13),
        rule_options=tuple(
            (key, frozen(value))
            for key, value in settings.items()
            if key.replace("-", "_") in fields.keys() - facts.keys() - own.keys()
        ),
        imports=ImportOptions(required_imports=tuple(required)) if required else None,
        **own,
    )
    checks = Checks(
        options,
        formats=formats,
        facts=FileFacts(
            os.path.normpath(f"/project/{path}"), path.endswith(".pyi"), **facts
        ),
    )
    result = review(FORMATTER, source.encode(), Options(), checks)
    assert dict(options.rule_options).keys() <= OPTIONS.keys()
    return result


def findings(source, codes, **settings):
    """Each as its short code, line and column."""
    result = reviewed(source, codes, NEVER, **settings)
    found = make_findings(source.encode(), [], result.unfixed, False)
    return [(each.alias, each.line, each.column) for each in found]


def fixed(source, codes, level=UNSAFE, **settings):
    edits = reviewed(source, codes, level, **settings).edits
    return apply_edits(source.encode(), edits).decode()
