"""Imports under a name that makes them look like another kind of thing."""

from neaten.lint.file import File
from neaten.lint.questions.conventions import usual_aliases
from neaten.lint.registry import rule
from neaten.lint.rules.naming.cases import has_capitals, is_camel_case, is_ignored
from neaten.syntax.view import Alias


def _names_of(alias: Alias) -> tuple[str, str]:
    """The last part of what is imported, and its new name; both empty without `as`."""
    new = alias.as_name
    return (alias.name.rpartition(".")[2], new) if new else ("", "")


def _report(file: File, alias: Alias, change: str) -> None:
    name, new = _names_of(alias)
    if not is_ignored(file, name) and not is_ignored(file, new):
        file.report(alias, f"as {new}, {name} {change}", noqa_at=alias.parent)


def _is_acronym(name: str, new: str) -> bool:
    return "".join(filter(str.isupper, name)) == new


@rule("constant-imported-as-non-constant", "N811", on=Alias)
def constant_renamed(file: File, alias: Alias) -> None:
    """Without its capitals, a constant looks like something that may change.

    Flagged:
        from os import SEEK_END as end
    Fine:
        from os import SEEK_END as END
    """
    name, new = _names_of(alias)
    may_be_class = len(name) == 1 and new[0].isupper()
    if name.isupper() and not new.isupper() and not may_be_class:
        _report(file, alias, "no longer looks like a constant")


@rule("lowercase-imported-as-non-lowercase", "N812", on=Alias)
def lowercase_renamed(file: File, alias: Alias) -> None:
    """With capitals, a function or a module looks like a class or a constant.

    Flagged:
        from os import path as Path
    Fine:
        from os import path as paths
    """
    name, new = _names_of(alias)
    if name.islower() and has_capitals(new):
        _report(file, alias, "looks like a class or a constant")


@rule("camel-case-imported-as-lowercase", "N813", on=Alias)
def class_as_lowercase(file: File, alias: Alias) -> None:
    """In lower case, a class looks like a function or a module.

    Flagged:
        from decimal import Decimal as number
    Fine:
        from decimal import Decimal as Number
    """
    name, new = _names_of(alias)
    if is_camel_case(name) and new.islower():
        _report(file, alias, "no longer looks like a class")


@rule("camel-case-imported-as-constant", "N814", on=Alias)
def class_as_constant(file: File, alias: Alias) -> None:
    """In capitals, a class looks like a constant. One letter could be either.

    Flagged:
        from decimal import Decimal as NUMBER
    Fine:
        from fractions import Fraction as Q
    """
    name, new = _names_of(alias)
    if (
        new
        and is_camel_case(name)
        and len(new) > 1
        and new.isupper()
        and not _is_acronym(name, new)
    ):
        _report(file, alias, "looks like a constant")


@rule("camel-case-imported-as-acronym", "N817", on=Alias)
def class_as_acronym(file: File, alias: Alias) -> None:
    """Its initials hide which class it is, unless everyone uses them.

    Flagged:
        from collections import OrderedDict as OD
    Fine:
        from xml.etree import ElementTree as ET
    """
    name, new = _names_of(alias)
    if is_camel_case(name) and new.isupper() and _is_acronym(name, new):
        binding = file.binding(alias)
        if not binding or usual_aliases(file).get(binding.origin) != new:
            _report(file, alias, "is hard to recognise")
