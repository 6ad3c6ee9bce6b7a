"""Time and peak memory on extreme code, at n and 10n. A ratio near 10 is linear."""

import argparse
import sys
import tempfile
from pathlib import Path

from timing import measure

SHAPES = {
    "list": lambda n: "x = [" + "1, " * n + "2]",
    "operators": lambda n: "x = " + "a + " * n + "a",
    "powers": lambda n: "x = " + "a ** " * n + "a",
    "methods": lambda n: "x = f" + ".m(a)" * n,
    "calls": lambda n: "x = f" + "(a)" * n,
    "subscripts": lambda n: "x = f" + "[a:b+1]" * n,
    "unary": lambda n: "x = " + "- " * n + "a",
    "lambdas": lambda n: "x = " + "lambda : " * n + "a",
    "conditionals": lambda n: "x = " + "a if b else " * n + "c",
    "conditionals in a list": lambda n: "x = [" + "a if b else c, " * n + "]",
    "assignments": lambda n: "a[0] = " * n + "1",
    "elif": lambda n: "if a: pass\n" + "elif a: pass\n" * n,
    "comments in a bracket": lambda n: "x = [\n" + "1, #c\n#d\n" * n + "]",
    "joined strings": lambda n: "x = (" + "'a' " * n + ")",
    "fmt: skip": lambda n: "x  = 1  # fmt: skip\ny  = 1\n" * n,
    "fmt: skip in a bracket": lambda n: "x = [\n" + "1 ,  # fmt: skip\n" * n + "2]",
    "fmt: off": lambda n: "# fmt: off\nx  = 1\n# fmt: on\ny  = 1\n" * n,
    "one string": lambda n: "x = '" + "word \\n" * 10 * n + "'",
    "one docstring": lambda n: "'''\n" + "  word \n" * 10 * n + "'''",
    "one f-string": lambda n: "x = f'" + "{a}\\xAB" * n + "'",
    "semicolons": lambda n: "a;" * n,
}
MODES = {"--check": ["--check"], "--diff": ["--diff"], "write": []}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", nargs="?", type=int, default=20_000)
    parser.add_argument("--style", choices=["black", "ruff"], default="black")
    args = parser.parse_args()
    size = args.size
    command = [str(Path(sys.executable).with_name("neaten")), "--no-cache"]
    command += ["--style", args.style]
    print(f"| Shape, n = {size:,} | " + " | ".join(MODES) + " | MB |")
    print("|---" * (len(MODES) + 2) + "|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a.py")
        for name, shape in SHAPES.items():
            cells = []
            for flags in MODES.values():
                runs = []
                for count in (size, size * 10):
                    path.write_text(shape(count) + "\n")
                    runs.append(
                        measure(
                            [*command, *flags, path.name], folder, (0, 1), timeout=20
                        )
                    )
                cells.append(f"{runs[0].seconds:.2f} → {runs[1].seconds:.2f} s")
            memory = f"{runs[0].megabytes:.0f} → {runs[1].megabytes:.0f}"
            print(f"| {name} | {' | '.join(cells)} | {memory} |", flush=True)


if __name__ == "__main__":
    main()
