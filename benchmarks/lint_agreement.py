"""Compare lint rules with the installed Ruff's, both ways, with no configuration.

    python benchmarks/lint_agreement.py --select B,C4 rich stdlib path/to/code

Two findings agree if they have one code and start on one line. Repeats count once.
"""

import argparse
import ast
import difflib
import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
import tokenize
import warnings
from collections import Counter, defaultdict
from pathlib import Path

from corpus import CACHE, fetch

from neaten.lint.families import family_of

BIN = Path(sys.executable).parent
FILES = r"\.pyi?$"


def run(*command, cwd):
    done = subprocess.run(command, capture_output=True, cwd=cwd, text=True)
    if done.returncode == 2:
        sys.exit(done.stderr)
    return done.stdout


def ruff(args, folder, *flags):
    options = ["--isolated", "--no-cache", "--exit-zero", "--output-format=json"]
    options += [f"--select={args.select}", f"--target-version={args.target}"]
    options += ["--config", "include = ['*.py', '*.pyi']"]
    return run(BIN / "ruff", "check", *options, *flags, ".", cwd=folder)


def neaten(args, folder, *flags):
    options = [
        "--config=/dev/null",
        "--no-cache",
        "--no-format",
        "--output-format=json",
    ]
    options += [f"--select={args.select}", "-t", args.target, f"-W{args.workers}"]
    return json.loads(
        run(args.neaten, *options, "--include", FILES, *flags, ".", cwd=folder)
    )


def their_findings(args, folder):
    key = hashlib.sha256(repr((folder, args.select, args.target)).encode()).hexdigest()
    path = CACHE / "ruff-lint" / key
    if args.fresh or not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(ruff(args, folder))
    return [
        (
            each["code"],
            each["filename"],
            each["location"]["row"],
            each["location"]["column"],
        )
        for each in json.loads(path.read_text())
    ]


def our_findings(args, folder):
    found = neaten(args, folder, "--check")
    for each in found:
        if each["code"] == "unsafe":
            print(f"FAILED {folder / each['path']}: {each['message']}")
    return [
        (each["alias"], str(folder / each["path"]), each["line"], each["column"])
        for each in found
    ]


def compare(args, folders):
    """Returns the files that have findings."""
    ours = [each for folder in folders for each in our_findings(args, folder)]
    theirs = [each for folder in folders for each in their_findings(args, folder)]
    refused = {
        path
        for code, path, *_ in ours + theirs
        if not re.fullmatch(r"[A-Z]+\d+", code or "")
    }
    ours, theirs = (
        [each for each in side if each[1] not in refused] for side in (ours, theirs)
    )
    own, other = (Counter({each[:3] for each in side}) for side in (ours, theirs))
    groups = {"both": own & other, "only ours": own - other, "only Ruff's": other - own}
    groups["other column"] = (
        Counter(each[:3] for each in set(ours) - set(theirs)) & groups["both"]
    )
    rows = defaultdict(lambda: {name: [] for name in groups})
    for name, places in groups.items():
        for code, path, line in sorted(places.elements()):
            rows[code][name].append((path, line))
            rows[f"all {family_of(code).prefixes[0]}"][name].append((path, line))
            rows["all"][name].append((path, line))
    for code, row in sorted(rows.items()):
        print(
            f"{code:<9}",
            ", ".join(
                f"{len(places)} {name}" for name, places in row.items() if places
            ),
        )
        for name in list(groups)[1:] if not code.startswith("all") else ():
            places = row[name]
            for path, line in places[:: len(places) // (args.show or 1) or 1][
                : args.show
            ]:
                lines = [*Path(path).read_bytes().splitlines(), b""]
                text = lines[min(line, len(lines)) - 1].decode(errors="replace").strip()
                print(f"    {name}: {path}:{line}: {text[:110]}")
    return sorted({path for _, path, *_ in ours})


def comments_of(source):
    tokens = tokenize.tokenize(io.BytesIO(source).readline)
    pieces = "".join(token.string for token in tokens if token.type == tokenize.COMMENT)
    return Counter(filter(None, map(str.strip, pieces.split("#"))))


def compare_fixes(args, paths):
    """Each fixed file must parse, keep its comments and need no second run."""
    with tempfile.TemporaryDirectory() as scratch:
        copies = {
            path: Path(str(number), Path(path).name)
            for number, path in enumerate(paths)
        }
        ours, theirs = Path(scratch, "ours"), Path(scratch, "theirs")
        for path, copy in copies.items():
            for side in (ours, theirs):
                (side / copy).parent.mkdir(parents=True)
                shutil.copy(path, side / copy)
        flags = ["--fix", *["--unsafe-fixes"] * (args.fixes == "unsafe")]
        ruff(args, theirs, *flags)
        neaten(args, ours, *flags)
        faults = {
            Path(
                each["path"]
            ): f"{'again' if each['fix'] else 'broken'}: {each['alias']} at {each['line']}"
            for each in neaten(args, ours, "--check", *flags)
            if each["fix"] or "would break" in each["message"]
        }
        verdicts = Counter()
        for path, copy in copies.items():
            verdict, details = judge_fixes(Path(path), ours / copy, theirs / copy)
            if copy in faults:
                verdict, _, details = faults[copy].partition(": ")
            verdicts[verdict] += 1
            if details and verdicts[verdict] <= args.show:
                print(f"== {verdict}: {path}\n{details}")
        print(
            "Fixed files:",
            ", ".join(f"{size} {name}" for name, size in verdicts.items()),
        )


def judge_fixes(original, ours, theirs):
    try:
        ast.parse(original.read_bytes())
        expected = ast.unparse(ast.parse(theirs.read_bytes()))
    except (SyntaxError, RecursionError):
        return "too new for this Python", ""
    try:
        found = ast.unparse(ast.parse(ours.read_bytes()))
    except SyntaxError as error:
        return "do not parse", str(error)
    lost = comments_of(original.read_bytes()) - comments_of(ours.read_bytes())
    if lost := [
        comment for comment in lost if not re.search("(?i)noqa|coding|ruff:", comment)
    ]:
        return "lost comments", "\n".join(lost)
    diff = list(
        difflib.unified_diff(
            expected.split("\n"), found.split("\n"), "ruff", "neaten", n=1, lineterm=""
        )
    )
    return ("unlike Ruff's", "\n".join(diff[:24])) if diff else ("like Ruff's", "")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("sources", nargs="+", help="packages, folders or `stdlib`")
    parser.add_argument(
        "--select", required=True, help="codes and prefixes, with commas"
    )
    parser.add_argument("--target", default="py311")
    parser.add_argument(
        "--show", type=int, default=0, help="so many differences of each kind"
    )
    parser.add_argument("--fixes", choices=["safe", "unsafe"], help="compare fixes too")
    parser.add_argument("--fresh", action="store_true", help="ask Ruff again")
    parser.add_argument("--neaten", default=BIN / "neaten", help="the program to run")
    parser.add_argument("--workers", type=int, default=1)
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    paths = compare(args, [fetch(source).resolve() for source in args.sources])
    if args.fixes and paths:
        compare_fixes(args, paths)


if __name__ == "__main__":
    main()
