"""Compare neaten with the installed Black, and shrink each difference.

python benchmarks/differential.py rich stdlib path/to/code -l 50 88 -d none unparse
"""

import argparse
import ast
import difflib
import hashlib
import itertools
import random
import textwrap
import tokenize
import warnings
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import black
from corpus import CACHE, python_files
from disturb import DISTURBANCES, disturb

import neaten

SETTINGS = {
    "default": ({}, {}),
    "C": ({"magic_trailing_comma": False}, {"magic_trailing_comma": False}),
    "S": ({"string_normalization": False}, {"quote_style": "preserve"}),
    "pyi": ({"is_pyi": True}, {"pyi": True}),
    "py314": ({"target_versions": {black.TargetVersion.PY314}}, {"target_version": 14}),
}


def with_black(text, length, setting):
    """Black's output, or None where it fails. Kept on disk, since Black is slow."""
    key = hashlib.sha256(repr((black.__version__, text, length, setting)).encode())
    path = CACHE / "black" / key.hexdigest()
    if not path.exists():
        try:
            mode = black.Mode(line_length=length, **SETTINGS[setting][0])
            result = black.format_str(text, mode=mode).encode()
        except Exception:
            result = b"\0"
        path.write_bytes(result)
    result = path.read_bytes()
    return None if result == b"\0" else result.decode()


def with_neaten(text, length, setting):
    try:
        options = neaten.Options(line_length=length, **SETTINGS[setting][1])
        return neaten.format_source(text, options)
    except Exception as error:
        return f"{type(error).__name__}: {error}\n"


def smaller_texts(text):
    """Each half of the statements, then each statement, then the blocks inside one."""
    try:
        body = ast.parse(text).body
    except (SyntaxError, RecursionError):
        return
    lines = text.split("\n")
    cuts = sorted({0, *(node.end_lineno for node in body[:-1]), len(lines)})
    if len(cuts) > 2:
        middle = cuts[len(cuts) // 2]
        for start, end in [(0, middle), (middle, None), (cuts[1], None), (0, cuts[-2])]:
            yield "\n".join(lines[start:end]) + "\n" * (end is not None)
        return
    for node in ast.walk(body[0]) if body else ():
        if isinstance(node, ast.stmt) and node is not body[0]:
            own = "\n".join(lines[node.lineno - 1 : node.end_lineno]) + "\n"
            # Keep the depth, on which every split depends.
            yield "".join(
                f"{' ' * at}if x:\n" for at in range(0, node.col_offset, 4)
            ) + own
            yield textwrap.dedent(own)


def shrink(text, length, setting):
    def differs(candidate):
        expected = with_black(candidate, length, setting)
        return expected is not None and expected != with_neaten(
            candidate, length, setting
        )

    while smaller := next(
        (
            other
            for other in smaller_texts(text)
            if len(other) < len(text) and differs(other)
        ),
        None,
    ):
        text = smaller
    return text


def black_breaks(text, expected, length, setting):
    """Does Black change the meaning, or give output that it would change again?"""
    try:
        black.assert_equivalent(text, expected)
    except Exception:
        return True
    return with_black(expected, length, setting) != expected


def compare(job):
    """Returns a verdict, and the shrunken difference if there is one."""
    path, length, disturbance, setting = job
    warnings.simplefilter("ignore")
    setting = "pyi" if path.suffix == ".pyi" else setting
    try:
        with tokenize.open(path) as file:
            text = disturb(file.read(), disturbance, path.name)
    except (SyntaxError, UnicodeError):
        text = None
    expected = None if text is None else with_black(text, length, setting)
    if expected is None:
        return "skipped", ""
    if with_neaten(text, length, setting) == expected:
        return "identical", ""
    if black_breaks(text, expected, length, setting):
        return "skipped", ""
    text = shrink(text, length, setting)
    outputs = [
        tool(text, length, setting).splitlines(True)
        for tool in (with_black, with_neaten)
    ]
    diff = "".join(
        itertools.islice(difflib.unified_diff(*outputs, "black", "neaten"), 50)
    )
    shown = text if text.count("\n") < 40 else "(too long to show)\n"
    return (
        "different",
        f"== {path} -l {length} -d {disturbance} -s {setting}\n{shown}{diff}",
    )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("sources", nargs="+", help="packages, folders or `stdlib`")
    parser.add_argument("-l", "--line-lengths", type=int, nargs="+", default=[88])
    parser.add_argument(
        "-d", "--disturb", nargs="+", choices=DISTURBANCES, default=["none"]
    )
    parser.add_argument(
        "-s", "--settings", nargs="+", choices=SETTINGS, default=["default"]
    )
    parser.add_argument(
        "--sample", type=int, help="so many random runs for each source"
    )
    parser.add_argument(
        "--max-size", type=int, default=10**9, help="leave out larger files"
    )
    parser.add_argument("--seed", default="0")
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    (CACHE / "black").mkdir(parents=True, exist_ok=True)
    jobs = []
    for source in args.sources:
        paths = [
            path
            for path in python_files(source)
            if 0 < path.stat().st_size <= args.max_size
        ]
        runs = list(
            itertools.product(paths, args.line_lengths, args.disturb, args.settings)
        )
        random.Random(args.seed).shuffle(runs)
        jobs += runs[: args.sample]
    verdicts = Counter()
    with ProcessPoolExecutor(args.workers) as pool:
        for verdict, report in pool.map(compare, jobs, chunksize=4):
            verdicts[verdict] += 1
            print(report, end="", flush=True)
    compared = verdicts["identical"] + verdicts["different"]
    print(
        f"{verdicts['identical']} of {compared} identical; {verdicts['skipped']} skipped"
    )
    return verdicts["different"] > 0


if __name__ == "__main__":
    raise SystemExit(main())
