"""`str.format` with a template and arguments that do not fit each other."""

from typing import NamedTuple

from neaten.lint.editing import at_level, delete_items
from neaten.lint.file import File
from neaten.lint.options import SAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.formats import level_of_dropping, placeholders
from neaten.lint.questions.remembering import remembered
from neaten.lint.registry import rule
from neaten.lint.sieves.shapes import having
from neaten.syntax.view import Attribute, Call, Starred, String


class Format(NamedTuple):
    """`"template".format(…)`. One with a `fault` is said to want nothing."""

    call: Call
    fault: str = ""
    keywords: frozenset[str] = frozenset()
    numbers: frozenset[int] = frozenset()  # as in `{0}`
    unnumbered: int = 0  # as in `{}`

    @property
    def positions(self) -> frozenset[int]:
        return self.numbers.union(range(self.unnumbered))


@remembered
def formats(file: File) -> list[Format]:
    return [
        _read(call, template.value)
        for method in having(file, Attribute, (String,))
        if method.name == "format"
        and isinstance(template := method.value, String)
        and isinstance(call := method.parent, Call)
        and call.function == method
    ]


def _read(call: Call, template: str) -> Format:
    try:
        wanted = [each.argument for each in placeholders(template)]
    except ValueError as error:
        return Format(call, str(error))
    # `int` refuses thousands of digits, and so does `format`.
    numbers = {each for each in wanted if each.isdecimal() and len(each) < 20}
    keywords = frozenset(wanted).difference(numbers, [""])
    return Format(call, "", keywords, frozenset(map(int, numbers)), wanted.count(""))


@rule("str-format-invalid-syntax", "F521", needs=formats)
def str_format_invalid_syntax(file: File) -> None:
    """A template that cannot be read raises ValueError. A brace is written twice.

    Flagged:
        rule = "a { color: {}".format(color)
    Fine:
        rule = "a {{ color: {}".format(color)
    """
    for use in formats(file):
        if use.fault:
            file.report(use.call, f"this template is not valid: {use.fault}")


@rule("str-format-unused-keyword-arguments", "F522", fix=SAFE, needs=formats)
def str_format_unused_keyword_arguments(file: File) -> None:
    """The template never shows a keyword argument. It may lack a placeholder.

    The fix is unsafe where working out the argument may have effects.

    Flagged:
        url = "{host}".format(host=host, port=port)
    Fixed:
        url = "{host}".format(host=host)
    Fine:
        cell = "{name:{width}}".format(name=name, width=width)
    """
    for use in formats(file):
        unused = [x for x in use.call.keywords if x.name and x.name not in use.keywords]
        if unused and not use.fault:
            fix = delete_items(file, use.call.children[1:], unused)
            file.report(
                use.call,
                f"the template does not use {', '.join(str(x.name) for x in unused)}",
                at_level(fix, level_of_dropping(file, unused)),
            )


@rule("str-format-unused-positional-arguments", "F523", fix=SAFE, needs=formats)
def str_format_unused_positional_arguments(file: File) -> None:
    """The template never shows an argument. It may lack a placeholder.

    Only the last arguments are removed, and unsafely if they may have effects.

    Flagged:
        url = "{}".format(host, port)
    Fixed:
        url = "{}".format(host)
    Flagged:
        url = "localhost".format(port)
    Fixed:
        url = "localhost"
    Fine:
        url = "{1}:{0}".format(port, host)
    """
    for use in formats(file):
        arguments, used = use.call.arguments, use.positions
        unused = [
            argument
            for position, argument in enumerate(arguments)
            if position not in used and not isinstance(argument, Starred)
        ]
        if (
            not unused
            or use.fault
            or (use.call.unpacks and file.options.follows_flake8)
        ):
            continue
        fix = None
        if unused == arguments[len(used) :] and Starred not in map(type, arguments):
            fix = delete_items(file, use.call.children[1:], unused)
            template = use.call.function.children[0]
            if unused == use.call.children[1:] and not {"{", "}"} & set(template.text):
                fix = rewrite(file, use.call, "$TEXT", text=template)
        file.report(
            use.call,
            f"the template does not use {len(unused)} of these arguments",
            at_level(fix, level_of_dropping(file, unused)),
        )


@rule("str-format-missing-arguments", "F524", needs=formats)
def str_format_missing_arguments(file: File) -> None:
    """A placeholder has no argument, which raises IndexError or KeyError.

    Flagged:
        url = "{}:{port}".format(host)
    Fine:
        url = "{}:{port}".format(host, **options)
    """
    for use in formats(file):
        given = len(use.call.arguments)
        missing = [str(number) for number in sorted(use.positions) if number >= given]
        if use.keywords:
            missing += sorted(use.keywords - {each.name for each in use.call.keywords})
        if missing and not use.call.unpacks:
            file.report(use.call, f"there is no argument for {', '.join(missing)}")


@rule("str-format-mixed-placeholder-numbering", "F525", needs=formats)
def str_format_mixed_placeholder_numbering(file: File) -> None:
    """`{}` and `{0}` in one template raise ValueError.

    Flagged:
        url = "{}:{1}".format(host, port)
    Fine:
        url = "{}:{port}".format(host, port=port)
    """
    for use in formats(file):
        if use.numbers and use.unnumbered:
            file.report(use.call, "number every placeholder, or none")
