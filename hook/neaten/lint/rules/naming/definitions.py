"""The names of modules, classes, functions and parameters."""

import os
from keyword import iskeyword

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import replace
from neaten.lint.file import File
from neaten.lint.options import UNSAFE
from neaten.lint.questions.definitions import (
    CLASS_METHOD,
    METHOD,
    base_names,
    class_of,
    function_kind,
    is_dunder,
    is_metaclass,
    is_overload,
    is_override,
    lineage,
)
from neaten.lint.questions.modules import module_path
from neaten.lint.registry import rule
from neaten.lint.rules.naming.cases import has_capitals, is_ignored, report_name
from neaten.semantic import binding_kinds as bk
from neaten.semantic import scopes
from neaten.syntax.view import Call, Class, Field, Function, Name, Parameter, Span

# Base classes that look methods up by a prefix and a name with capitals.
DISPATCHING = {
    "ast.NodeTransformer": "visit_",
    "ast.NodeVisitor": "visit_",
    "http.server.BaseHTTPRequestHandler": "do_",
    "http.server.CGIHTTPRequestHandler": "do_",
    "http.server.SimpleHTTPRequestHandler": "do_",
}


@rule("non-camel-case-class-name", "N801", on=Class)
def class_name(file: File, definition: Class) -> None:
    """Readers tell a class from a function by its `CapWords`.

    Flagged:
        class http_client: ...
    Fine:
        class _HTTPClient: ...
    """
    words = definition.name.strip("_")
    if not words[:1].isupper() or "_" in words:
        report_name(
            file,
            definition.name_span,
            definition.name,
            "is a class: write it in CapWords",
        )


@rule("non-lowercase-function-name", "N802", on=Function)
def function_name(file: File, function: Function) -> None:
    """Functions are named in `snake_case`. If a base sets the name, say `@override`.

    Flagged:
        def loadPage(): ...
    Fine:
        import ast
        class Finder(ast.NodeVisitor):
            def visit_Name(self, node): ...
    """
    name = function.name
    if (
        not has_capitals(name)
        or is_override(file, function)
        or is_overload(file, function)
    ):
        return
    owner = class_of(file, function)
    bases = base_names(file, owner) if owner else ()
    if not any(
        name.startswith(DISPATCHING[base]) for base in bases if base in DISPATCHING
    ):
        report_name(
            file, function.name_span, name, "is a function: write it in lower case"
        )


@rule("non-lowercase-parameter-name", "N803")
def parameter_name(file: File) -> None:
    """Parameters are named in `snake_case`, as callers expect keywords to be.

    Flagged:
        def load(pageSize): ...
    Fine:
        def load(page_size): ...
    """
    for binding in file.model.bindings_of(bk.PARAMETER):
        if has_capitals(binding.name):
            parameter = file.node(binding.node)
            function = parameter.parent
            if not (isinstance(function, Function) and is_override(file, function)):
                report_name(
                    file,
                    file.name_span(binding),
                    binding.name,
                    "is a parameter: write it in lower case",
                )


def _check_receiver(file: File, function: Function, usual: str) -> None:
    owner = class_of(file, function)
    positional = function.positional if owner else []
    if not owner or not positional or positional[0].name == usual:
        return
    receiver = positional[0]
    if _receiver_for(file, function, owner) == usual and not is_ignored(
        file, receiver.name
    ):
        file.report(
            receiver.name_span,
            f"name the first parameter {usual}",
            _renamed(file, function, receiver, usual),
        )


def _receiver_for(file: File, function: Function, owner: Class) -> str:
    """Empty where it gets none, or where either name may be right."""
    kind = function_kind(file, function)
    if kind != METHOD:
        return "cls" if kind == CLASS_METHOD else ""
    if is_metaclass(file, owner):
        return "cls"
    bases = [base for each in lineage(file, owner) for base in each.bases]
    may_be_metaclass = any(
        isinstance(base, Call) and file.resolve(base.function) == "type"
        for base in bases
    )
    return "" if may_be_metaclass else "self"


def _renamed(
    file: File, function: Function, receiver: Parameter, new: str
) -> Fix | None:
    """None if the new name is in use there, or the old one has a second meaning."""
    binding = file.binding(receiver)
    body = function.children[-1]
    spelled = {each.name for each in function.find(Parameter) + body.find(Name)}
    if not binding or new in spelled:
        return None
    scope = file.model.scopes[binding.scope]
    if new in scope.bindings or scope.bindings[binding.name] is not binding:
        return None
    fix = replace(receiver.name_span, new)
    for read in file.reads(binding):
        field = read.enclosing(Field)
        if not isinstance(read, Name) or (field and field.is_debug):
            return None  # as in `nonlocal this`, or `f"{this=}"`
        fix.replacements += replace(read, new).replacements
    return fix


@rule("class-method-receiver-not-named-cls", "N804", on=Function, fix=UNSAFE)
def class_receiver(file: File, function: Function) -> None:
    """A class method is passed a class, and `cls` says so. So is a metaclass's method.

    Flagged:
        class Page:
            @classmethod
            def blank(self):
                return self("")
    Fixed:
        class Page:
            @classmethod
            def blank(cls):
                return cls("")
    Fine:
        class Page:
            def __init_subclass__(cls): ...
    """
    _check_receiver(file, function, "cls")


@rule("instance-method-receiver-not-named-self", "N805", on=Function, fix=UNSAFE)
def instance_receiver(file: File, function: Function) -> None:
    """The first parameter gets the instance. Another name often means it was forgotten.

    Flagged:
        class Page:
            def size(page):
                return len(page.text)
    Fixed:
        class Page:
            def size(self):
                return len(self.text)
    Fine [pep8-naming.classmethod-decorators=["pydantic.validator"]]:
        from pydantic import validator
        class Page(Model):
            @validator("text")
            def clean(cls, text): ...
    """
    _check_receiver(file, function, "self")


@rule("dunder-function-name", "N807", on=Function)
def dunder_function(file: File, function: Function) -> None:
    """Names with two underscores at each end are for Python to give a meaning to.

    Flagged:
        def __setup__(): ...
    Fine:
        def __getattr__(name): ...
    """
    name = function.name
    if is_dunder(name) and (scope := file.scope(function).kind) != scopes.CLASS:
        if scope != scopes.MODULE or name not in ("__dir__", "__getattr__"):
            report_name(
                file,
                function.name_span,
                name,
                "is named like a special method, but is no method",
            )


@rule("exception-class-without-error-suffix", "N818", on=Class)
def exception_name(file: File, definition: Class) -> None:
    """A name that ends in `Error` tells readers that the class is for raising.

    Flagged:
        class BadPort(ValueError): ...
    Fine:
        class PortError(ValueError): ...
    """
    bases = [base.name for base in definition.bases if isinstance(base, Name)]
    if any(base == "Exception" or base.endswith("Error") for base in bases):
        if not definition.name.endswith("Error"):
            report_name(
                file,
                definition.name_span,
                definition.name,
                "is an exception: end its name with Error",
            )


@rule("invalid-module-name", "N999")
def module_name(file: File) -> None:
    """A module in a package needs a name that `import` can spell, in lower case.

    A migration may start with a digit. Of packages, only the outermost is checked.

    Flagged [path="shop/Price-List.py", package="shop"]:
        RATE = 2
    Fine [path="scripts/price-list.py"]:
        RATE = 2
    """
    if not (package := file.facts.package):
        return
    path = module_path(file)
    folder, name = os.path.split(path)
    if (
        name.isidentifier()
        and name.isascii()
        and name.islower()
        and not iskeyword(name)
    ):
        return
    is_inner_package = path == os.path.dirname(file.facts.path) and name != package
    if not name or is_inner_package:
        return
    is_migration = os.path.basename(folder) in ("migrations", "versions")
    is_identifier = (f"_{name}" if is_migration else name).isidentifier()
    if not is_identifier or not name.isascii() or has_capitals(name) or iskeyword(name):
        report_name(
            file,
            Span(0, 0),
            name,
            "is a module: name it with lower-case letters, digits and _",
        )
