"""Compare `--find` with ast-grep: the places of the matches, and the time.

python benchmarks/patterns.py PACKAGE_OR_FOLDER… [--neaten PROGRAM] [--details]
"""

import argparse
import json
import resource
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from corpus import python_files

# None of them has a name that an import could give.
PATTERNS = [
    "$X == None",
    "$X is not None",
    "not $X in $Y",
    "$X == $X",
    "$A if $A else $B",
    "$X.get($K, None)",
    "$X.append($Y)",
    "$X.format($$$ARGS)",
    "$X.strip().lower()",
    "$X[-1]",
    "len($X) == 0",
    "isinstance($X, ($$$TYPES))",
    "super().__init__($$$ARGS)",
    "self.assertEqual($A, $B)",
    "[$X for $X in $XS]",
    "lambda $X: $X",
    "$X += 1",
    "return not $X",
    "raise NotImplementedError",
    "for $I in range(len($XS)):\n    $$$BODY",
]
UNREADABLE = ("encoding", "syntax-error")  # such a file is left out on both sides


def run(command, folder):
    """Its JSON, the time that it took, and the CPU time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True)
    seconds = time.perf_counter() - started
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return json.loads(done.stdout), seconds, cpu


def compare(pattern, folder, neaten):
    ours, *our_times = run(
        [neaten, "--find", pattern, "--output-format", "json"], folder
    )
    theirs, *their_times = run(
        ["ast-grep", "run", "-l", "py", "-p", pattern, "--json=compact"], folder
    )
    unreadable = {each["path"] for each in ours if each["code"] in UNREADABLE}
    for each in ours:
        if each["code"] not in ("match", *UNREADABLE):
            raise SystemExit(f"{each['path']}: {each['message']}")
    our_places = {
        (each["path"], each["line"], each["column"])
        for each in ours
        if each["code"] == "match"
    }
    their_places = {
        (each["file"], start["line"] + 1, start["column"] + 1)
        for each in theirs
        for start in [each["range"]["start"]]
        if each["file"] not in unreadable
    }
    return our_places, their_places, our_times + their_times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+")
    parser.add_argument("--neaten", default="neaten")
    parser.add_argument("--details", action="store_true", help="show some differences")
    arguments = parser.parse_args()
    totals = [0.0] * 4
    with tempfile.TemporaryDirectory() as folder:
        # Side by side, so that no config or ignore file sets the tools apart.
        files = [path for name in arguments.sources for path in python_files(name)]
        for number, path in enumerate(files):
            shutil.copyfile(path, f"{folder}/{number}_{path.stem}.py")
        print(
            f"{len(files):,} files, {sum(x.stat().st_size for x in files) / 1e6:.1f} MB"
        )
        print(f"{'both':>7}{'neaten':>8}{'ast-grep':>10}")
        for pattern in PATTERNS:
            ours, theirs, times = compare(pattern, folder, arguments.neaten)
            totals = [total + each for total, each in zip(totals, times, strict=True)]
            sizes = f"{len(ours & theirs):>7}{len(ours - theirs):>8}{len(theirs - ours):>10}"
            print(
                f"{sizes}  {times[1]:5.2f} s and {times[3]:5.2f} s of CPU  {pattern!r}"
            )
            for mark, only in (("+", ours - theirs), ("-", theirs - ours)):
                for name, line, _ in sorted(only)[: 3 * arguments.details]:
                    source = Path(folder, name).read_bytes().splitlines()[line - 1]
                    print(
                        f"    {mark} {name}:{line}: {source.decode(errors='replace').strip()}"
                    )
    print(
        "neaten: {:.1f} s, {:.1f} s of CPU; ast-grep: {:.1f} s, {:.1f} s of CPU".format(
            *totals
        )
    )


if __name__ == "__main__":
    main()
