"""From selectors to rules' codes. A selector is `ALL`, a prefix, a code or a name."""

from collections.abc import Collection, Iterable
from functools import cache

from neaten.codes import BROKEN_IMPORT
from neaten.lint.families import OTHER_CODES
from neaten.lint.ruff_codes import PREVIEW, STABLE, renamed

ALL = "ALL"
DIGITS = "0123456789"
KNOWN = STABLE | PREVIEW


@cache
def canonical(selector: str) -> str:
    """A name becomes its rule's code, and an old code or prefix its new one."""
    if selector == BROKEN_IMPORT:  # it has no code, and looking would load every rule
        return selector
    if not selector.isupper():
        from neaten.lint.registry import find_rule

        rule = find_rule(selector) if renamed(selector) == selector else None
        return rule.code if rule and rule.code else renamed(selector)
    return OTHER_CODES.get(selector) or renamed(selector)


def covered(selector: str, codes: Iterable[str]) -> set[str]:
    """`E` covers E501 but not EM101. `PL` covers PLC, PLE, PLR and PLW."""
    if selector == ALL:
        return set(codes)
    size = len(selector)
    is_whole = selector == "PL" or selector[-1:] in DIGITS
    return {
        code
        for code in codes
        if code.startswith(selector) and (is_whole or code[size : size + 1] in DIGITS)
    }


def is_known(selector: str) -> bool:
    return bool(selector and covered(canonical(selector), KNOWN)) or _is_only_ours(
        canonical(selector)
    )


def _is_only_ours(code: str) -> bool:
    """Is it the code of a built-in rule that Ruff does not have?"""
    if code[-1:] not in DIGITS or covered(code, KNOWN):
        return False
    from neaten.lint.registry import find_rule

    return find_rule(code) is not None


def all_covered(selectors: Iterable[str], codes: Collection[str]) -> set[str]:
    return {code for each in selectors for code in covered(canonical(each), codes)}


def reached_by_prefix(in_preview: object, is_explicit: object) -> frozenset[str]:
    """The rules that need not be named one by one, under these two keys of Ruff's."""
    return KNOWN if in_preview and not is_explicit else STABLE


def chosen(
    rules: Iterable[str],
    select: Iterable[str],
    ignore: Iterable[str],
    by_prefix: Collection[str] = STABLE,
    by_code: Collection[str] = KNOWN,
) -> set[str]:
    """`rules`, with some added and some taken away.

    The more specific selector wins, and of two that are the same, `ignore`. A prefix
    adds only codes of `by_prefix`; a whole code may be any of `by_code`.
    """
    result = set(rules)
    steps = [(canonical(selector), False) for selector in select]
    steps += [(canonical(selector), True) for selector in ignore]
    for selector, is_ignored in sorted(steps, key=_specificity):
        if is_ignored:
            result -= covered(selector, result)
        elif selector in by_code or _is_only_ours(selector):
            result.add(selector)
        else:
            result |= covered(selector, by_prefix)
    return result


def _specificity(step: tuple[str, bool]) -> tuple[int, bool]:
    selector, is_ignored = step
    return 0 if selector == ALL else len(selector), is_ignored


def family_name(code: str) -> str:
    return code.rstrip(DIGITS)
