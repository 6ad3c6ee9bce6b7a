"""Sorting a text's imports in this process, under the config of the current folder."""

import os

from neaten.lint.imports.required import find_missing
from neaten.lint.imports.sorter import find_unsorted
from neaten.project.first_party import FirstParty
from neaten.settings.lookup import Lookup
from neaten.syntax.parser import parse_into
from neaten.syntax.tree import Tree


def settings_of(name="module.py"):
    return Lookup({"lint": True, "format": False}).settings(os.path.abspath(name))


def parsed(source):
    tree = Tree()
    parse_into(tree, source)
    return tree


def unsorted(text, name="module.py", options=None):
    options = options or settings_of(name).lint.imports
    answers = FirstParty().answers(options, os.path.abspath(name))
    tree = parsed(text.encode())
    return find_unsorted(tree, options, answers.__getitem__, name.endswith(".pyi"))


def sort(text, name="module.py", options=None):
    source = text.encode()
    for block in reversed(unsorted(text, name, options)):
        if block.fix:
            start, end, replacement = block.fix
            source = source[:start] + replacement + source[end:]
    return source.decode()


def with_required(text, name="module.py"):
    source = text.encode()
    options = settings_of(name).lint.imports
    missing = find_missing(parsed(source), options, name.endswith(".pyi"))
    for _, position, line in reversed(missing):
        source = source[:position] + line + source[position:]
    return source.decode()


def lines(text):
    """A short way to write a module: `|` ends a line."""
    return text.replace("|", "\n") + "\n"
