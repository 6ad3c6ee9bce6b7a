"""Templates that do not fit their values: of logging, of `%` and of `str.format`."""

import re
from collections.abc import Iterator

from neaten.lint.file import File
from neaten.lint.questions.formats import (
    Conversion,
    conversions,
    placeholders,
    printf_uses,
)
from neaten.lint.questions.loggers import LOG_METHODS, log_method
from neaten.lint.questions.remembering import remembered
from neaten.lint.registry import rule
from neaten.lint.rules.pylint.plain_types import plain_types
from neaten.syntax.view import Attribute, Call, Dict, Node, Starred, String, Tuple

LEVELS = tuple(name for name in LOG_METHODS if name != "log")
LOGGING_FUNCTIONS = tuple(f"logging.{name}" for name in LEVELS)
INTEGERS = frozenset(["bool", "int"])
TYPES_TAKEN = {
    **dict.fromkeys("diueEfFgG", INTEGERS | {"float"}),
    **dict.fromkeys("oxX", INTEGERS),
    "c": INTEGERS | {"str"},
}
HAS_SPEC = r"\{[^{}:]*:"
BEFORE_TYPE = r"(?s)(?:.?[<>=^])?[-+ ]?z?#?\d*[,_]?(?:\.\d*[,_]?)?"
SPEC_TYPES = "bcdeEfFgGnosxX%"


def _surplus(file: File, call: Call) -> int:
    """How many more values a logging call has than its message takes."""
    message, *values = call.arguments or [call]
    if not values or not isinstance(message, String) or not log_method(file, call):
        return 0
    wanted = conversions(message.value)
    is_countable = all(
        each.is_valid and each.key is None and not each.stars for each in wanted
    )
    if not is_countable or call.unpacks:
        return 0
    return len(values) - len(wanted)


@remembered  # `logging.info` is both a method and a function, so it triggers twice
def _report_call(file: File, call: Call, message: str) -> None:
    file.report(call.function, message)


@rule("logging-too-many-arguments", "PLE1205", methods=LEVELS, calls=LOGGING_FUNCTIONS)
def too_many_logged_values(file: File, call: Call) -> None:
    """Each value needs a `%` field in the message. Otherwise logging prints a traceback
    in place of the record.

    Flagged:
        logger.info("saved", path)
    Fine:
        logger.info("saved %s", path)
    """
    if _surplus(file, call) > 0:
        _report_call(file, call, "there are more values than the message has fields")


@rule("logging-too-few-arguments", "PLE1206", methods=LEVELS, calls=LOGGING_FUNCTIONS)
def too_few_logged_values(file: File, call: Call) -> None:
    """Each `%` field in the message needs a value. Otherwise logging prints a traceback
    in place of the record.

    Flagged:
        logger.info("moved %s to %s", path)
    Fine:
        logger.info("100%s")
    """
    if _surplus(file, call) < 0 and not call.keywords:
        _report_call(file, call, "the message has more fields than there are values")


@rule("bad-string-format-character", "PLE1300", methods="format", once=True)
def bad_format_character(file: File, call: Call | None = None) -> None:
    """A field ends in a letter, such as `s` or `d`, that says how to show its value. An
    unknown one is a ValueError.

    Flagged:
        text = "%y" % year
    Flagged:
        text = "{:i}".format(year)
    Fine:
        text = "{:%Y}".format(day)
    """
    if call is None:
        for node, wanted in printf_uses(file):
            if wrong := [
                each.type for each in wanted if each.type and not each.is_valid
            ]:
                file.report(node, f"{wrong[0]!r} is no type of field")
    elif isinstance(method := call.function, Attribute) and isinstance(
        template := method.value, String
    ):
        for letter in (
            _spec_types(template.value) if re.search(HAS_SPEC, template.text) else ()
        ):
            if letter not in SPEC_TYPES:
                file.report(call, f"{letter!r} is no type of field")


def _spec_types(template: str) -> list[str]:
    """The first character of each spec that is no width, sign or the like."""
    try:
        specs = [each.spec for each in placeholders(template) if "{" not in each.spec]
    except ValueError:
        return []
    return [re.sub(BEFORE_TYPE, "", spec, count=1)[:1] for spec in specs]


@rule("bad-string-format-type", "PLE1307")
def bad_format_type(file: File) -> None:
    """`%d` and `%f` take a number, and `%x` an int. Anything else is a TypeError.

    Flagged:
        text = "%d items" % "3"
    Fine:
        text = "%d items" % 3.0
    """
    for node, wanted in printf_uses(file):
        if any(each.type in TYPES_TAKEN for each in wanted):
            for field, value in _filled(wanted, node.right):
                if (
                    field.type in TYPES_TAKEN
                    and plain_types(file, value) - TYPES_TAKEN[field.type]
                ):
                    file.report(node, f"%{field.type} cannot show a value of this type")
                    break


def _filled(
    wanted: list[Conversion], values: Node
) -> Iterator[tuple[Conversion, Node]]:
    """Each field with its value, where that is plain."""
    if isinstance(values, Dict):
        by_key = {
            key.value: value for key, value in values.entries if isinstance(key, String)
        }
        yield from ((each, by_key[each.key]) for each in wanted if each.key in by_key)
    elif all(each.key is None and not each.stars for each in wanted):
        items = values.elements if isinstance(values, Tuple) else [values]
        may_unpack = (
            values.find(Starred) if isinstance(values, Tuple) else values.find(Tuple)
        )
        if len(items) == len(wanted) and not may_unpack:
            yield from zip(wanted, items, strict=True)
