"""How often `broken-import` is wrong, and how much it catches, in real git checkouts.

    python benchmarks/broken_imports.py trees|replay|seeded [-n NUMBER] CHECKOUT...

`trees` prints each alarm in the whole tree, and `replay` each in the last commits, staged
one by one: read them. `seeded` breaks imports that `ast` finds, and prints the misses.
Nothing is written in the checkouts.
"""

import argparse
import ast
import os
import random
import re
import subprocess
import tempfile
import warnings
from collections import Counter
from contextlib import chdir
from pathlib import Path

from neaten.arguments import parse_arguments
from neaten.runner.jobs import Plan
from neaten.runner.run import Run

FLAGS = ["--check", "--no-format", "--no-cache", "-W1", "--select=broken-import"]


def git(*arguments, stdin=None):
    done = subprocess.run(
        ["git", *arguments], input=stdin, capture_output=True, check=True
    )
    return os.fsdecode(done.stdout).strip()


def check_out():
    """A partial clone may lack some large files, which do not matter here."""
    git("read-tree", "HEAD")
    subprocess.run(["git", "checkout-index", "-aqu"], capture_output=True)


def alarms(*flags):
    run = Run(parse_arguments([*FLAGS, f"--config={Path('.git/empty.toml')}", *flags]))
    run.select(None)
    run.execute(Plan())
    lines = (line for each in run.outcomes if each.entries for line in each.entries[0])
    return [line.rstrip() for line in lines if " broken-import " in line]


def trees(name, number, totals):
    check_out()
    for line in alarms("."):
        totals["alarms"] += 1
        print(name, line)


def replay(name, number, totals):
    log = git("log", f"-{number}", "--no-merges", "--format=%H %P", "--", "*.py")
    for commit, *parents in map(str.split, log.splitlines()):
        if parents:
            Path(".git/HEAD").write_text(parents[0] + "\n")
            git("read-tree", commit)
            lines = alarms("--staged")
            totals.update(commits=1, alarms=len(lines), stopped=bool(lines))
            for line in lines[:3]:
                print(name, commit[:8], line)


def own_imports():
    """Each `from module import name` at a file's top level, where the file can be told."""
    files = set(git("ls-files", "*.py").splitlines())
    for importer in sorted(files):
        try:
            body = ast.parse(Path(importer).read_bytes()).body
        except (SyntaxError, ValueError, OSError):
            continue
        for node in body:
            if isinstance(node, ast.ImportFrom) and node.module:
                parents = Path(importer).parents
                roots = (
                    parents[node.level - 1 : node.level] if node.level else ["", "src"]
                )
                for root in roots:
                    target = Path(root, *node.module.split(".")).as_posix() + ".py"
                    if target in files and target != importer:
                        yield from (
                            (importer, target, each.name) for each in node.names
                        )


def seeded(name, number, totals):
    check_out()
    imports = {
        target: (importer, target, word) for importer, target, word in own_imports()
    }
    chance = random.Random(name)

    def stage(path, content):
        blob = git("hash-object", "-w", "--stdin", stdin=content)
        git("update-index", "--cacheinfo", f"100644,{blob},{path}")

    for importer, target, word in chance.sample(
        sorted(imports.values()), min(number, len(imports))
    ):
        source, stem = Path(target).read_bytes(), Path(target).stem
        for kind in ("rename", "deletion", "left out"):
            fresh = Path(target).with_stem("fresh_module")
            if kind == "rename":
                renamed = re.sub(
                    rb"\b%b\b" % re.escape(word).encode(), rb"\g<0>_new", source
                )
                if renamed == source or word == "*":
                    continue
                stage(target, renamed)
            elif kind == "deletion":
                git("update-index", "--force-remove", target)
            else:
                fresh.write_bytes(source)
                pattern = rb"(?m)^(from +(?:[\w.]*\.)?)%b(?= +import)" % stem.encode()
                stage(
                    importer,
                    re.sub(pattern, rb"\1fresh_module", Path(importer).read_bytes()),
                )
            is_caught = bool(alarms("--staged"))
            totals.update({f"{kind} seeded": 1, f"{kind} caught": is_caught})
            if not is_caught:
                print(name, "missed:", kind, importer, target, word)
            fresh.unlink(missing_ok=True)
            git("read-tree", "HEAD")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=["trees", "replay", "seeded"])
    parser.add_argument(
        "-n", type=int, default=40, help="commits or modules of each checkout"
    )
    parser.add_argument("checkouts", nargs="+", type=Path)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    totals = Counter()
    for checkout in arguments.checkouts:
        with tempfile.TemporaryDirectory() as folder:
            git("clone", "-q", "--shared", "--no-checkout", str(checkout), folder)
            with chdir(folder):
                Path(".git/empty.toml").write_text("[tool.neaten]\n")
                globals()[arguments.mode](checkout.name, arguments.n, totals)
        totals["projects"] += 1
        print(f"after {checkout.name}:", dict(sorted(totals.items())))


if __name__ == "__main__":
    main()
