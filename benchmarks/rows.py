"""The rows of the benchmark. Run it through run.py."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from functools import cache, partial
from pathlib import Path

from corpus import CACHE, fetch, python_files
from timing import Measure, measure, race

from neaten.lint.families import OWN_DEFAULTS
from neaten.lint.ruff_codes import DEFAULT

FIRST = ["django==5.2.20", "sqlalchemy==2.1.10", "sympy==1.14.0", "rich==15.0.0"]
# The engine is profiled on other packages, and only timed on these.
UNSEEN = [
    "statsmodels==0.15.0",
    "pyspark==4.3.0",
    "biopython==1.89",
    "xarray==2026.9.0",
]
# Written in other styles, so that a rewrite changes much of them.
UNLIKE = [
    "scipy==1.17.1",
    "mpmath==1.4.1",
    "nipype==1.11.0",
    "reportlab==5.2.0",
    "astropy==8.0.3",
    "pygments==2.21.1",
]
BIN = Path(sys.executable).parent
NEATEN, RUFF, BLACK = (str(BIN / name) for name in ("neaten", "ruff", "black"))
RUFF_CHECK = [RUFF, "format", "--check", "--silent", "--no-cache", "."]
OUR_CHECK = [NEATEN, "--check", "--no-cache", "."]
REWRITES = {
    NEATEN: [NEATEN, "--no-cache", "."],
    RUFF: [RUFF, "format", "--no-cache", "."],
}
ONE_CORE = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
WORK = Path(tempfile.mkdtemp())


def show(work, against, ours, theirs, unit):
    figures = f"{ours:,.1f} {unit} | {theirs:,.1f} {unit} | {theirs / ours:.2f}x"
    print(f"| {work} | {against} | {figures} |", flush=True)


def git(folder, *arguments):
    identity = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com"]
    return measure(["git", *identity, *arguments], folder)


@cache
def tree(packages, formatter=None):
    """The packages' Python files in a git repository, perhaps as a tool formats them."""
    folder = Path(tempfile.mkdtemp(dir=WORK))
    for package in packages:
        for path in python_files(package):
            copy = folder / path.relative_to(fetch(package))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
    git(folder, "init")
    git(folder, "add", ".")
    if formatter:
        for _ in range(2):
            measure(REWRITES[formatter], folder)
        git(folder, "add", ".")
    return folder


def formatted(packages=UNSEEN):
    return tree(tuple(packages), NEATEN), tree(tuple(packages), RUFF)


def versus(work, against, ours, theirs, rounds=9):
    times = [run.seconds * 1000 for run in race([ours, theirs], rounds)]
    show(work, against, *times, "ms")


def first():
    ours, theirs = formatted(FIRST)
    check = partial(measure, OUR_CHECK, ours)
    versus(
        "`--check`, the packages that were profiled",
        "Ruff",
        check,
        partial(measure, RUFF_CHECK, theirs),
    )


def check():
    ours, theirs = formatted()
    for name, limit in (("all cores", []), ("one core", ONE_CORE)):
        versus(
            f"`--check`, {name}",
            "Ruff",
            partial(measure, limit + OUR_CHECK, ours),
            partial(measure, limit + RUFF_CHECK, theirs),
        )


def lint():
    ours, theirs = formatted()
    codes = ",".join(
        [
            *OWN_DEFAULTS,
            *(code for code in DEFAULT if code[:2] < "FA" and code[0] == "F"),
        ]
    )
    ruff_lint = [
        RUFF,
        "check",
        "--silent",
        "--no-cache",
        "--preview",
        "--select",
        codes,
    ]

    def both():
        runs = [measure(RUFF_CHECK, theirs), measure(ruff_lint, theirs, (0, 1))]
        return Measure(
            sum(run.seconds for run in runs), max(run.megabytes for run in runs)
        )

    linting = partial(measure, [*OUR_CHECK, "--lint"], ours, (0, 1))
    versus("`--check --lint`", "Ruff, format and check", linting, both)
    versus("The same", "our `--check`", linting, partial(measure, OUR_CHECK, ours))


def rewrite(packages=UNSEEN, label=""):
    folder = tree(tuple(packages))

    def fresh(command):
        result = measure(command, folder)
        git(folder, "checkout", ".")
        return result

    ours, theirs = REWRITES[NEATEN], REWRITES[RUFF]
    versus(f"Rewriting{label}", "Ruff", partial(fresh, ours), partial(fresh, theirs))
    versus(
        f"`--diff`{label}",
        "Ruff",
        partial(measure, [*ours, "--diff"], folder),
        partial(measure, [*theirs, "--diff"], folder, (1,)),
        5,
    )


def restyle():
    rewrite(UNLIKE, ", a tree in other styles")


def cached():
    ours, theirs = formatted()
    ruff = [RUFF, "format", "--check", "--silent", "--cache-dir", WORK / "ruff"]
    versus(
        "A second `--check`",
        "Ruff, cached",
        partial(measure, [NEATEN, "--check", "--cache-dir", WORK / "ours"], ours),
        partial(measure, ruff, theirs),
        21,
    )


def committer(framework):
    """Commits five changed files, already formatted, in a repository of 900."""
    folder = Path(tempfile.mkdtemp(dir=WORK), "repository")
    shutil.copytree(tree(tuple(FIRST[:1]), RUFF if framework else NEATEN), folder)
    hook = f"{{id: ruff, name: ruff, entry: {RUFF} format, language: system, types: [python], require_serial: true}}"
    (folder / ".pre-commit-config.yaml").write_text(
        f"repos:\n- repo: local\n  hooks: [{hook}]\n"
    )
    git(folder, "add", ".")
    git(folder, "commit", "-m", "first")
    measure(
        [BIN / framework, "install"] if framework else [NEATEN, "--install-hook"],
        folder,
    )
    paths = sorted(folder.glob("django/utils/[a-z]*.py"))[:5]

    def run():
        for path in paths:
            path.write_text("# changed\n" + path.read_text())
        git(folder, "add", *paths)
        return git(folder, "commit", "-m", "change")

    return run


def commit():
    ours = committer(None)
    for framework in ("pre-commit", "prek"):
        versus(
            "`git commit` of five files",
            f"{framework} with Ruff",
            ours,
            committer(framework),
            21,
        )


def small():
    path = WORK / "small.py"
    path.write_text("def add(a, b):\n    return a + b\n")
    idle = partial(measure, [sys.executable, "-c", "pass"])
    repository = tree(tuple(FIRST[3:]))

    def piped():
        with path.open() as file:
            return measure([NEATEN, "-"], WORK, stdin=file)

    versus("Stdin", "`python -c pass`", piped, idle, 41)
    versus(
        "One small file",
        "`python -c pass`",
        partial(measure, [NEATEN, path], WORK),
        idle,
        41,
    )
    versus(
        "One small file in a repository",
        "`python -c pass`",
        partial(measure, [NEATEN, "--check", "rich/errors.py"], repository),
        idle,
        41,
    )


def editing(command, path):
    """Each call changes the document, asks for its formatting, and awaits the edits."""
    server = subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=WORK,
    )
    text, uri, version = path.read_text(), (WORK / "edited.py").as_uri(), 0

    def send(method, params, **more):
        body = json.dumps(
            {"jsonrpc": "2.0", "method": method, "params": params, **more}
        ).encode()
        server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        server.stdin.flush()
        while more:
            size = int(server.stdout.readline().split()[1])
            while server.stdout.readline().strip():
                pass
            if "result" in json.loads(server.stdout.read(size)):
                return

    def run():
        nonlocal version
        version += 1
        started = time.perf_counter()
        send(
            "textDocument/didChange",
            {
                "textDocument": {"uri": uri, "version": version},
                "contentChanges": [{"text": f"{text}x  = {version}\n"}],
            },
        )
        send(
            "textDocument/formatting",
            {
                "textDocument": {"uri": uri},
                "options": {"tabSize": 4, "insertSpaces": True},
            },
            id=version,
        )
        return Measure(time.perf_counter() - started, 0)

    send("initialize", {"capabilities": {}, "rootUri": WORK.as_uri()}, id=0)
    send("initialized", {})
    send(
        "textDocument/didOpen",
        {
            "textDocument": {
                "uri": uri,
                "languageId": "python",
                "version": 0,
                "text": text,
            }
        },
    )
    return run


def library():
    import black

    import neaten

    texts = [path.read_text() for path in python_files(FIRST[3])]

    def timed(function):
        started = time.perf_counter()
        for text in texts:
            function(text)
        return Measure(time.perf_counter() - started, 0)

    ours = partial(timed, neaten.format_source)
    theirs = partial(timed, partial(black.format_str, mode=black.Mode()))
    versus(
        "`format_source` on each file of Rich", "`black.format_str`", ours, theirs, 3
    )


def editor():
    ours, theirs = (
        folder / "django/db/models/sql/compiler.py" for folder in formatted(FIRST[:1])
    )
    versus(
        "Editor: a change, then formatting 2,000 lines",
        "`ruff server`",
        editing([NEATEN, "--lsp"], ours),
        editing([RUFF, "server"], theirs),
        41,
    )


def memory():
    runs = []
    for folder, command in zip(formatted(), (OUR_CHECK, RUFF_CHECK), strict=True):
        big = Path(tempfile.mkdtemp(dir=WORK), "big.py")
        with big.open("wb") as file:
            for path in sorted(folder.rglob("*.py")):
                if (
                    file.tell() < 30_000_000
                    and b"coding" not in (text := path.read_bytes())[:200]
                    and b"\r" not in text
                ):
                    file.write(text.removeprefix(b"\xef\xbb\xbf"))
        measure([word for word in command if word != "--check"], big.parent)
        runs.append(partial(measure, command, big.parent, (0, 1)))
    peaks = [run.megabytes for run in race(runs, 3)]
    show("Peak memory on a 30 MB module", "Ruff", *peaks, "MB")


def interpreted():
    folder = tree(tuple(FIRST[:1]), NEATEN)
    ours = [CACHE / "interpreted/bin/neaten", *OUR_CHECK[1:]]
    versus(
        "The interpreted build, on Django",
        "Black, compiled",
        partial(measure, ours, folder),
        partial(measure, [BLACK, "--check", "--no-cache", "."], folder, (0, 1)),
        3,
    )


ROWS = [
    first,
    check,
    lint,
    rewrite,
    restyle,
    cached,
    commit,
    small,
    library,
    editor,
    memory,
    interpreted,
]

if __name__ == "__main__":
    os.environ |= {
        "PRE_COMMIT_HOME": str(WORK / "pre-commit"),
        "PREK_HOME": str(WORK / "prek"),
    }
    print("| Work | Against | neaten | Rival | Ratio |\n|---|---|---|---|---|")
    try:
        for row in ROWS:
            if row.__name__ in sys.argv[1:] or not sys.argv[1:]:
                row()
    finally:
        shutil.rmtree(WORK)
