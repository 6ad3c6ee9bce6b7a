"""Compare neaten with the installed Black or Ruff, and shrink each difference.

python benchmarks/differential.py rich stdlib path/to/code -l 50 88 -d none unparse
python benchmarks/differential.py --style ruff --settled path/to/code
"""

import argparse
import ast
import difflib
import itertools
import random
import textwrap
import tokenize
import warnings
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from corpus import python_files
from disturb import DISTURBANCES, disturb
from oracles import SETTINGS, Mode, prepare, with_oracle

import neaten

BATCH = 32  # runs for each process of Ruff


def with_neaten(text, mode):
    options = neaten.Options(
        line_length=mode.length,
        style=mode.tool,
        preview=mode.style == "preview",
        **SETTINGS[mode.setting].neaten,
    )
    try:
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


def shrink(text, mode, settled):
    def differs(candidate):
        expected = with_oracle(candidate, mode)
        if expected is None or (settled and expected != candidate):
            return False
        return expected != with_neaten(candidate, mode)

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


def oracle_breaks(text, expected, mode):
    """Does it give output that it would change again, or Black change the meaning?"""
    if mode.tool == "black":
        import black

        try:
            black.assert_equivalent(text, expected)
        except Exception:
            return True
    return with_oracle(expected, mode) != expected


def read(path, disturbance):
    try:
        with tokenize.open(path) as file:
            return disturb(file.read(), disturbance, path.name)
    except (SyntaxError, UnicodeError):
        return None


def compare(text, mode, args):
    """Returns a verdict, and the shrunken difference if there is one."""
    expected = None if text is None else with_oracle(text, mode)
    if expected is None:
        return "skipped", ""
    if args.settled:
        text = expected
    if with_neaten(text, mode) == expected:
        return "identical", ""
    if oracle_breaks(text, expected, mode):
        return "skipped", ""
    if args.quiet:
        return "different", ""
    if not args.whole:
        text = shrink(text, mode, args.settled)
    outputs = [tool(text, mode).splitlines(True) for tool in (with_oracle, with_neaten)]
    diff = difflib.unified_diff(*outputs, mode.tool, "neaten")
    shown = text if text.count("\n") < 40 and not args.settled else ""
    return "different", shown + "".join(itertools.islice(diff, 50))


def compare_batch(runs, args):
    warnings.simplefilter("ignore")
    texts = [read(path, disturbance) for path, disturbance, _ in runs]
    by_mode = defaultdict(list)
    for text, (_, _, mode) in zip(texts, runs, strict=True):
        if text is not None:
            by_mode[mode].append(text)
    for mode, same_mode in by_mode.items():
        prepare(same_mode, mode)
    results = []
    for text, (path, disturbance, mode) in zip(texts, runs, strict=True):
        verdict, difference = compare(text, mode, args)
        title = f"== {path} -l {mode.length} -d {disturbance} -s {mode.setting}\n"
        results.append((verdict, title + difference if verdict == "different" else ""))
    return results


def choose_runs(source, args):
    paths = [
        path
        for path in python_files(source)
        if 0 < path.stat().st_size <= args.max_size
    ]
    choices = itertools.product(paths, args.line_lengths, args.disturb, args.settings)
    runs = [
        (path, how, Mode(args.style, length, "pyi" if path.suffix == ".pyi" else name))
        for path, length, how, name in choices
    ]
    random.Random(args.seed).shuffle(runs)
    return runs[: args.sample]


def parse_arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    add("sources", nargs="+", help="packages, folders or `stdlib`")
    add("--style", choices=["black", "preview", "ruff"], default="black")
    add("--settled", action="store_true", help="start from the other tool's output")
    add("-l", "--line-lengths", type=int, nargs="+", default=[88])
    add("-d", "--disturb", nargs="+", choices=DISTURBANCES, default=["none"])
    add("-s", "--settings", nargs="+", choices=SETTINGS, default=["default"])
    add("-q", "--quiet", action="store_true", help="only name the files that differ")
    add("--whole", action="store_true", help="show differences without shrinking them")
    add("--sample", type=int, help="so many random runs for each source")
    add("--max-size", type=int, default=10**9, help="leave out larger files")
    add("--seed", default="0")
    add("-W", "--workers", type=int)
    args = parser.parse_args()
    for name in args.settings:
        if args.style != "ruff" and SETTINGS[name].black is None:
            parser.error(f"Black has no setting like {name}")
    return args


def main():
    args = parse_arguments()
    runs = [run for source in args.sources for run in choose_runs(source, args)]
    batches = [runs[start : start + BATCH] for start in range(0, len(runs), BATCH)]
    verdicts = Counter()
    with ProcessPoolExecutor(args.workers) as pool:
        for results in pool.map(partial(compare_batch, args=args), batches):
            for verdict, report in results:
                verdicts[verdict] += 1
                print(report, end="", flush=True)
    compared = verdicts["identical"] + verdicts["different"]
    print(
        f"{verdicts['identical']} of {compared} identical; {verdicts['skipped']} skipped"
    )
    return verdicts["different"] > 0


if __name__ == "__main__":
    raise SystemExit(main())
