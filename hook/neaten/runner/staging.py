"""Putting the fixes of a `--staged` run into the index and the work tree."""

from neaten.runner.jobs import Outcome, Plan, io_failure
from neaten.runner.selection import Selection

ONLY_STAGED = "fixed in the index, but not in the work tree"
RESTAGED = "it was staged anew while it was being formatted; try again"
IRREVERSIBLE = "its git filter cannot be undone; format the file, and stage it again"


def stage(plan: Plan, selection: Selection, outcomes: list[Outcome]) -> bool:
    """Returns whether the fixes left nothing to commit.

    The work tree goes first, so that the index can record the files as they end up.
    Stopped in between, the fixes are merely not staged.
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

    contents = {entry: content for entry, (_, content) in fixed.items()}
    with index.replacing(contents) as replaced:
        for entry, (number, _) in fixed.items():
            task = tasks[number]
            try:
                if entry not in replaced:
                    outcomes[number] = io_failure(plan, task, RESTAGED)
                elif change := outcomes[number].work_tree:
                    replace_file(task.path, *change)
            except OSError as error:
                reason = f"{ONLY_STAGED}: {error.strerror}"
                outcomes[number] = io_failure(plan, task, reason)
    return index.is_empty_commit()
