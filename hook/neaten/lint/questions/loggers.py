"""Which calls write to a log."""

from neaten.lint.file import File
from neaten.lint.patterns.matcher import dotted_name
from neaten.lint.questions.calls import is_listed
from neaten.lint.registry import Option
from neaten.syntax.view import Attribute, Call, Node, Span

LOGGER_OBJECTS = Option[tuple[str, ...]]("logger-objects", ())
LOG_METHODS = (
    "critical",
    "debug",
    "error",
    "exception",
    "info",
    "log",
    "warn",
    "warning",
)
LOG_FUNCTIONS = tuple(f"logging.{method}" for method in LOG_METHODS)
KNOWN_LOGGERS = ("logging", "flask.current_app.logger")


def is_logger(file: File, node: Node) -> bool:
    """An import must be known to be one. Anything else goes by its name."""
    if isinstance(node, Call):
        return file.resolve(node.function) in ("logging.getLogger", "logging.Logger")
    if dotted := file.resolve(node):
        return dotted in KNOWN_LOGGERS or is_listed(
            file, node, file.option(LOGGER_OBJECTS)
        )
    name = dotted_name(node).rpartition(".")[2]
    return name.startswith(("log", "LOG")) or name.endswith(
        ("logger", "logging", "LOGGER", "LOGGING")
    )


def log_method(file: File, call: Call) -> str:
    """`error` for `logger.error(…)` or for `logging`'s own function; else ``."""
    function = call.function
    if isinstance(function, Attribute):
        is_logging = function.name in LOG_METHODS and is_logger(file, function.value)
        return function.name if is_logging else ""
    module, _, name = file.resolve(function).rpartition(".")
    return name if module == "logging" and name in LOG_METHODS else ""


def method_span(call: Call) -> Span:
    """`error`, in `logger.error(…)` or in `error(…)`."""
    function = call.function
    return function.name_span if isinstance(function, Attribute) else function
