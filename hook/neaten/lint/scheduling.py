"""Which fixes can be made in one round. The others come up again in the next."""

from bisect import bisect_left, insort

from neaten.lint.diagnostics import Problem, Replacement
from neaten.text.edits import Edit, span_of


def compatible(problems: list[Problem]) -> list[Problem]:
    """Inner findings go first, so that an outer fix does not carry their text along."""
    chosen = []
    taken: list[Replacement] = []
    deleted: dict[int, set[Replacement]] = {}  # the statements, by block
    for problem in sorted(
        problems, key=lambda each: (each.cause.end, -each.cause.start)
    ):
        fix = problem.fix
        if fix is None or any(_overlaps(each, taken) for each in fix.replacements):
            continue
        if fix.block:
            block, statements = fix.block
            gone = deleted.setdefault(block, set())
            if len(gone) + 1 == statements and max(fix.replacements) not in gone:
                continue
            gone.add(max(fix.replacements))
        chosen.append(problem)
        for replacement in fix.replacements:
            insort(taken, replacement)
    return chosen


def _overlaps(new: Replacement, taken: list[Replacement]) -> bool:
    index = bisect_left(taken, new)
    return any(
        other != new and other[0] < new[1] and new[0] < other[1]
        for other in taken[max(index - 1, 0) : index + 1]
    )


def is_idle(problem: Problem, text: bytes) -> bool:
    replacements = problem.fix.replacements if problem.fix else []
    return all(text[start:end] == new for start, end, new in replacements)


def edits_of(problems: list[Problem], text: bytes) -> list[Edit]:
    """In order. What several fixes share, such as a new import, is made once."""
    edits: dict[Replacement, Edit] = {}
    size = len(text)
    for problem in problems:
        for start, end, new in problem.fix.replacements if problem.fix else ():
            if start > size:  # rules see a last line break, which the text may lack
                new = b"\n" + new
            if text[start:end] != new:
                edit = Edit(min(start, size), min(end, size), new, problem.cause)
                if edits.setdefault((start, end, new), edit) is not edit:
                    problem.cause.needs_others = True
    return sorted(edits.values(), key=span_of)
