"""Compile the engine with mypyc, where there is a C compiler.

NEATEN_BUILD=compiled insists on that, and NEATEN_BUILD=interpreted forgoes it.
An error from a working compiler always fails the build.
"""

import os
import re
import subprocess
import sys
import tempfile
from glob import glob

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext

# What the engine runs for every token or every edit. The rest gains nothing.
COMPILED = """
    text/* syntax/* syntax/view/* semantic/* style/* style/*/* style/*/*/* engine/*
    lint/diagnostics lint/dispatch lint/file lint/patterns/matcher lint/patterns/parts
    lint/patterns/outlines
    lint/sieves/* lint/imports/*
""".split()
INTERPRETED = """
    __init__ builtin_names checks docstring_values errors examples inspection
    isort_order line_matching new_findings options replacing required rounds
    standard_library typing_forms
""".split()
# The engine is one large C file: link-time optimisation spreads it over the cores.
# Warnings about generated code are of no use, and take a third of the time.
GCC_FLAGS = ["-O2", "-g0", "-flto=auto", "-fno-plt", "-fno-profile-values", "-Wno-all"]
# The first build only counts, so it goes without the slow passes.
COUNTING = """
    -fprofile-generate --param=inline-unit-growth=0 -fno-crossjumping -fno-gcse
    -fno-expensive-optimizations -fno-ipa-cp -fno-schedule-insns2 -fno-tree-pre
    -fno-tree-dominator-opts -fno-tree-loop-optimize -fno-tree-vectorize
""".split()
# Bounds checks make small methods look too big to inline, hence the higher limits.
GUIDED = """
    -fprofile-use --param=max-inline-insns-auto=150 --param=inline-unit-growth=100
""".split()
# Half of the C is glue, which is not worth the compiler's time. Each kind gets a macro.
GLUE = {
    "RUNS_ONCE": r"int CPyExec_|PyObject \*CPyInit|char CPyDef_\w+_top_level__",
    "WRAPPER": r"PyObject \*CPyPy_",  # through which interpreted code calls in
}
UNCOUNTED = "__attribute__((no_profile_instrument_function))"
PLAIN = UNCOUNTED + '__attribute__((optimize("O0")))'
BUILDS = {"bdist_wheel", "build", "build_ext", "install"}


def can_compile(folder, flags):
    os.makedirs(folder, exist_ok=True)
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
        for path in sorted(glob(f"hook/neaten/{pattern}.py"))
        if os.path.basename(path).removesuffix(".py") not in INTERPRETED
    ]
    # What is not compiled needs no checking here, and its libraries are not installed.
    flags = ["--config-file=", f"--cache-dir={os.devnull}", "--follow-imports=silent"]
    return mypycify(
        [*flags, *paths],
        opt_level="2",
        debug_level="0",
        target_dir=folder,
        group_name="neaten._engine",
    )


def mark_glue(path):
    with open(path, encoding="utf-8") as file:
        code = file.read()
    for macro, start in GLUE.items():
        code = re.sub(rf"(?m)^(?=(?:{start}).*[^;\n]$)", f"{macro} ", code)
    with open(path, "w", encoding="utf-8") as file:
        file.write(code)


class GuidedBuild(build_ext):
    """With gcc, build the engine twice: a profile of the first guides the second."""

    def build_extensions(self):
        probed = ["-Werror", *GCC_FLAGS, *COUNTING]
        if sys.platform != "linux" or not can_compile(self.build_temp, probed):
            super().build_extensions()
            return
        engine = self.extensions[0]  # the others only load it
        own_flags = engine.extra_compile_args

        mark_glue(engine.sources[0])

        def compile_with(flags, wrapper=UNCOUNTED):
            engine.define_macros = [("RUNS_ONCE", PLAIN), ("WRAPPER", wrapper)]
            engine.extra_link_args = [*GCC_FLAGS, "-w", *flags]
            engine.extra_compile_args = [*own_flags, *engine.extra_link_args]

        compile_with(COUNTING, wrapper=PLAIN)
        super().build_extensions()
        self.run_command("build_py")
        training = [sys.executable, "-B", "scripts/training.py", self.build_lib]
        if subprocess.run(training).returncode == 0:
            compile_with(GUIDED)
        else:
            print("neaten: training failed, so the build is unguided", file=sys.stderr)
            compile_with([])
        self.force = True
        self.build_extension(engine)


# A stale extension would hide edits, so nothing is built in the source tree.
with tempfile.TemporaryDirectory() as folder:
    setup(
        cmdclass={"build_ext": GuidedBuild},
        ext_modules=extensions(folder),
        options={"build": {"build_base": folder, "parallel": os.cpu_count()}},
    )
