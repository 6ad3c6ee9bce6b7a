"""What the installed Black and Ruff make of a text, kept on disk."""

import functools
import hashlib
import os
import re
import subprocess
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from corpus import CACHE

FAILED = b"\0"


class Setting(NamedTuple):
    """One choice in each tool's words. None where a tool lacks it."""

    neaten: dict
    black: dict | None
    ruff: str | None


SETTINGS = {
    "default": Setting({}, {}, ""),
    "C": Setting(
        {"magic_trailing_comma": False},
        {"magic_trailing_comma": False},
        "format.skip-magic-trailing-comma = true",
    ),
    "S": Setting(
        {"quote_style": "preserve"},
        {"string_normalization": False},
        "format.quote-style = 'preserve'",
    ),
    "pyi": Setting({"pyi": True}, {"is_pyi": True}, ""),
    "py38": Setting({"target_version": 8}, {}, "target-version = 'py38'"),
    "py314": Setting({"target_version": 14}, {}, "target-version = 'py314'"),
    "single": Setting({"quote_style": "single"}, None, "format.quote-style = 'single'"),
    "tab": Setting({"indent_style": "tab"}, None, "format.indent-style = 'tab'"),
    "indent2": Setting({"indent_width": 2}, None, "indent-width = 2"),
    "docstrings": Setting(
        {"docstring_code_format": True}, None, "format.docstring-code-format = true"
    ),
}


class Mode(NamedTuple):
    style: str  # black, preview or ruff
    length: int
    setting: str

    @property
    def tool(self):
        return "ruff" if self.style == "ruff" else "black"


def with_oracle(text, mode):
    """The output of the style's own tool, or None where it fails."""
    prepare([text], mode)
    result = _cache_path(text, mode).read_bytes()
    return None if result == FAILED else result.decode()


def prepare(texts, mode):
    """Fill the cache. Ruff takes all the texts in one process."""
    paths = {_cache_path(text, mode): text for text in texts}
    missing = {path: text for path, text in paths.items() if not path.exists()}
    if not missing:
        return
    (CACHE / mode.tool).mkdir(parents=True, exist_ok=True)
    run = _run_ruff if mode.tool == "ruff" else _run_black
    for path, result in zip(missing, run(missing.values(), mode), strict=True):
        draft = path.with_suffix(f".{os.getpid()}")  # another run may be reading
        draft.write_bytes(result)
        draft.replace(path)


_version = functools.cache(version)


def _cache_path(text, mode):
    key = repr((_version(mode.tool), text, *mode)).encode()
    return CACHE / mode.tool / hashlib.sha256(key).hexdigest()


def _run_black(texts, mode):
    import black

    setting = SETTINGS[mode.setting]
    target = setting.neaten.get("target_version")
    black_mode = black.Mode(
        line_length=mode.length,
        preview=mode.style == "preview",
        target_versions={black.TargetVersion[f"PY3{target}"]} if target else set(),
        **setting.black,
    )
    for text in texts:
        try:
            yield black.format_str(text, mode=black_mode).encode()
        except Exception:
            yield FAILED


def _run_ruff(texts, mode):
    from ruff import find_ruff_bin

    suffix = "pyi" if mode.setting == "pyi" else "py"
    with tempfile.TemporaryDirectory() as folder:
        config = f"line-length = {mode.length}\n{SETTINGS[mode.setting].ruff}\n"
        Path(folder, "ruff.toml").write_text(config)
        paths = []
        for number, text in enumerate(texts):
            paths.append(Path(folder, f"case{number}.{suffix}"))
            paths[-1].write_bytes(text.encode())
        done = subprocess.run(
            [find_ruff_bin(), "format", "--no-cache", "--no-respect-gitignore"],
            cwd=folder,
            capture_output=True,
            text=True,
        )
        failed = set(re.findall(r"case\d+\.pyi?", done.stderr))
        if done.returncode and not failed:
            raise RuntimeError(done.stderr)
        return [FAILED if path.name in failed else path.read_bytes() for path in paths]
