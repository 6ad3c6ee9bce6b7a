"""Public packages to measure on, installed once into a cache folder."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

CACHE = (
    Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    / "neaten-benchmarks"
)


def fetch(name):
    """A folder as it is; `stdlib`; or a requirement such as `rich==15.0.0`."""
    if os.path.exists(name):
        return Path(name)
    if name == "stdlib":
        return Path(sysconfig.get_path("stdlib"))
    folder = CACHE / "packages" / name
    if not folder.exists():
        options = ["--quiet", "--no-deps", "--no-compile", "--target", str(folder)]
        subprocess.run(
            [sys.executable, "-m", "pip", "install", *options, name], check=True
        )
    return folder


def python_files(name):
    folder = fetch(name)
    if folder.is_file():
        return [folder]
    return sorted(
        path
        for path in folder.rglob("*.py*")
        if path.suffix in (".py", ".pyi") and path.is_file()
        if "site-packages" not in path.relative_to(folder).parts
    )
