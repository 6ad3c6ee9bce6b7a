"""Suppression comments that silence nothing, or not what they seem to."""

import re
from collections.abc import Collection, Iterator
from functools import cache

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import at_level, delete, delete_comment, replace
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.registry import Option, find_rule, is_checked, rule
from neaten.lint.ruff_codes import PREVIEW, REMOVED, STABLE, renamed
from neaten.lint.ruff_comments import Code, RuffComment
from neaten.lint.suppression import Noqa
from neaten.syntax.view import Span

EXTERNAL = Option[tuple[str, ...]]("external", ())
PRAGMA = rb"\b(?:fmt|isort|mypy|pragma|pylint|pyright|type):|(?i:\bnosec|\bnosonar)"

Comment = Noqa | RuffComment


def _comments(file: File) -> list[Comment]:
    """Those that are in force. A `disable` stands for its `enable` too."""
    suppressions = file.diagnostics.suppressions
    in_force = [comment for comment in suppressions.ruff_comments if comment.reach]
    return [*suppressions.well_formed(), *in_force]


def _span(part: Comment | Code) -> Span:
    return Span(part.start, part.end)


def _listed(codes: list[Code]) -> str:
    return ", ".join(code.text for code in codes)


@rule("unused-suppression-comment", "RUF100", fix=SAFE, runs_last=True)
def unused_suppression_comment(file: File) -> None:
    """A suppression that silences nothing misleads, and hides the next real finding.

    A code of a rule that neaten lacks, or an `external` one, is never called unused.
    Nor is a bare `noqa` while a selected rule is lacking, nor one for a whole notebook.

    Flagged [beside="F401"]:
        import json  # noqa: E501, F401
        import sys  # noqa
        sys.exit()
    Fixed:
        import json  # noqa: F401
        import sys
        sys.exit()
    Fine [external=["E5"]]:
        import json  # noqa: E501, WPS100
    """
    for comment in _comments(file):
        if comment.covers_file and (file.facts.cells or not comment.codes):
            continue
        if unused := list(_unused_codes(file, comment)):
            message = f"nothing here needs {_listed(unused)}"
            file.report(_span(comment), message, _without(file, comment, unused))
        elif not comment.codes and not comment.used and _runs_all_rules(file):
            file.report(
                _span(comment), "nothing here needs this", _removal(file, comment)
            )


def _unused_codes(file: File, comment: Comment) -> Iterator[Code]:
    seen = set()
    for code in comment.codes:
        if code.text in seen or code.text not in comment.used:
            # In a `noqa`, what looks like a name may be prose, or another tool's.
            is_vague = isinstance(comment, Noqa) and not code.text.isupper()
            if not is_vague and not code.text.startswith(file.option(EXTERNAL)):
                if _can_judge(code.text):
                    yield code
        seen.add(code.text)


@cache
def _can_judge(written: str) -> bool:
    """Have we the rule, and has it run by now?"""
    code = renamed(written)
    found = find_rule(code)
    return (
        found is not None and code in (found.code, found.name) and not found.runs_last
    )


def _runs_all_rules(file: File) -> bool:
    """flake8 has more than we are told of: its plug-ins, and rules on whitespace."""
    return not file.options.follows_flake8 and _are_checked(file.options.rules)


@cache
def _are_checked(codes: frozenset[str]) -> bool:
    return all(map(is_checked, codes))


@rule("renamed-rule-in-suppression-comment", "RUF101", fix=SAFE, runs_last=True)
def renamed_rule_in_suppression_comment(file: File) -> None:
    """An old code still works, but a search for the rule's code does not find it.

    Flagged:
        import decimal  # noqa: TCH003
    Fixed:
        import decimal  # noqa: TC003
    Fine:
        import decimal  # noqa: TC003
    """
    for noqa in file.diagnostics.suppressions.well_formed():
        for code in noqa.codes:
            new = renamed(code.text)
            if new != code.text and new in STABLE and code.text.isupper():
                span = _span(code)
                file.report(span, f"{code.text} is now {new}", replace(span, new))


@rule("unknown-rule-in-suppression-comment", "RUF102", fix=SAFE, runs_last=True)
def unknown_rule_in_suppression_comment(file: File) -> None:
    """A code that is no rule's silences nothing. List other tools' under `external`.

    Names are not judged, since they may be those of your own rules.

    Flagged:
        import json  # noqa: F4O1, F401
    Fixed:
        import json  # noqa: F401
    Fine [external=["WPS"]]:
        import json  # noqa: WPS100
    """
    for comment in _comments(file):
        unknown = [code for code in comment.codes if _is_unknown(file, comment, code)]
        if not unknown or (isinstance(comment, Noqa) and comment.covers_file):
            continue
        fix = _without(file, comment, unknown)
        if isinstance(comment, Noqa) and unknown == comment.codes:
            file.report(_span(comment), f"there is no rule {_listed(unknown)}", fix)
        else:
            for code in unknown:
                file.report(_span(code), f"there is no rule {code.text}", fix)


def _is_unknown(file: File, comment: Comment, code: Code) -> bool:
    return (
        code.text.isupper()
        and code.text not in comment.used  # as a prefix
        and not code.text.startswith(file.option(EXTERNAL))
        and not any(renamed(code.text) in known for known in (STABLE, PREVIEW, REMOVED))
    )


@rule("invalid-suppression-comment", "RUF103", fix=UNSAFE)
def invalid_suppression_comment(file: File) -> None:
    """A `ruff:` comment that is misspelled or misplaced silences nothing.

    Flagged:
        import json  # ruff: disable[F401]
    Fixed:
        import json
    Fine:
        import json  # ruff: ignore[F401]
    """
    for comment in file.diagnostics.suppressions.ruff_comments:
        if comment.fault:
            fix = at_level(_removal(file, comment), UNSAFE)
            file.report(_span(comment), f"this has no effect: {comment.fault}", fix)


@rule("unmatched-suppression-comment", "RUF104", runs_last=True)
def unmatched_suppression_comment(file: File) -> None:
    """A `disable` with no `enable` runs to the end of its block, often unnoticed.

    Flagged [beside="F401"]:
        # ruff: disable[F401]
        import json
    Fine [beside="F401"]:
        # ruff: disable[F401]
        import json
        # ruff: enable[F401]
    """
    for comment in file.diagnostics.suppressions.ruff_comments:
        if comment.action == "disable" and comment.used and not comment.enable:
            file.report(_span(comment), "end this with an 'enable' of the same codes")


# Fixes.


def _without(file: File, comment: Comment, codes: Collection[Code]) -> Fix | None:
    """An `enable` loses the same codes as its `disable`."""
    unwanted = set(codes)
    kept = [index for index, code in enumerate(comment.codes) if code not in unwanted]
    fix = _keeping(file, comment, kept)
    if fix and isinstance(comment, RuffComment) and comment.enable:
        other = _keeping(file, comment.enable, kept)
        return fix + other if other else None
    return fix


def _keeping(file: File, comment: Comment, kept: list[int]) -> Fix | None:
    codes = comment.codes
    # What is left of `# noqa: F401 re-exported` is only its reason.
    if isinstance(comment, Noqa) and not any(
        codes[index].text.isupper() or codes[index].text in comment.used
        for index in kept
    ):
        kept = []
    if not kept:
        return _removal(file, comment)
    text = codes[kept[0]].text + "".join(
        file.text(Span(codes[index - 1].end, codes[index].end)) for index in kept[1:]
    )
    fix = replace(Span(codes[0].start, codes[-1].end), text)
    fix.drops_comments = True
    return fix


def _removal(file: File, comment: Comment) -> Fix | None:
    """It takes its reason along, which runs up to the next `#`."""
    rest = file.source[comment.end : file.source.index(b"\n", comment.end)]
    reason, later, _ = rest.partition(b"#")
    if re.search(PRAGMA, reason):
        return None
    span = Span(comment.start, comment.end + len(reason))
    if not later:
        return delete_comment(file, span)
    fix = delete(span)
    fix.drops_comments = True
    return fix
