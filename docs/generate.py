"""Write the files in docs/ that are made from the code or from the figures.

Arguments keep it to the files whose names hold them.
"""

import json
import re
import subprocess
import sys
from functools import partial
from html import escape
from pathlib import Path

from neaten.codes import ACROSS_FILES, ERRORS, STYLE
from neaten.lint.examples import examples_of, explanation_of
from neaten.lint.explaining import FIXES
from neaten.lint.families import FAMILIES
from neaten.lint.registry import rules_of
from neaten.settings.keys import json_schema

DOCS = Path(__file__).resolve().parent
COLOURS = {"31": "#ff7b72", "32": "#7ee787", "33": "#e3b341", "36": "#79c0ff"}
PAPER, INK = "#0d1117", "#e6edf3"


def codes():
    text = (
        "# Codes\n\n`neaten --explain CODE` prints the same. This page is generated.\n"
    )
    tables = {"Style": STYLE, "Errors": ERRORS, "Across files": ACROSS_FILES}
    for title, table in tables.items():
        text += f"\n## {title}\n\n| Code | Means |\n|---|---|\n"
        text += "".join(
            f"| `{code}` | {meaning} |\n" for code, meaning in table.items()
        )
    text += "\n## Lint\n\n| Family | About |\n|---|---|\n"
    for family in sorted(FAMILIES):
        link = f"[{', '.join(family.prefixes)}](reference/{family.module}.md)"
        text += f"| {link} | {family.about} |\n"
    return text


def reference(family):
    parts = [f"# {', '.join(family.prefixes)}: {family.about}"]
    parts.append("This page is generated from the rules. Its examples run as tests.")
    parts.append("<!-- fmt: off -->")
    for rule in rules_of(family):
        language = "toml" if rule.code == "RUF200" else "python"
        parts += [
            f"## {rule.name} ({rule.code})",
            explanation_of(rule),
            FIXES[rule.fix],
        ]
        parts += [
            f"{each.title}:\n\n```{language}\n{each.code}```"
            for each in examples_of(rule)
        ]
    return "\n\n".join(filter(None, parts)) + "\n"


def picture(width, height, shapes):
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' font-family="monospace" font-size="14" fill="{INK}" xml:space="preserve">\n'
        f'<rect width="100%" height="100%" rx="6" fill="{PAPER}"/>\n{"".join(shapes)}</svg>\n'
    )


def sample():
    """The command's real output, with its colours."""
    lines = []
    for flag in ("--check", "--diff"):
        command = [
            sys.executable,
            "-m",
            "neaten",
            flag,
            "--color",
            "--no-ignore",
            "sample.py",
        ]
        output = subprocess.run(
            command, cwd=DOCS.parent / "fixtures", capture_output=True
        )
        lines += [
            f"$ neaten {flag} sample.py",
            *output.stdout.decode().splitlines(),
            "",
        ]
    shapes = []
    for row, line in enumerate(lines):
        column = 0
        for style, text in re.findall(
            r"(?:\x1b\[([\d;]+)m)?([^\x1b]+)(?:\x1b\[0m)?", line
        ):
            x, y, width = 14 + column * 8.4, 26 + row * 18, len(text) * 8.4
            colour = COLOURS.get(style[:2], INK)
            if style.endswith(";7"):
                shapes.append(
                    f'<rect x="{x:.1f}" y="{y - 13}" width="{width:.1f}" height="17" fill="{colour}"/>'
                )
                colour = PAPER
            shapes.append(
                f'<text x="{x:.1f}" y="{y}" textLength="{width:.1f}" fill="{colour}">{escape(text)}</text>\n'
            )
            column += len(text)
    return picture(720, 18 * len(lines) + 8, shapes)


def chart():
    """The `--check` rows of speed.md."""
    row = r"(?m)^\| `--check`, (\w+ cores?) \| ([\d,]+) ms \| ([\d,]+) ms"
    bars = [
        (f"{tool}, {cores}", int(time.replace(",", "")), colour)
        for cores, *times in re.findall(row, (DOCS / "speed.md").read_text())
        for tool, time, colour in zip(
            ("neaten", "Ruff"), times, ("#7ee787", "#8b949e"), strict=True
        )
    ]
    longest = max(time for _, time, _ in bars)
    shapes = []
    for index, (name, time, colour) in enumerate(bars):
        y, width = 16 + index * 26 + index // 2 * 12, 420 * time // longest
        shapes.append(
            f'<text x="14" y="{y + 15}">{name}</text>'
            f'<rect x="180" y="{y}" width="{width}" height="20" fill="{colour}"/>'
            f'<text x="{188 + width}" y="{y + 15}">{time:,} ms</text>\n'
        )
    return picture(720, 16 + 32 * len(bars), shapes)


FILES = {
    "codes.md": codes,
    "neaten.schema.json": lambda: json.dumps(json_schema(), indent=2) + "\n",
    "sample.svg": sample,
    "speed.svg": chart,
} | {f"reference/{each.module}.md": partial(reference, each) for each in FAMILIES}

if __name__ == "__main__":
    for name, make in FILES.items():
        if sys.argv[1:] and not any(word in name for word in sys.argv[1:]):
            continue
        (DOCS / name).write_text(make(), "utf-8")
