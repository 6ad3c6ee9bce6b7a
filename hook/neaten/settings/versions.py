"""Version requirements: `requires-python`, and Ruff's `required-version`."""

import operator
import re

CLAUSE = (
    r"\s*(~=|===?|!=|<=|>=|<|>)?\s*v?(\d+(?:\.\d+)*)"
    r"(\.\*|\.?(?:a|b|rc|dev|post)\d*)?\s*"
)
COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "!=": operator.ne,
}


def _clauses(requirement: str) -> list[re.Match[str]]:
    """None at all if one is invalid."""
    parts = [part for part in requirement.split(",") if part.strip()]
    clauses = [match for part in parts if (match := re.fullmatch(CLAUSE, part))]
    return clauses if len(clauses) == len(parts) else []


def _release(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split("."))


def oldest_python(requirement: str) -> int | None:
    """The N of Python 3.N; None if the requirement is invalid or admits none."""
    clauses = _clauses(requirement)
    for minor in range(3, 16):
        if clauses and all(_admits(clause, (3, minor)) for clause in clauses):
            return minor
    return None


def lowest_bound(requirement: str) -> int | None:
    """As Ruff reads it: the N of the lowest bound, if that is a 3.N which it knows."""
    bounds = [
        _release(clause[2])[:2]
        for clause in _clauses(requirement)
        if clause[1] not in ("<", "<=", "!=")
    ]
    lowest = min(bounds, default=())
    return lowest[1] if (3, 7) <= lowest <= (3, 15) else None


def meets(version: str, requirement: str) -> bool:
    clauses = _clauses(requirement)
    return bool(clauses) and all(_meets(_release(version), each) for each in clauses)


def _meets(version: tuple[int, ...], clause: re.Match[str]) -> bool:
    sign, release = clause[1] or "==", _release(clause[2])
    if clause[3] == ".*":
        return (version[: len(release)] == release) == (sign != "!=")
    if sign == "~=":
        return version >= release and version[: len(release) - 1] == release[:-1]
    return bool(COMPARISONS.get(sign, operator.eq)(version, (*release, 0, 0)[:3]))


def _admits(clause: re.Match[str], python: tuple[int, int]) -> bool:
    """A bound such as `>=3.9.2` admits 3.9, since some 3.9 meets it."""
    sign, release = clause[1] or "==", _release(clause[2])
    is_lower_bound = sign not in ("<", "<=", "!=")
    if is_lower_bound and len(release) > 2 and release[:2] == python:
        return True
    return _meets((*python, 0), clause)
