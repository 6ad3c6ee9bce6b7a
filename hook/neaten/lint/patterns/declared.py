"""A user's pattern rule as data: from `[[tool.neaten.rule]]`, or from `--find`."""

from neaten.records import Record


class Condition(Record):
    """What a hole must be. For `$$$XS`, each of its parts."""

    hole: str
    regex: str = ""  # found somewhere in its text
    kinds: tuple[str, ...] = ()  # any of them


class PatternRule(Record):
    code: str
    patterns: tuple[str, ...]
    message: str = ""  # with none, the finding shows the code that matched
    replace: str | None = None  # an empty template deletes
    conditions: tuple[Condition, ...] = ()
    inside: tuple[str, ...] = ()  # any of them
    not_inside: tuple[str, ...] = ()
    valid: tuple[str, ...] = ()
    invalid: tuple[tuple[str, str | None], ...] = ()  # each with what it must become
