"""Do two docstrings say the same, but for how their examples are laid out?"""

import re
from collections.abc import Callable

SameCode = Callable[[str, str], bool]

EMPTY_PROMPTS = r"(?m)^([^\S\n]*)>>>\n(?:\1\.\.\.\n)*+(?!\1\.\.\. )"
HEX_OR_NAME = r"\\(?:\\|x..|u....|U........|N\{[^}]*\})"


def lines_of(body: str, is_raw: bool) -> list[str]:
    """Without the whitespace and the empty prompts that mean nothing."""
    if not is_raw:
        body = re.sub(
            HEX_OR_NAME, lambda escape: escape[0][:2] + escape[0][2:].lower(), body
        )
    text = "\n".join([line.rstrip() for line in body.split("\n")]) + "\n"
    return re.sub(EMPTY_PROMPTS, "", text).rstrip().split("\n")


def is_prompt(line: str) -> bool:
    return (line + " ").lstrip().startswith(">>> ")


def depth_of(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs())


def beyond(line: str, margin: int) -> str:
    """The line from that column on. A tab that starts before it goes whole."""
    size = 0
    while size < len(line) and len(line[:size].expandtabs()) < margin:
        size += 1
    return " " * (depth_of(line) - len(line[:size].expandtabs())) + line.lstrip()


def same_but_for_examples(old: list[str], new: list[str], same_code: SameCode) -> bool:
    """Each line that differs must be in an example whose code stays the same."""
    left = right = 0
    matched = 0  # how many lines in a row have been alike
    while left < len(old) or right < len(new):
        if (
            left < len(old)
            and right < len(new)
            and old[left].strip() == new[right].strip()
        ):
            left, right, matched = left + 1, right + 1, matched + 1
            continue
        for back in range(matched + 1):
            ends = same_example(old, left - back, new, right - back, same_code)
            if (
                ends is not None
                and ends[0] >= left
                and ends[1] >= right
                and ends != (left, right)
            ):
                left, right = ends
                break
        else:
            return False
        matched = 0
    return True


def same_example(
    old: list[str], left: int, new: list[str], right: int, same_code: SameCode
) -> tuple[int, int] | None:
    """If the same example opens at both lines, where it ends in each."""
    if left >= len(old) or right >= len(new):
        return None
    is_doctest = is_prompt(old[left])
    if not is_doctest and old[left].strip() != new[right].strip():
        return None
    if is_doctest != is_prompt(new[right]):
        return None
    before, after = example_at(old, left), example_at(new, right)
    if before is None or after is None or before[0] != after[0]:
        return None
    return (before[2], after[2]) if same_code(before[1], after[1]) else None


def example_at(lines: list[str], index: int) -> tuple[list[str], str, int] | None:
    """The options and the code of the example that opens here, and where it ends."""
    opening = lines[index].lstrip()
    depth = depth_of(lines[index])
    start = stop = index + 1
    if is_prompt(opening):
        more = lines[index].partition(">>>")[0] + "... "
        while stop < len(lines) and (lines[stop] + " ").startswith(more):
            stop += 1
        return [], "\n".join([line[len(more) :] for line in lines[index:stop]]), stop
    if fence := re.match(r"`{3,}|~{3,}", opening):
        while stop < len(lines) and not re.fullmatch(
            f"{fence[0]}+", lines[stop].lstrip()
        ):
            stop += 1
    elif "::" in opening:
        while stop < len(lines) and (not lines[stop] or depth_of(lines[stop]) > depth):
            stop += 1
        while start < stop and (not lines[start] or lines[start].lstrip()[0] == ":"):
            start += 1
        while stop > start and not lines[stop - 1]:
            stop -= 1
    else:
        return None
    margin = min([depth_of(line) for line in lines[start:stop] if line], default=0)
    options = [line.strip() for line in lines[index + 1 : start]]
    return (
        options,
        "\n".join([beyond(line, margin) for line in lines[start:stop]]),
        stop,
    )
