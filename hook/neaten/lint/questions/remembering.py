"""Answers that are worked out once for a file."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar, cast

from neaten.lint.file import File

P = ParamSpec("P")
T = TypeVar("T")


def remembered(
    question: Callable[Concatenate[File, P], T],
) -> Callable[Concatenate[File, P], T]:
    """Runs it once for each file and positional arguments."""

    def ask(file: File, /, *arguments: P.args, **keywords: P.kwargs) -> T:
        key = (question, *arguments)
        if key not in file.memo:
            file.memo[key] = question(file, *arguments, **keywords)
        return cast(T, file.memo[key])

    return ask
