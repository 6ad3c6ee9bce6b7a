"""Recommending pathlib, where it can do the same."""

from neaten.lint.file import File
from neaten.lint.questions.inference import only_binding, type_of
from neaten.lint.questions.values import is_none
from neaten.syntax.view import Attribute, Call, Function, Node

FOLDER_DESCRIPTORS = ("dir_fd", "src_dir_fd", "dst_dir_fd")


def recommend(file: File, call: Call, instead: str) -> None:
    """Not for a call with a file descriptor, which pathlib does not take."""
    path = call.argument("path", 0) or call.argument("file")
    has_folder = any(
        keyword.name in FOLDER_DESCRIPTORS and not is_none(keyword.value)
        for keyword in call.keywords
    )
    if has_folder or (path and _is_descriptor(file, path)):
        file.is_silenced(call.function)
    else:
        file.report(call.function, f"with pathlib, this is {instead}")


def _is_descriptor(file: File, path: Node) -> bool:
    if not isinstance(path, Call):
        return type_of(file, path) == "int"
    function = path.function
    if isinstance(function, Attribute):
        return function.name == "fileno"
    binding = only_binding(file, function)
    definition = file.node(binding.node) if binding else None
    returns = definition.returns if isinstance(definition, Function) else None
    return file.resolve(returns) == "int"
