"""Compile the engine with mypyc, where there is a C compiler.

NEATEN_BUILD=compiled insists on that, and NEATEN_BUILD=interpreted forgoes it.
An error from a working compiler always fails the build.
"""

import os
import sys
import sysconfig
import tempfile
from glob import glob

from setuptools import Distribution, Extension, setup

# What the engine runs for every token or every edit. The rest gains nothing.
COMPILED = ["syntax/*.py", "style/*.py", "engine/*.py", "lint/*.py"]
INTERPRETED = ["__init__", "errors", "options", "inspection", "loading", "cst"]
BUILDS = {"bdist_wheel", "build", "build_ext", "install"}


def has_compiler(folder):
    source = os.path.join(folder, "probe.c")
    with open(source, "w") as file:
        file.write("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
    probe = Distribution({"ext_modules": [Extension("probe", [source])]})
    command = probe.get_command_obj("build_ext")
    command.build_lib = command.build_temp = folder
    try:
        probe.run_command("build_ext")
    except Exception as error:
        print(f"neaten: no working C compiler ({error}); installing interpreted", file=sys.stderr)
        return False
    return True


def extensions(folder):
    from mypyc.build import mypycify

    paths = [
        path
        for pattern in COMPILED
        for path in sorted(glob(f"hook/neaten/{pattern}"))
        if os.path.basename(path).removesuffix(".py") not in INTERPRETED
    ]
    # What the engine does not import needs no checking, and may not be installed.
    flags = ["--config-file=", f"--cache-dir={os.devnull}", "--follow-imports=silent"]
    modules = mypycify([*flags, *paths], opt_level="2", debug_level="0", target_dir=folder, group_name="neaten._engine")
    return modules


def wants_compiled(folder):
    choice = os.environ.get("NEATEN_BUILD", "")
    if choice not in ("", "compiled", "interpreted"):
        sys.exit("NEATEN_BUILD must be compiled or interpreted")
    if choice == "interpreted" or not BUILDS & set(sys.argv):
        return False
    return choice == "compiled" or has_compiler(folder)


# A stale extension would hide edits, so nothing is built in the source tree.
with tempfile.TemporaryDirectory() as folder:
    setup(
        ext_modules=extensions(folder) if wants_compiled(folder) else [],
        options={"build": {"build_base": folder, "parallel": os.cpu_count()}},
    )
