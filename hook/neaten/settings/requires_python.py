"""The oldest Python that a `requires-python` admits."""

import operator
import re

CLAUSE = (
    r"\s*(~=|===?|!=|<=|>=|<|>)?\s*v?(\d+(?:\.\d+)*)"
    r"(\.\*|\.?(?:a|b|rc|dev|post)\d*)?\s*"
)
ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def oldest_python(requirement: str) -> int | None:
    """The N of Python 3.N; None if the requirement is invalid or admits none."""
    parts = [part for part in requirement.split(",") if part.strip()]
    matches = [re.fullmatch(CLAUSE, part) for part in parts]
    clauses = [match for match in matches if match]
    if not clauses or len(clauses) < len(matches):
        return None
    for minor in range(3, 16):
        if all(_admits(clause, (3, minor)) for clause in clauses):
            return minor
    return None


def _admits(clause: re.Match[str], python: tuple[int, int]) -> bool:
    """A bound such as `>=3.9.2` admits 3.9, since some 3.9 meets it."""
    sign = clause[1] or "=="
    release = tuple(int(part) for part in clause[2].split("."))
    if clause[3] == ".*":
        return ((*python, 0)[: len(release)] == release) == (sign != "!=")
    series = (*release, 0)[:2]
    if sign == "~=":
        return python >= series and python[0] == series[0]
    if sign.startswith("=="):
        return python == series
    if sign == ">=" or (sign == ">" and len(release) > 2):
        return python >= series
    exact = (*release, 0, 0)[:3]
    return ORDERINGS.get(sign, operator.ne)((*python, 0), exact) is True
