"""Compile the engine with mypyc, where there is a C compiler.

NEATEN_BUILD=compiled insists on that, and NEATEN_BUILD=interpreted forgoes it.
An error from a working compiler always fails the build.
"""

import os
import sys
import tempfile
from glob import glob

from setuptools import Distribution, Extension, setup

# What the engine runs for every token or every edit. The rest gains nothing.
COMPILED = ["syntax/*.py", "style/*.py", "engine/*.py", "lint/*.py"]
INTERPRETED = ["__init__", "errors", "options", "inspection", "loading", "cst"]
# The engine is one large C file: link-time optimisation spreads it over the cores.
# Its bounds checks make small methods look too big to inline, hence the higher limit.
GCC_FLAGS = ["-flto=auto", "--param=max-inline-insns-auto=80", "-fno-plt"]
BUILDS = {"bdist_wheel", "build", "build_ext", "install"}


def can_compile(folder, flags):
    source = os.path.join(folder, "probe.c")
    with open(source, "w") as file:
        file.write(
            "#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n"
        )
    module = Extension(
        "probe", [source], extra_compile_args=flags, extra_link_args=flags
    )
    probe = Distribution({"ext_modules": [module]})
    command = probe.get_command_obj("build_ext")
    command.build_lib = command.build_temp = os.path.join(folder, f"probe{len(flags)}")
    try:
        probe.run_command("build_ext")
    except Exception:
        return False
    return True


def extensions(folder):
    choice = os.environ.get("NEATEN_BUILD", "")
    if choice not in ("", "compiled", "interpreted"):
        sys.exit("NEATEN_BUILD must be compiled or interpreted")
    if choice == "interpreted" or not BUILDS & set(sys.argv):
        return []
    if not choice and not can_compile(folder, []):
        print(
            "neaten: no working C compiler, so it will run interpreted", file=sys.stderr
        )
        return []
    from mypyc.build import mypycify

    paths = [
        path
        for pattern in COMPILED
        for path in sorted(glob(f"hook/neaten/{pattern}"))
        if os.path.basename(path).removesuffix(".py") not in INTERPRETED
    ]
    # What is not compiled needs no checking here, and its libraries are not installed.
    flags = ["--config-file=", f"--cache-dir={os.devnull}", "--follow-imports=silent"]
    modules = mypycify(
        [*flags, *paths],
        opt_level="2",
        debug_level="0",
        target_dir=folder,
        group_name="neaten._engine",
    )
    if sys.platform == "linux" and can_compile(folder, ["-Werror", *GCC_FLAGS]):
        engine = modules[0]  # the others only load it
        engine.extra_compile_args = [*engine.extra_compile_args, *GCC_FLAGS]
        engine.extra_link_args = ["-O2", "-g0", *GCC_FLAGS]
    return modules


# A stale extension would hide edits, so nothing is built in the source tree.
with tempfile.TemporaryDirectory() as folder:
    setup(
        ext_modules=extensions(folder),
        options={"build": {"build_base": folder, "parallel": os.cpu_count()}},
    )
