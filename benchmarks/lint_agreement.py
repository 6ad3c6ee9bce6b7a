"""Compare each lint rule with its counterpart in the installed Ruff, and tokens with
`tokenize`.

    python benchmarks/lint_agreement.py rich stdlib path/to/code
"""

import json
import subprocess
import sys
import tokenize
from collections import defaultdict
from pathlib import Path

from corpus import python_files

import neaten
from neaten.codes import FLAKE8_CODES

BIN = Path(sys.executable).parent
OURS = {codes[0]: rule for rule, codes in FLAKE8_CODES.items()}


def findings(command):
    return json.loads(subprocess.run(command, capture_output=True).stdout)


def compare_rules(paths, ours, theirs):
    select = ",".join(FLAKE8_CODES)
    flags = ["--check", "--no-cache", "--output-format", "json"]
    own = findings(
        [
            BIN / "neaten",
            *flags,
            "--config=/dev/null",
            "--no-ignore",
            "--lint",
            "--select",
            select,
            *paths,
        ]
    )
    other = findings(
        [
            BIN / "ruff",
            "check",
            *flags[1:],
            "--isolated",
            "--preview",
            "--target-version=py314",
            "--select",
            ",".join(OURS),
            *paths,
        ]
    )
    refused = {
        found["path"] for found in own if found["code"] in ("syntax-error", "encoding")
    }
    refused |= {found["filename"] for found in other if found["code"] not in OURS}
    # We report the long lines that formatting leaves, so only clean files compare.
    unformatted = {found["path"] for found in own if found["fix"]}
    places = [
        (ours, found["code"], found["path"], found["line"], found["column"])
        for found in own
    ]
    places += [
        (
            theirs,
            OURS.get(found["code"]),
            found["filename"],
            found["location"]["row"],
            found["location"]["column"],
        )
        for found in other
    ]
    for side, code, path, line, column in places:
        if path not in refused and not (
            code == "line-too-long" and path in unformatted
        ):
            side[code].add((path, line, column))


def tokens_agree(path):
    """None if `tokenize` cannot read it. F-strings are left out: hosts differ on them."""
    try:
        with tokenize.open(path) as file:
            text = file.read()
            file.seek(0)
            theirs = list(tokenize.generate_tokens(file.readline))
        own = {
            (token.line, token.column - 1, token.end_line, token.end_column - 1)
            for token in neaten.scan(text)
        }
    except (SyntaxError, UnicodeError, tokenize.TokenError, neaten.SourceError):
        return None
    kinds = (
        tokenize.NAME,
        tokenize.NUMBER,
        tokenize.OP,
        tokenize.COMMENT,
        tokenize.STRING,
    )
    return all(
        (*token.start, *token.end) in own
        for token in theirs
        if token.type in kinds
        and not (
            token.type == tokenize.STRING
            and "f" in token.string.partition(token.string[-1])[0].lower()
        )
    )


def main(sources):
    ours, theirs = defaultdict(set), defaultdict(set)
    paths = [path.resolve() for source in sources for path in python_files(source)]
    for start in range(0, len(paths), 2000):
        compare_rules(paths[start : start + 2000], ours, theirs)
    print("| Rule | Both | Only ours | Only Ruff's |\n|---|---|---|---|")
    for rule in FLAKE8_CODES:
        only = ours[rule] - theirs[rule], theirs[rule] - ours[rule]
        print(
            f"| {rule} | {len(ours[rule] & theirs[rule])} | {len(only[0])} | {len(only[1])} |"
        )
        for side, places in zip(("ours", "Ruff's"), only, strict=True):
            for path, line, column in sorted(places)[:3]:
                print(f"{path}:{line}:{column}: only {side}: {rule}", file=sys.stderr)
    verdicts = {path: tokens_agree(path) for path in paths[::5]}
    differing = [str(path) for path, verdict in verdicts.items() if verdict is False]
    print(
        f"\nTokens: {sum(map(bool, verdicts.values()))} files agree; {len(differing)} differ",
        *differing[:5],
    )


if __name__ == "__main__":
    main(sys.argv[1:])
