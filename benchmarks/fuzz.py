"""Feed mutated code to neaten, and hold it to the Python that runs this script.

python benchmarks/fuzz.py syntax stdlib -n 20000    valid or not, as `ast.parse` says
python benchmarks/fuzz.py mutants stdlib -n 1000000 no crash, hang or unsafe result
python benchmarks/fuzz.py programs -n 20000         generated code: faithful and stable
python benchmarks/fuzz.py fixes stdlib -n 20000     every rule and fix: sound and settled
"""

import argparse
import ast
import faulthandler
import random
import re
import sys
import textwrap
import warnings
from functools import partial
from pathlib import Path

from corpus import python_files
from lint_agreement import comments_of

import neaten

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from programs import program  # noqa: E402
from support import comments, meaning  # noqa: E402

STYLES = ["black", "preview", "ruff"]
DIRECTIVE = r"(?i)noqa|coding|ruff:|fmt:|yapf:|isort:"
IMPORTS = [
    "from __future__ import annotations\n",
    "from typing import *\n",
    "from typing import TYPE_CHECKING, Dict, List, Optional, Union\n",
    *(
        f"import {name}\n"
        for name in "collections datetime functools logging os pytest re sys typing".split()
    ),
]
SCRAPS = [
    *"()[]{},:;.=*@-'\"#\\\n\t\f\r é\0",
    *'lambda for in if else not await yield async match case type as f\' t""" := ** ... 1. 0x'.split(),
    *[
        "  # fmt: skip\n",
        "\n# fmt: off\n",
        "\n# fmt: on\n",
        "  # type: ignore\n",
        "  # c\n",
        "\\\n",
    ],
]


def statements(sources, longest):
    """Real statements, each valid alone."""
    found = []
    for path in (path for source in sources for path in python_files(source)):
        try:
            text = path.read_text("utf-8")
            nodes = [
                node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.stmt)
            ]
        except (SyntaxError, ValueError, RecursionError):
            continue
        lines = text.split("\n")
        for node in random.sample(nodes, min(len(nodes), 40)):
            if node.end_lineno - node.lineno < longest:
                own = (
                    textwrap.dedent("\n".join(lines[node.lineno - 1 : node.end_lineno]))
                    + "\n"
                )
                if is_python(own):
                    found.append(own)
    return found


def is_python(text):
    try:
        ast.parse(text)
    except (SyntaxError, ValueError):
        return False
    return True


def token_mutant(text):
    """One token deleted, doubled, or swapped with the next."""
    starts = [0, 0, *(index + 1 for index, char in enumerate(text) if char == "\n")]
    spans = [
        (
            starts[token.line] + token.column - 1,
            starts[token.end_line] + token.end_column - 1,
        )
        for token in neaten.scan(text)
        if token.text and token.kind != "comment"
    ]
    index = random.randrange(len(spans) - 1)
    (start, end), (after, stop) = spans[index : index + 2]
    own = text[start:end]
    swapped = text[after:stop] + (text[end:after] or " ") + own + text[stop:]
    return text[:start] + random.choice(
        [text[end:], f"{own} {own}{text[end:]}", swapped]
    )


def byte_mutant(text, others):
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(text) + 1)
        boundary = max(text.find(random.choice(" \n(,)"), at), 0) + random.randint(0, 1)
        at = random.choice([at, boundary, boundary])
        scrap = random.choice(
            [
                "",
                random.choice(SCRAPS),
                random.choice(SCRAPS),
                random.choice(others)[:30],
            ]
        )
        text = text[:at] + scrap + text[at + random.choice([0, 0, 0, 1, 5]) :]
    return text


def random_options(styles):
    style = random.choice(styles)
    return neaten.Options(
        line_length=random.choice([1, 20, 40, 88]),
        magic_trailing_comma=random.random() < 0.8,
        quote_style=random.choice(["double", "double", "single"]),
        target_version=random.choice([None, None, 5, sys.version_info.minor]),
        one_per_line=random.random() < 0.1,
        style="ruff" if style == "ruff" else "black",
        preview=style == "preview",
        line_ranges=((2, 3),) if random.random() < 0.05 else (),
    )


def syntax_fault(text):
    try:
        neaten.parse(text)
    except neaten.SourceError as error:
        return f"refused: {error}" if is_python(text) else None
    return None if is_python(text) else "accepted"


def format_fault(text, styles):
    options = random_options(styles)
    try:
        result = neaten.format_source(text, options)
        if is_python(text) and meaning(result) != meaning(text):
            return f"another meaning with {options}"
        if is_python(text) and "\r" not in text and comments(result) != comments(text):
            return f"other comments with {options}"
        if not options.line_ranges and neaten.format_source(result, options) != result:
            return f"unstable with {options}"
    except neaten.SourceError as error:
        return f"{error} with {options}" if error.code == "unsafe" else None
    except Exception as error:
        return f"{error!r} with {options}"


def module(pool):
    """A few real statements below the usual imports, perhaps with a slip in them."""
    text = "".join(random.sample(IMPORTS, 3) + random.sample(pool, 3))
    mutant = random.choice([text, token_mutant(text), byte_mutant(text, pool)])
    return mutant if is_python(mutant) else text


def fix_fault(text, styles):
    options = neaten.Options(
        style="ruff" if "ruff" in styles else "black",
        target_version=sys.version_info.minor,
    )
    fix = partial(neaten.fix_source, options=options, select=["ALL"], unsafe=True)
    try:
        result = fix(text)
        if not is_python(result):
            return "no longer parses"
        if lost := prose_of(text) - prose_of(result):
            return f"lost {lost}"
        if fix(result) != result:
            return "needs a second run"
    except neaten.SourceError as error:
        return str(error) if error.code == "unsafe" else None
    except Exception as error:
        return repr(error)


def prose_of(text):
    """The words of its comments, less those that a rule may remove."""
    kept = [
        each for each in comments_of(text.encode()) if not re.search(DIRECTIVE, each)
    ]
    return {word for each in kept for word in re.findall(r"\w+", each)}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("job", choices=["syntax", "mutants", "programs", "fixes"])
    parser.add_argument("sources", nargs="*", help="packages, folders or `stdlib`")
    parser.add_argument("-n", "--count", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--style", nargs="+", choices=STYLES, default=STYLES)
    args = parser.parse_args()
    random.seed(args.seed)
    warnings.simplefilter("ignore")
    pool = statements(args.sources, 40 if args.job == "syntax" else 12)
    faults = 0
    for number in range(args.count):
        if number % 100 == 0:
            faulthandler.dump_traceback_later(60, exit=True)  # a hang
        if args.job == "syntax":
            fault = syntax_fault(text := token_mutant(random.choice(pool)))
        elif args.job == "mutants":
            text = byte_mutant(random.choice(pool), pool)
            fault = format_fault(text, args.style)
        elif args.job == "fixes":
            fault = fix_fault(text := module(pool), [random.choice(args.style)])
        else:
            text = program(args.seed + number, number % 2)
            fault = format_fault(text, args.style)
        if fault:
            faults += 1
            print(f"{fault}\t{text!r}", flush=True)
    print(f"{faults} faults in {args.count} inputs")
    return faults > 0


if __name__ == "__main__":
    faulthandler.enable()
    raise SystemExit(main())
