"""The names and the variance of type variables."""

from neaten.lint.file import File
from neaten.lint.questions.types import typing
from neaten.lint.registry import rule
from neaten.syntax.view import Assignment, Call, Name, String

WITH_VARIANCE = typing("ParamSpec", "TypeVar")
SUFFIXES = {"covariant": "_co", "contravariant": "_contra"}


def _given_name(call: Call) -> str:
    name = call.argument("name", 0)
    return name.value if isinstance(name, String) else ""


def _variances(call: Call) -> list[str]:
    return [
        keyword.name
        for keyword in call.keywords
        if keyword.name and keyword.name in SUFFIXES and keyword.value.text == "True"
    ]


@rule("type-name-incorrect-variance", "PLC0105", calls=WITH_VARIANCE)
def name_hides_variance(file: File, call: Call) -> None:
    """Readers tell a type variable's variance by its suffix: `_co`, `_contra` or none.

    Flagged:
        from typing import TypeVar
        Item = TypeVar("Item", covariant=True)
    Fine:
        from typing import TypeVar
        Item_co = TypeVar("Item_co", covariant=True)
    """
    name, variances = _given_name(call), _variances(call)
    stem = name.removesuffix("_co").removesuffix("_contra")
    wanted = stem + "".join(SUFFIXES[each] for each in variances)
    if name and len(variances) < 2 and name != wanted:
        file.report(call.function, f"by its variance, {name} should be called {wanted}")


@rule("type-bivariance", "PLC0131", calls=WITH_VARIANCE)
def bivariance(file: File, call: Call) -> None:
    """A type variable cannot vary both ways. Python raises a ValueError.

    Flagged:
        from typing import TypeVar
        Item = TypeVar("Item", covariant=True, contravariant=True)
    Fine:
        from typing import TypeVar
        Item_co = TypeVar("Item_co", covariant=True, contravariant=False)
    """
    if len(_variances(call)) == 2:
        file.report(call.function, "choose covariant or contravariant, not both")


@rule(
    "type-param-name-mismatch",
    "PLC0132",
    calls=WITH_VARIANCE + typing("NewType", "TypeVarTuple"),
)
def name_mismatch(file: File, call: Call) -> None:
    """Type checkers refuse a type whose own name is not that of its variable.

    Flagged:
        from typing import NewType
        OrderId = NewType("UserId", int)
    Fine:
        from typing import NewType
        OrderId = NewType("OrderId", int)
    """
    statement, name = call.parent, _given_name(call)
    targets = statement.targets if isinstance(statement, Assignment) else []
    if (
        name
        and len(targets) == 1
        and isinstance(target := targets[0], Name)
        and target.name != name
    ):
        file.report(call, f"it is named {name}, but assigned to {target.name}")
