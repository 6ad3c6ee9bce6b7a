"""The reader of Ruff's config: its files, its target and its `format` table."""

import os

from neaten.paths import path_from
from neaten.settings.documents import PYPROJECT
from neaten.settings.globs import Globs
from neaten.settings.keys import KEYS, RUFF_VERSION, UsageError, checked
from neaten.settings.layers import FORMAT, Exclusion, Layer
from neaten.settings.own import per_file
from neaten.settings.ruff_config import RuffConfig, RuffFile, nearest_requirement

DEFAULT_TARGET = "py311"
DEFAULT_INCLUDE = ["*.py", "*.pyi", "*.ipynb", "**/pyproject.toml"]
DEFAULT_EXCLUDE = """
    .bzr .direnv .eggs .git .git-rewrite .hg .ipynb_checkpoints .mypy_cache .nox
    .pants.d .pyenv .pytest_cache .pytype .ruff_cache .svn .tox .venv .vscode
    __pypackages__ _build buck-out dist node_modules site-packages venv
    """.split()
# Each has our key's name and meaning.
FORMAT_KEYS = """
    docstring-code-format docstring-code-line-length indent-style line-ending
    nested-string-quote-style preview quote-style skip-magic-trailing-comma
    """.split()
LINE_ENDINGS = {"cr-lf": "crlf", "native": "crlf" if os.name == "nt" else "lf"}
KINDS = {
    "python": "python",
    "pyi": "python",
    "ipynb": "notebook",
    "markdown": "markdown",
}
# Those that are read, then those that change no result.
TOP_KEYS = frozenset("""
    builtins exclude extend extend-exclude extend-include extension fix fix-only
    force-exclude format include indent-width line-length lint namespace-packages
    per-file-target-version preview required-version respect-gitignore src
    target-version unsafe-fixes
    analyze cache-dir output-format output-prefer-rule-codes show-fixes
    """.split())
# Those of `lint`, which may also stand at the top, as they did at first.
LINT_KEYS = frozenset("""
    allowed-confusables dummy-variable-rgx explicit-preview-rules extend-fixable
    extend-ignore extend-safe-fixes extend-select extend-unfixable extend-unsafe-fixes
    external fixable ignore ignore-init-module-imports logger-objects select task-tags
    typing-modules unfixable
    """.split())


def read_format(config: RuffConfig) -> Layer:
    layer = read_files(config, FORMAT, "format")
    read_target(config, layer, "target-version")
    for key in ("line-length", "indent-width", "preview"):
        for value, file in config.last(key, object):
            _give(layer, key, value, file)
    for table, file in config.each("format", dict):
        for key, value in table.items():
            if key in FORMAT_KEYS:
                _give(layer, key, value, file)
            elif key != "exclude":
                raise UsageError(
                    f"{file.origin}: format.{key} is unknown to Ruff {RUFF_VERSION},"
                    " whose style neaten has, so nothing is formatted"
                )
    return layer


def read_no_config(folder: str) -> Layer:
    """Ruff's style takes a target even where nothing configures it."""
    layer = Layer("Ruff's default")
    _infer_target(folder, layer, "target-version")
    return layer


def _give(layer: Layer, key: str, value: object, file: RuffFile) -> None:
    if key == "line-ending" and isinstance(value, str):
        value = LINE_ENDINGS.get(value, value)
    if key == "docstring-code-line-length" and value == "dynamic":
        layer.values.pop(key, None)
    else:
        layer.give(key, checked(KEYS[key], value, f"{file.origin}: "), file.origin)


def read_target(config: RuffConfig, layer: Layer, key: str) -> None:
    """`key` is our name for it: the formatter and the linter each have theirs."""
    for file in config.files:
        if target := file.get("target-version", str):
            layer.give(key, _target(target, file), file.origin)
        elif requirement := file.document.requires_python():
            _give_requirement(requirement, file.document.path, layer, key)
    if key not in layer.values:
        _infer_target(config.base, layer, key)
    for table, file in config.last("per-file-target-version", dict):
        origin = f"{file.origin} per-file-target-version"
        # Where several patterns match, the newest version counts.
        targets = {glob: _target(target, file) for glob, target in table.items()}
        for glob in sorted(targets, key=lambda glob: int(targets[glob][0][3:])):
            per_file(layer, glob, file.base, origin).give(key, targets[glob])


def _target(target: object, file: RuffFile) -> list[str]:
    checked(KEYS["target-version"], [target], f"{file.origin}: ")
    return [str(target).lower()]


def _infer_target(folder: str, layer: Layer, key: str) -> None:
    layer.give(key, [DEFAULT_TARGET], "Ruff's default")
    if document := nearest_requirement(folder):
        _give_requirement(document.requires_python() or "", document.path, layer, key)


def _give_requirement(requirement: str, path: str, layer: Layer, key: str) -> None:
    from neaten.settings.versions import lowest_bound

    if minor := lowest_bound(requirement):
        layer.give(key, [f"py3{minor}"], f"{path_from(path)} requires-python")


def read_files(config: RuffConfig, job: int, table: str) -> Layer:
    """Which files Ruff's formatter or its linter takes. `table` is that one's."""
    layer = Layer(config.origin, job, is_ruffs=True)
    _read_inclusions(config, layer)
    _read_exclusions(config, layer, table)
    for value, file in config.last("respect-gitignore", bool):
        layer.give("ruff.respect-gitignore", value, file.origin)
    for file in config.files:
        layer.notes += [
            f"{file.origin}: {key} is unknown to Ruff {RUFF_VERSION}, so not honoured"
            for key, value in file.table.items()
            if key not in TOP_KEYS | LINT_KEYS and not isinstance(value, dict)
        ]
    for requirement, file in config.last("required-version", str):
        from neaten.settings.versions import meets

        if not meets(RUFF_VERSION, requirement):
            layer.notes.append(
                f"{file.origin}: required-version is {requirement};"
                f" neaten goes on as Ruff {RUFF_VERSION} would"
            )
    return layer


def _read_inclusions(config: RuffConfig, layer: Layer) -> None:
    lists = config.last("include", list) or [(DEFAULT_INCLUDE, config.files[-1])]
    lists += config.each("extend-include", list)
    for languages, file in config.last("extension", dict):
        for suffix, language in languages.items():
            if not isinstance(language, str) or language not in KINDS:
                known = ", ".join(KINDS)
                raise UsageError(f"{file.origin}: an extension must be one of: {known}")
            origin = f"{file.origin} extension"
            mapped = per_file(layer, f"*.{suffix}", file.base, origin)
            mapped.give("kind", KINDS[language])
            mapped.give("pyi", language == "pyi")
            if language != "markdown":
                lists.append(([f"*.{suffix}"], file))
    # Ruff's config lists itself there, to have its keys linted.
    patterns = [
        (glob, base)
        for glob, base in _based(lists)
        if glob.endswith(PYPROJECT) or not glob.endswith(".toml")
    ]
    layer.includes = Globs(patterns, f"{config.origin}: include", by_name=False).matches
    usual = (".py", ".pyi", ".ipynb", ".md", PYPROJECT)
    layer.includes_any_suffix = not all(glob.endswith(usual) for glob, _ in patterns)
    layer.give("ruff.include", [glob for glob, _ in patterns], lists[-1][1].origin)


def _read_exclusions(config: RuffConfig, layer: Layer, table: str) -> None:
    is_forced = config.value("force-exclude", bool, False)
    rule = Exclusion(bool, layer.jobs, "", config.base, is_forced)
    if not config.last("exclude", list):
        matches = Globs([(name, "") for name in DEFAULT_EXCLUDE], "").matches
        reason = "Ruff excludes it by default"
        layer.exclusions.append(
            Exclusion(matches, layer.jobs, reason, config.base, covers_files=False)
        )
    for key in ("exclude", "extend-exclude", f"{table}.exclude"):
        read = config.each if key == "extend-exclude" else config.last
        for globs, file in read(key, list):
            matches = Globs(_based([(globs, file)]), f"{file.origin}: {key}").matches
            reason = f"it matches {key} ({file.origin})"
            # Ruff holds the patterns of one job against files alone.
            layer.exclusions.append(
                rule._replace(
                    matches=matches, reason=reason, covers_folders="." not in key
                )
            )
            layer.give(f"ruff.{key}", globs, file.origin)
    path = os.path.join(config.base, ".ignore")
    if config.value("respect-gitignore", bool, True) and os.path.isfile(path):
        from neaten.settings.gitignore import read_gitignore

        reason = f"it matches {path_from(path)}"
        ignores = read_gitignore(path).ignores
        layer.exclusions.append(Exclusion(ignores, layer.jobs, reason, config.base))


def _based(lists: list[tuple[list[str], RuffFile]]) -> list[tuple[str, str]]:
    return [(glob, file.base) for globs, file in lists for glob in globs]
