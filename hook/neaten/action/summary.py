"""The job summary: every finding and the patch, within GitHub's size limit."""

import re

from neaten.report.terminal import count, source_line

LIMIT = 1_000_000  # bytes; GitHub drops a summary above 1 MiB


def fenced(text: str, language: str) -> str:
    """Inside a fence longer than any run of backticks in it, text is only text."""
    longest = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}{language}\n{text}{fence}\n"


def _section(title: str, lines: list[str], language: str, room: int) -> str:
    kept = []
    longest = 0
    for line in lines:
        longest = max(longest, line.count("`"))
        room -= len(line.encode())
        if room < 2 * longest + 200:
            break
        kept.append(line)
    section = f"\n### {title}\n\n" + fenced("".join(kept), language)
    if left_out := len(lines) - len(kept):
        section += f"\n{count(left_out, 'more line')} did not fit.\n"
    return section


def job_summary(findings: list[str], files: int, patch: bytes) -> str:
    """`findings` are lines in the text format."""
    if not findings:
        return "## neaten\n\nNothing to fix.\n"
    totals = f"{count(len(findings), 'finding')} in {count(files, 'file')}"
    text = f"## neaten\n\n{totals}.\n"
    text += _section("Findings", findings, "text", LIMIT - 1000)
    if patch:
        lines = patch.decode(errors="replace").removesuffix("\n").split("\n")
        shown = [source_line(line.removesuffix("\r")) + "\n" for line in lines]
        text += _section("Patch", shown, "diff", LIMIT - len(text.encode()))
    return text
