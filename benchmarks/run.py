"""Time neaten beside Ruff and Black, through each interface. Needs Linux.

    python3 benchmarks/run.py [ROW ...]

Installs this checkout, its rivals and the pinned packages into a cache folder.
"""

import argparse
import subprocess
import sys
import time
import venv
from pathlib import Path

from corpus import CACHE

HERE = Path(__file__).resolve().parent
TOOLS = ["black==26.12.0", "ruff==0.17.8", "pre-commit==4.7.0", "prek==0.6.2"]


def install(name, *requirements, build):
    folder = CACHE / name
    venv.create(folder, with_pip=True, clear=True)
    python = folder / "bin" / "python"
    pip = ["env", f"NEATEN_BUILD={build}", python, "-m", "pip", "install", "--quiet"]
    started = time.perf_counter()
    subprocess.run([*pip, f"{HERE.parent}[lsp]"], check=True)
    print(f"Installed the {build} build in {time.perf_counter() - started:.0f} s.")
    if requirements:
        subprocess.run([*pip, *requirements], check=True)
    return python


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument(
        "rows", nargs="*", help="names of functions in rows.py; default: all"
    )
    rows = parser.parse_args().rows
    install("interpreted", build="interpreted")
    python = install("compiled", *TOOLS, build="compiled")
    sys.exit(subprocess.run([python, HERE / "rows.py", *rows]).returncode)
