"""The Action's install steps. Run as a script, before neaten is installed."""

import hashlib
import os
import platform
import subprocess
import sys
import sysconfig
from pathlib import Path

SOURCE = Path(os.environ["GITHUB_ACTION_PATH"])


def cache_key() -> str:
    """`hashFiles` sees only the workspace, and the Action's folder is outside it."""
    digest = hashlib.sha256(repr(platform.libc_ver()).encode())
    for path in [
        SOURCE / "pyproject.toml",
        SOURCE / "setup.py",
        *sorted(SOURCE.glob("hook/**/*.py")),
    ]:
        digest.update(path.relative_to(SOURCE).as_posix().encode() + path.read_bytes())
    python = f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}"
    return f"neaten-{python}-{digest.hexdigest()[:24]}"


def install(home: Path) -> Path:
    """Returns the Python that has neaten."""
    python = home / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not (home / "installed").exists():
        pip = [str(python), "-I", "-m", "pip", "--quiet", "--disable-pip-version-check"]
        wheels = home / "wheels"
        subprocess.run(
            [sys.executable, "-I", "-m", "venv", str(home / "venv")], check=True
        )
        if not any(wheels.glob("neaten-*.whl")):
            subprocess.run(
                [*pip, "wheel", "--wheel-dir", str(wheels), str(SOURCE)], check=True
            )
        subprocess.run(
            [
                *pip,
                "install",
                "--no-index",
                "--no-deps",
                *map(str, wheels.glob("*.whl")),
            ],
            check=True,
        )
        (home / "installed").touch()
    return python


def main(step: str) -> None:
    key = cache_key()
    home = Path(os.environ["RUNNER_TEMP"], key)
    outputs = (
        {"key": key, "wheels": home / "wheels"}
        if step == "key"
        else {"python": install(home)}
    )
    with open(os.environ["GITHUB_OUTPUT"], "a", encoding="utf-8") as file:
        file.writelines(f"{name}={value}\n" for name, value in outputs.items())


if __name__ == "__main__":
    main(sys.argv[1])
