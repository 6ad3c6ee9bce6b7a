"""Compare neaten with the tools of real projects, each under its own config.

python benchmarks/projects.py format path/to/checkouts --details
python benchmarks/projects.py lint path/to/checkouts --rules F E7
python benchmarks/projects.py imports path/to/checkouts/one

The tools run on copies, without any `required-version`. No project's code runs.

format   Both formatters must leave each file the same. The other one is Ruff if the
         project configures it and not Black, and otherwise Black.
lint     Findings, by file, line and rule, against `ruff check`.
imports  Under Ruff's config, shuffled imports must come out as Ruff sorts them. Under
         isort's, what isort accepts must stay, and shuffled imports are compared too.
"""

import argparse
import difflib
import functools
import itertools
import json
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

from checkouts import Checkout, ToolError
from shuffle import shuffle_imports


def run_neaten(checkout, sources, args, *arguments):
    command = [args.neaten, "--no-cache", f"-W{args.workers}", *arguments, "."]
    return checkout.run(command, sources)


def compare_texts(title, tool, sources, theirs, ours, args):
    """Count the files that come out the same. Each dict holds the rewritten ones."""
    tally = Counter(same=len(sources), different=0)
    tally.update({f"{tool} changes": len(theirs), "neaten changes": len(ours)})
    for name in sorted({*theirs, *ours}):
        if theirs.get(name) == ours.get(name):
            continue
        tally.update(same=-1, different=1)
        if args.details:
            source = sources[name].decode(errors="replace")
            texts = [side.get(name, source).splitlines(True) for side in (theirs, ours)]
            diff = difflib.unified_diff(*texts, f"{tool}/{name}", f"neaten/{name}")
            text = "".join(itertools.islice(diff, args.details))
            print(text.encode(errors="replace").decode())
    return {title: tally}


def compare_formatting(checkout, args):
    if checkout.configures("ruff") and not checkout.configures("black"):
        tool, arguments = "ruff", ["format", "--no-cache"]
    else:
        tool, arguments = "black", ["--no-cache", "-W1"]
    sources = checkout.sources
    _, theirs = checkout.run_oracle(tool, [*arguments, "."], sources)
    _, ours = run_neaten(checkout, sources, args, "-q")
    return compare_texts(f"{tool}'s style", tool, sources, theirs, ours, args)


def follows_isort(checkout, args):
    """A project may configure Ruff for all but its imports."""
    if not checkout.configures("isort"):
        return False
    settings, _ = run_neaten(checkout, {}, args, "--lint", "--show-settings")
    return 'imports.dialect = "isort"' in settings


def compare_imports(checkout, args):
    sources = checkout.sources
    shuffled = {name: shuffle_imports(text, name) for name, text in sources.items()}
    if checkout.configures("ruff") and not follows_isort(checkout, args):
        tool = "ruff"
        arguments = ["check", "--no-cache", "--select", "I", "--fix-only", "."]
        trials = {"shuffled": shuffled}
    elif checkout.configures("isort"):
        tool, arguments = "isort", ["-q", "."]
        _, rejected = checkout.run_oracle(tool, arguments, sources)
        accepted = sources | {
            name: text.encode(errors="surrogateescape")
            for name, text in rejected.items()
        }
        trials = {"accepted": accepted, "shuffled": shuffled}
    else:
        return {}
    tallies = {}
    for title, texts in trials.items():
        _, theirs = checkout.run_oracle(tool, arguments, texts)
        flags = ["-q", "--fix", "--no-format", "--select", "I"]
        _, ours = run_neaten(checkout, texts, args, *flags)
        tallies |= compare_texts(f"{tool}, {title}", tool, texts, theirs, ours, args)
    return tallies


@functools.cache
def has_rule(neaten, alias):
    done = subprocess.run([neaten, "--explain", alias], capture_output=True)
    return done.returncode == 0


def compare_lint(checkout, args):
    if not args.select and not checkout.configures("ruff"):
        return {}
    sources = checkout.sources
    flags = ["--output-format", "json"] + ["--select", args.select] * bool(args.select)
    arguments = ["check", "--no-cache", "--no-fix", "--no-fix-only", *flags, "."]
    output, _ = checkout.run_oracle("ruff", arguments, sources)
    # A notebook's lines count from its cell in one tool only.
    theirs = {
        (found["code"], found["filename"], found["location"]["row"]): found["message"]
        for found in json.loads(output)
        if found["code"] and found["code"][-1].isdigit() and not found["cell"]
    }
    flags += ["--check", "--lint", "--no-format"]
    output, _ = run_neaten(checkout, sources, args, *flags)
    ours = {
        (found["alias"], found["path"], found["line"]): found["message"]
        for found in json.loads(output)
        if found["alias"] and not found["path"].endswith(".ipynb")
    }
    tallies = defaultdict(Counter)
    for key, message in sorted((theirs | ours).items()):
        rule, name, line = key
        if not rule.startswith(tuple(args.rules)):
            continue
        if key in ours:
            verdict = "both" if key in theirs else "neaten only"
        else:
            verdict = "ruff only" if has_rule(args.neaten, rule) else "rule lacking"
        tallies["findings"][verdict] += 1
        tallies[rule][verdict] += 1
        if args.details and verdict.endswith("only"):
            print(f"{verdict}: {checkout.root.name}/{name}:{line}: {rule} {message}")
    return tallies


JOBS = {"format": compare_formatting, "lint": compare_lint, "imports": compare_imports}


def show(name, title, tally):
    counts = ", ".join(f"{count} {what}" for what, count in tally.items())
    print(f"{name}: {title}: {counts}", flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    add("job", choices=JOBS)
    add("folders", type=Path, nargs="+", help="checkouts, or folders of them")
    add("--details", type=int, nargs="?", const=40, help="so many lines of each diff")
    add("--select", help="lint with these rules, not the project's own")
    add("--rules", nargs="+", default=[""], help="count only rules with these prefixes")
    add("--neaten", default="neaten", help="the program to run")
    add("-W", "--workers", type=int, default=1)
    args = parser.parse_args()
    totals = defaultdict(Counter)
    for folder in args.folders:
        gits = [*folder.glob(".git")] or sorted(folder.glob("*/.git"))
        for root in (git.parent.resolve() for git in gits):
            try:
                tallies = JOBS[args.job](Checkout(root), args)
            except ToolError as error:
                print(f"{root.name}: not compared: {error}", flush=True)
                totals["projects"]["not compared"] += 1
                continue
            for title, tally in tallies.items():
                totals[title].update(tally)
                if title.islower():  # a single rule shows only in the total
                    show(root.name, title, tally)
    for title, tally in sorted(totals.items()):
        show("total", title, tally)


if __name__ == "__main__":
    main()
