"""Putting the fixes of a `--staged` run into the index and the work tree."""

from neaten.runner.jobs import Outcome, Plan, io_failure
from neaten.runner.selection import Selection

ONLY_STAGED = "fixed in the index, but not in the work tree"
RESTAGED = "it was staged anew while it was being formatted; try again"
IRREVERSIBLE = "its git filter cannot be undone; format the file, and stage it again"
WRITERS = 8  # threads
SHARE = 100  # files that one of them takes at a time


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
    contents = {entry: content for entry, (_, content) in fixed.items()}
    with index.replacing(contents) as replaced:
        changes = {}
        for entry, (number, _) in fixed.items():
            if entry not in replaced:
                outcomes[number] = io_failure(plan, tasks[number], RESTAGED)
            elif change := outcomes[number].work_tree:
                changes[number] = (tasks[number].path, *change)
        for number, error in _replace_files(changes).items():
            reason = f"{ONLY_STAGED}: {error.strerror}"
            outcomes[number] = io_failure(plan, tasks[number], reason)
    return index.is_empty_commit()


def _replace_files(changes: dict[int, tuple[str, bytes, bytes]]) -> dict[int, OSError]:
    """Returns the failures. Each rename waits for the disk, so many are overlapped."""
    from neaten.sources.files import replace_file

    errors = {}

    def replace(numbers: list[int]) -> None:
        for number in numbers:
            try:
                replace_file(*changes[number])
            except OSError as error:
                errors[number] = error

    numbers = list(changes)
    if len(numbers) <= SHARE:
        replace(numbers)
        return errors
    from concurrent.futures import ThreadPoolExecutor

    shares = [numbers[start : start + SHARE] for start in range(0, len(numbers), SHARE)]
    with ThreadPoolExecutor(WRITERS) as pool:
        list(pool.map(replace, shares))
    return errors
