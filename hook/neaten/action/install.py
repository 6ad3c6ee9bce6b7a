"""The Action's install steps. Run as a script, before neaten is installed."""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

SOURCE = Path(os.environ["GITHUB_ACTION_PATH"])


def cache_key() -> str:
    """`hashFiles` sees only the workspace, and the Action's folder is outside it."""
    # A container may lack a compiler, and its wheel must not serve a job that has one.
    system = (platform.libc_ver(), shutil.which("cc") is None)
    digest = hashlib.sha256(repr(system).encode())
    modules = sorted(SOURCE.glob("hook/**/*.py"))
    for path in [SOURCE / "pyproject.toml", SOURCE / "setup.py", *modules]:
        digest.update(path.relative_to(SOURCE).as_posix().encode() + path.read_bytes())
    python = f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}"
    return f"neaten-{python}-{digest.hexdigest()[:24]}"


def run(*command: str | Path) -> None:
    subprocess.run(list(map(str, command)), check=True)


def install(home: Path) -> Path:
    """Returns the Python that has neaten."""
    python = home / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not (home / "installed").exists():
        pip = [str(python), "-I", "-m", "pip", "--quiet", "--disable-pip-version-check"]
        wheels = home / "wheels"
        run(sys.executable, "-I", "-m", "venv", home / "venv")
        if not any(wheels.glob("neaten-*.whl")):
            run(*pip, "wheel", "--wheel-dir", wheels, SOURCE)
        run(*pip, "install", "--no-index", "--no-deps", *wheels.glob("*.whl"))
        (home / "installed").touch()
    return python


def main(step: str) -> None:
    key = cache_key()
    home = Path(os.environ["RUNNER_TEMP"], key)
    if step == "key":
        outputs = {"key": key, "wheels": home / "wheels"}
    else:
        outputs = {"python": install(home)}
    with open(os.environ["GITHUB_OUTPUT"], "a", encoding="utf-8") as file:
        file.writelines(f"{name}={value}\n" for name, value in outputs.items())


if __name__ == "__main__":
    main(sys.argv[1])
