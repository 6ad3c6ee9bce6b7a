"""Giving each task its broken imports, and adding tasks for other files that have some.

They are found anew in each run, so no cache can hide what another file's change broke.
"""

import os
from functools import partial

from neaten.codes import BROKEN_IMPORT
from neaten.depth import allow_deep_code
from neaten.engine.formatter import Formatter
from neaten.git.changes import base_commit
from neaten.git.objects import Objects
from neaten.git.repository import (
    absolute,
    is_merging,
    own_root,
    relative,
    repository_root,
)
from neaten.lint.options import FileFacts, LintOptions
from neaten.modules.breaks import Break, Change, breaks_in
from neaten.modules.references import Broken
from neaten.modules.resolver import Resolver
from neaten.paths import is_within, path_from
from neaten.project.versions import Versions
from neaten.runner.framework import Framework
from neaten.runner.jobs import Task
from neaten.runner.selection import Selection
from neaten.semantic.model import Model
from neaten.sources.documents import Document
from neaten.text.errors import SourceError
from neaten.text.line_endings import with_lf

Messages = dict[str, list[Broken]]  # by the importer's name in git


def add_what_the_change_breaks(selection: Selection) -> None:
    root, request = own_root(), selection.request
    if root is None:
        return
    has_refs = bool(os.environ.get("PRE_COMMIT_FROM_REF"))
    is_commit = "PRE_COMMIT" in os.environ and not (request.since or has_refs)
    with Objects(root) as objects:
        versions = Versions(objects, _binder(), request.staged or is_commit)
        base: str | None = "HEAD"
        if index := selection.index:
            paths = [entry.name for entry in index.entries]
        else:
            base = base_commit(root, request.since)
            paths = versions.changed_since(base)
        versions.staged = set(paths)
        change = Change(versions.before(base, paths), versions.current, paths, base)
        breaks = list(change.breaks(versions.mentioning))
        if breaks and is_merging(root):  # what the other side had broken is not ours
            differing = versions.changed_since("MERGE_HEAD")
            theirs = Resolver(versions.before("MERGE_HEAD", differing))
            old = breaks_in(theirs, {each.importer for each in breaks})
            known = {each[:2] for each in old}
            breaks = [each for each in breaks if each[:2] not in known]
        messages = _messages(versions, change, breaks)
        _hand_out(selection, root, messages)
        if messages:
            _add_other_files(selection, versions, messages)


def add_all_that_is_broken(selection: Selection, home: str) -> None:
    """For the tasks that select the rule by name."""
    root = repository_root(home) or _folder_above_packages(home)
    names = [
        relative(task.path, root)
        for task in selection.tasks
        if task.settings.selects(BROKEN_IMPORT)
        and task.path.endswith(".py")
        and repository_root(os.path.dirname(task.path)) in (root, None)
    ]
    with Objects(root) as objects:
        versions = Versions(objects, _binder(), is_staged=False)
        breaks = list(breaks_in(Resolver(versions.current), names))
        _hand_out(selection, root, _messages(versions, None, breaks))


def _folder_above_packages(folder: str) -> str:
    if is_within(folder, os.getcwd()):
        folder = os.getcwd()
    while os.path.exists(os.path.join(folder, "__init__.py")):
        if folder == (folder := os.path.dirname(folder)):
            break
    return folder


def _binder() -> partial[Model | None]:
    allow_deep_code()
    return partial(_bind, Formatter())


def _bind(formatter: Formatter, content: bytes) -> Model | None:
    try:
        tree = formatter.parse(with_lf(Document(content, is_python=True).text))
        return formatter.linter().bind_names(tree, LintOptions(), FileFacts())
    except SourceError:
        return None


def _messages(
    versions: Versions, change: Change | None, breaks: list[Break]
) -> Messages:
    if not breaks:
        return {}
    from neaten.project.causes import Causes

    messages: Messages = {}
    for found, text in Causes(versions, change).explain(breaks).items():
        broken = Broken(found.reference, text, found.was_there)
        messages.setdefault(found.importer, []).append(broken)
    return messages


def _hand_out(selection: Selection, root: str, messages: Messages) -> None:
    """Takes from `messages` those that it finds a task for."""
    for number, task in enumerate(selection.tasks if messages else ()):
        own = messages.pop(relative(task.path, root), None)
        if own and task.settings.lints and task.settings.runs(BROKEN_IMPORT):
            selection.tasks[number] = task._replace(broken_imports=tuple(own))


def _add_other_files(
    selection: Selection, versions: Versions, messages: Messages
) -> None:
    """Nothing else is reported or fixed in them, and all exclusions hold."""
    framework = None
    if versions.is_staged or "PRE_COMMIT" in os.environ:
        framework = Framework(versions.root, selection.request, selection.lookup)
    # pre-commit names the changed files, where a person would name a scope.
    scope = [] if "PRE_COMMIT" in os.environ else selection.named
    for name, own in sorted(messages.items()):
        path = absolute(name, versions.root)
        if scope and not any(is_within(path, named.target) for named in scope):
            continue
        settings = selection.walks_verdict(path) or "it is not asked for"
        if framework and framework.excludes(path):
            continue
        if isinstance(settings, str) or not (
            settings.lints and settings.runs(BROKEN_IMPORT)
        ):
            continue
        only_this = settings._replace(
            formats=False, docs=False, lint=settings.lint._replace(rules=frozenset())
        )
        content = versions.current.read(name)
        task = Task(path, path_from(path), only_this, content=content, changed_lines=())
        selection.tasks.append(task._replace(broken_imports=tuple(own)))
