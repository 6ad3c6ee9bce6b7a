"""Putting the fixes of a `--staged` run into the index and the work tree."""

from neaten.runner.jobs import Outcome, Plan, io_failure
from neaten.runner.selection import Selection

ONLY_STAGED = "fixed in the index, but not in the work tree"
IRREVERSIBLE = "its git filter cannot be undone; format the file, and stage it again"


def stage(plan: Plan, selection: Selection, outcomes: list[Outcome]) -> bool:
    """Returns whether the fixes left nothing to commit.

    The index goes first: stopped in between, the work tree merely lacks the fixes.
    """
    index, tasks = selection.index, selection.tasks
    fixed = {
        selection.entries[tasks[number].path]: (number, outcome.content)
        for number, outcome in enumerate(outcomes)
        if outcome.content is not None
    }
    if index is None:
        return False
    for entry in index.irreversible(list(fixed)):
        number, _ = fixed.pop(entry)
        outcomes[number] = io_failure(plan, tasks[number], IRREVERSIBLE)
    if not fixed:
        return False
    from neaten.sources.files import replace_file

    index.write({entry: content for entry, (_, content) in fixed.items()})
    for number, _ in fixed.values():
        try:
            if change := outcomes[number].work_tree:
                replace_file(tasks[number].path, *change)
        except OSError as error:
            reason = f"{ONLY_STAGED}: {error.strerror}"
            outcomes[number] = io_failure(plan, tasks[number], reason)
    return index.is_empty_commit()
