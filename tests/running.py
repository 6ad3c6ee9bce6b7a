"""Selecting files and resolving settings in this process, which is much quicker."""

from neaten.arguments import parse_arguments
from neaten.paths import slashed
from neaten.runner.run import Run


def selected(*arguments):
    run = Run(parse_arguments(["--check", *arguments]))
    run.select(None)
    return run


def taken(*arguments):
    return [slashed(task.name) for task in selected(*arguments).selection.tasks]


def settings_for(name, *arguments):
    [task] = selected(*arguments, name).selection.tasks
    return task.settings
