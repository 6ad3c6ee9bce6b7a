"""Install neaten twice, compiled and interpreted, and run the tests against each.

Arguments go to pytest.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def test_build(name, build):
    folder = ROOT / ".venv" / name
    venv.create(folder, with_pip=True)
    python = str(folder / ("Scripts" if os.name == "nt" else "bin") / "python")
    environment = os.environ | {"NEATEN_BUILD": build}
    for arguments in (
        ["pip", "install", "--quiet", f"{ROOT}[test]"],
        ["neaten", "--version"],
        ["pytest", "-q", "-n", "auto", "--dist", "loadfile", *sys.argv[1:]],
    ):
        subprocess.run(
            [python, "-m", *arguments], cwd=ROOT, env=environment, check=True
        )


if __name__ == "__main__":
    try:
        test_build("default", os.environ.get("NEATEN_BUILD", ""))
        test_build("interpreted", "interpreted")
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
