"""INT: strings that are formatted before they are translated."""

from functools import cache

from neaten.lint.file import File
from neaten.lint.questions.remembering import remembered
from neaten.lint.registry import Option, rule
from neaten.lint.sieves.names import reads_of_words
from neaten.syntax.view import Attribute, Binary, Call, FString, Node, String

FUNCTIONS = Option[tuple[str, ...]](
    "flake8-gettext.function-names", ("_", "gettext", "ngettext")
)
MORE_FUNCTIONS = Option[tuple[str, ...]]("flake8-gettext.extend-function-names", ())
STANDARD_FUNCTIONS = ("gettext.gettext", "gettext.ngettext")


@cache
def _words(names: tuple[str, ...]) -> frozenset[str]:
    """With those by which the standard functions are reached."""
    return frozenset([*names, "builtins", "gettext", "ngettext"])


@remembered
def _messages(file: File) -> list[Node]:
    """What the file asks to have translated. A listed name counts whatever binds it."""
    names = file.option(FUNCTIONS) + file.option(MORE_FUNCTIONS)
    messages = []
    for name in reads_of_words(file, _words(names)):
        function = name.parent if isinstance(name.parent, Attribute) else name
        call = function.parent
        if isinstance(call, Call) and call.function == function:
            dotted = file.resolve(function)
            if function.text in names or dotted in names + STANDARD_FUNCTIONS:
                messages += call.arguments[:1]
    return messages


@rule("f-string-in-gettext-call", "INT001")
def translated_f_string(file: File) -> None:
    """The values are filled in first, so the catalogue has no entry for the result.

    Translate a template, and fill that in. `flake8-gettext.function-names` and
    `extend-function-names` list the functions that translate.

    Flagged:
        title = _(f"Page {number}")
    Flagged [flake8-gettext.extend-function-names=["tr"]]:
        title = tr(f"Page {number}")
    Fine:
        title = _("Page {number}").format(number=number)
    """
    for message in _messages(file):
        if isinstance(message, FString) and not message.is_template:
            file.report(message, "this f-string is filled in before it is translated")


@rule("str-format-in-gettext-call", "INT002")
def translated_format(file: File) -> None:
    """`format` runs first, so the catalogue has no entry for the result.

    Flagged:
        import gettext
        title = gettext.gettext("Page {}".format(number))
    Fine:
        title = _("Page {}").format(number)
    """
    for message in _messages(file):
        method = message.function if isinstance(message, Call) else None
        if isinstance(method, Attribute) and method.name == "format":
            file.report(message, "call format on the translation, not before it")


@rule("printf-in-gettext-call", "INT003")
def translated_printf(file: File) -> None:
    """`%` runs first, so the catalogue has no entry for the result.

    Flagged:
        title = _("Page %d" % number)
    Fine:
        title = _("Page %d") % number
    """
    for message in _messages(file):
        if isinstance(message, Binary) and message.operator == "%":
            if isinstance(message.left, String):
                file.report(message, "apply % to the translation, not before it")
