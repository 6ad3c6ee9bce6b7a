"""Run the tests that need no git on Windows CPython, interpreted, under Wine.

    python3 scripts/windows_tests.py [ARGUMENTS FOR PYTEST]

It needs `wine` and `micromamba`, and keeps what it installs in .venv/windows.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / ".venv" / "windows"
VENV = HOME / "venv"
PYTHON = VENV / "Scripts" / "python.exe"
VERSION = "3.12"
# pip judges markers by the host, so it misses pytest's colorama. And Wine 8 cannot load
# what a recent Rust has built: an older rpds will do, but no LibCST that we can use.
EXTRA = ["colorama", "rpds-py==0.18.0"]
NEED_LIBCST = [
    "--ignore=tests/lint/test_own_rules.py",
    "--ignore=tests/style/test_properties.py",
    "--deselect=tests/runner/test_workers.py::test_a_dead_worker",
]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
ENVIRONMENT = os.environ | {
    "NEATEN_BUILD": "interpreted",
    "WINEPREFIX": str(HOME / "wine"),
    "WINEDEBUG": "-all",
}


def run(*command):
    """Through a pipe, since Windows Python cannot use a Unix terminal or file."""
    with subprocess.Popen(
        list(map(str, command)),
        cwd=ROOT,
        env=ENVIRONMENT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        process.stdin.close()
        while chunk := process.stdout.read1():
            sys.stdout.buffer.write(chunk)
            sys.stdout.flush()
    if process.returncode:
        sys.exit(process.returncode)


def on_windows(path):
    """Wine's drive Z is the root."""
    return f"Z:{path}"


def create_environment(wheel):
    base = HOME / "python"
    create = ["micromamba", "create", "--yes", "--quiet", "--platform=win-64"]
    run(*create, "--channel=conda-forge", f"--prefix={base}", f"python={VERSION}")
    # `platform` asks this module if it is there, and Wine 8 crashes on the question.
    (base / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)
    run("wine", base / "python.exe", "-m", "venv", on_windows(VENV))
    target = [
        "--platform=win_amd64",
        f"--python-version={VERSION}",
        "--only-binary=:all:",
    ]
    folder = VENV / "Lib" / "site-packages"
    run(*PIP, "install", *target, f"--target={folder}", f"{wheel}[test]", *EXTRA)
    (HOME / "ready").touch()


def main():
    for program in ("wine", "micromamba"):
        if not shutil.which(program):
            sys.exit(f"this needs {program}")
    with tempfile.TemporaryDirectory() as folder:
        run(*PIP, "wheel", "--no-deps", f"--wheel-dir={folder}", ROOT)
        [wheel] = Path(folder).iterdir()
        if not (HOME / "ready").exists():
            create_environment(wheel)
        # Only Windows's own pip makes neaten.exe.
        again = ["--force-reinstall", "--no-deps", "--no-index", "--no-compile"]
        run("wine", PYTHON, *PIP[1:], "install", *again, on_windows(wheel))
    run("wine", PYTHON, "-m", "pytest", "-q", *NEED_LIBCST, *sys.argv[1:])


if __name__ == "__main__":
    main()
