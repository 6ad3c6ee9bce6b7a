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

FIRST = ["django==5.2.20", "sqlalchemy==2.1.10", "sympy==1.14.0", "rich==15.0.0"]
# The engine is profiled on other packages, and only timed on these.
UNSEEN = ["twisted==26.10.0", "scikit-learn==1.9.1", "dask==2026.11.0", "nltk==3.10.4"]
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
RUFF_LINT = [RUFF, "check", "--silent", "--no-cache", "."]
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


@cache
def passing(packages=tuple(UNSEEN)):
    """A Ruff project with the default rules: fixed, formatted, and the rest silenced."""
    folder = Path(tempfile.mkdtemp(dir=WORK), "repository")
    shutil.copytree(tree(packages), folder)
    (folder / "ruff.toml").touch()
    for step in ["--fix"], ["--fix", "--unsafe-fixes"], ["--add-noqa"]:
        measure([RUFF, "check", "--no-cache", *step], folder, (0, 1))
        measure(REWRITES[RUFF], folder)
    git(folder, "add", ".")
    return folder


def in_turn(folder, *commands):
    runs = [measure(command, folder, (0, 1)) for command in commands]
    return Measure(sum(run.seconds for run in runs), max(run.megabytes for run in runs))


def versus(work, against, ours, theirs, rounds=9):
    times = [run.seconds * 1000 for run in race([ours, theirs], rounds)]
    show(work, against, *times, "ms")


def first():
    ours, theirs = formatted(FIRST)
    versus(
        "`--check`, the packages that were profiled",
        "Ruff",
        partial(measure, OUR_CHECK, ours),
        partial(measure, RUFF_CHECK, theirs),
    )


def check():
    in_black, in_ruff = formatted()
    for style, folder, label in ("black", in_black, ""), (
        "ruff",
        in_ruff,
        " in Ruff's style",
    ):
        for cores, limit in ("all cores", []), ("one core", ONE_CORE):
            versus(
                f"`--check`{label}, {cores}",
                "Ruff",
                partial(
                    measure, [*limit, *OUR_CHECK, "--style", style], folder, (0, 1)
                ),
                partial(measure, limit + RUFF_CHECK, in_ruff),
            )


def preview():
    in_black, in_ruff = formatted()
    folder = Path(tempfile.mkdtemp(dir=WORK), "repository")
    shutil.copytree(in_black, folder)
    measure([*REWRITES[NEATEN], "--preview"], folder)
    versus(
        "`--check --preview`",
        "Ruff",
        partial(measure, [*OUR_CHECK, "--preview"], folder),
        partial(measure, RUFF_CHECK, in_ruff),
    )


def lint():
    run = partial(partial, in_turn, passing())
    ours = [*OUR_CHECK, "--lint"]
    versus(
        "`--check --lint`", "Ruff's two commands", run(ours), run(RUFF_CHECK, RUFF_LINT)
    )
    versus(
        "`--lint --no-format`",
        "`ruff check`",
        run([*ours, "--no-format"]),
        run(RUFF_LINT),
    )
    for name, codes in ("pyflakes's rules", "F"), ("sorting imports", "I"):
        select = ["--select", codes]
        versus(
            f"The same, {name} alone",
            "`ruff check`",
            run([*ours, "--no-format", *select]),
            run(RUFF_LINT + select),
        )


def afresh(folder, *commands):
    result = in_turn(folder, *commands)
    git(folder, "checkout", ".")
    return result


def rewrite(packages=UNSEEN, label=""):
    folder = tree(tuple(packages))
    ours, theirs = REWRITES[NEATEN], REWRITES[RUFF]
    run = partial(partial, afresh, folder)
    versus(f"Rewriting{label}", "Ruff", run(ours), run(theirs), 5)
    versus(
        f"`--diff`{label}",
        "Ruff",
        partial(measure, [*ours, "--diff"], folder),
        partial(measure, [*theirs, "--diff"], folder, (1,)),
        5,
    )


def restyle():
    rewrite(UNLIKE, ", a tree in other styles")


def fix():
    folder = tree(tuple(UNSEEN))
    (folder / "ruff.toml").touch()
    run = partial(partial, afresh, folder)
    theirs = run([*RUFF_LINT, "--fix"], REWRITES[RUFF])
    versus(
        "`--fix`", "Ruff's two commands", run([*REWRITES[NEATEN], "--fix"]), theirs, 3
    )
    (folder / "ruff.toml").unlink()


def cached():
    run = partial(partial, in_turn, passing())
    ours = [NEATEN, "--check", "--lint", "--cache-dir", WORK / "ours"]
    options = ["--silent", "--cache-dir", WORK / "ruff"]
    theirs = run([RUFF, "format", "--check", *options], [RUFF, "check", *options])
    versus(
        "A second `--check --lint`",
        "Ruff's two commands, cached",
        run(ours),
        theirs,
        21,
    )


def committer(framework, fixes):
    """Commits five changed files, with nothing to fix, in a repository of 900."""
    folder = Path(tempfile.mkdtemp(dir=WORK), "repository")
    django = tuple(FIRST[:1])
    shutil.copytree(
        passing(django) if fixes else tree(django, RUFF if framework else NEATEN),
        folder,
    )
    hooks = [
        {
            "id": name,
            "name": name,
            "entry": f"{RUFF} {name}",
            "language": "system",
            "types": ["python"],
            "require_serial": True,
        }
        for name in ["check --fix"] * fixes + ["format"]
    ]
    if framework:
        config = {"repos": [{"repo": "local", "hooks": hooks}]}
        (folder / ".pre-commit-config.yaml").write_text(json.dumps(config))
    git(folder, "add", ".")
    git(folder, "commit", "-m", "first")
    ours = [NEATEN, "--install-hook"] + ["--fix"] * fixes
    measure([BIN / framework, "install"] if framework else ours, folder)
    paths = sorted(folder.glob("django/utils/[a-z]*.py"))[:5]

    def run():
        for path in paths:
            path.write_text("# changed\n" + path.read_text())
        git(folder, "add", *paths)
        return git(folder, "commit", "-m", "change")

    return run


def commit():
    for fixes, work, hooks in (False, "", "formatter"), (
        True,
        ", with `--fix`",
        "two hooks",
    ):
        ours = committer(None, fixes)
        for framework in ("pre-commit", "prek"):
            versus(
                f"`git commit` of five files{work}",
                f"{framework} with Ruff's {hooks}",
                ours,
                committer(framework, fixes),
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


def editing(command, path, formats):
    """Each call changes the document, and awaits its formatting or its diagnostics."""
    folder = Path(tempfile.mkdtemp(dir=WORK))
    if not formats:
        (folder / "ruff.toml").touch()
    server = subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=folder,
    )
    text, uri, version = path.read_text(), (folder / "edited.py").as_uri(), 0

    def receive(word):
        while True:
            size = int(server.stdout.readline().split()[1])
            while server.stdout.readline().strip():
                pass
            if word in server.stdout.read(size):
                return

    def send(method, params, **more):
        body = json.dumps(
            {"jsonrpc": "2.0", "method": method, "params": params, **more}
        ).encode()
        server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        server.stdin.flush()
        if more:
            receive(b'"result"')
        elif method.startswith("textDocument/did") and not formats:
            receive(b"publishDiagnostics")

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
        if formats:
            send(
                "textDocument/formatting",
                {
                    "textDocument": {"uri": uri},
                    "options": {"tabSize": 4, "insertSpaces": True},
                },
                id=version,
            )
        return Measure(time.perf_counter() - started, 0)

    send("initialize", {"capabilities": {}, "rootUri": folder.as_uri()}, id=0)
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
        editing([NEATEN, "--lsp"], ours, formats=True),
        editing([RUFF, "server"], theirs, formats=True),
        41,
    )
    path = passing(tuple(FIRST[:1])) / "django/db/models/sql/compiler.py"
    versus(
        "Editor: a change, then its diagnostics",
        "`ruff server`",
        editing([NEATEN, "--lsp", "--lint"], path, formats=False),
        editing([RUFF, "server"], path, formats=False),
        41,
    )


def one_module(folder):
    """A folder with one file: 30 MB of the modules in `folder`."""
    big = Path(tempfile.mkdtemp(dir=WORK), "big.py")
    with big.open("wb") as file:
        for path in sorted(folder.rglob("*.py")):
            text = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
            if (
                file.tell() < 30_000_000
                and b"coding" not in text[:200]
                and b"\r" not in text
            ):
                file.write(text if text.endswith(b"\n") else text + b"\n")
    return big.parent


def memory():
    runs = []
    for folder, command in zip(formatted(), (OUR_CHECK, RUFF_CHECK), strict=True):
        big = one_module(folder)
        measure([word for word in command if word != "--check"], big)
        runs.append(partial(in_turn, big, command))
    peaks = [run.megabytes for run in race(runs, 1)]
    show("Peak memory on a 30 MB module", "Ruff", *peaks, "MB")
    big = one_module(tree(tuple(UNLIKE)))
    peaks = [in_turn(big, command).megabytes for command in (OUR_CHECK, RUFF_CHECK)]
    show("The same, in other styles", "Ruff", *peaks, "MB")


def many_files(count, statements):
    """A repository of distinct staged files. Each statement has one finding."""
    folder = Path(tempfile.mkdtemp(dir=WORK))
    for number in range(count):
        path = folder / f"p{number // 100}/m{number}.py"
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"a = '{number}'\n" * statements)
    git(folder, "init")
    git(folder, "add", ".")
    return folder


def reports():
    folder = many_files(500, 1000)
    for name in "json", "sarif":
        ours = partial(in_turn, folder, [*OUR_CHECK, "--output-format", name])
        linting = [RUFF, "check", "--no-cache", "--select", "Q000"]
        theirs = partial(in_turn, folder, [*linting, "--output-format", name])
        runs = race([ours, theirs], 1)
        work = f"500,000 findings as `{name}`"
        show(work, "`ruff check`", *(run.seconds for run in runs), "s")
        show(
            "The same, peak memory", "`ruff check`", *(x.megabytes for x in runs), "MB"
        )


def staged():
    def timed(*commands):
        return in_turn(many_files(20_000, 1), *commands)

    ours = partial(timed, [NEATEN, "--staged"])
    theirs = partial(timed, REWRITES[RUFF], ["git", "add", "."])
    versus("Fixing 20,000 staged files", "Ruff, then `git add`", ours, theirs, 1)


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
    preview,
    lint,
    rewrite,
    restyle,
    fix,
    cached,
    commit,
    small,
    library,
    editor,
    memory,
    reports,
    staged,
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
