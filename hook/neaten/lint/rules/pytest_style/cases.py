"""The names and the cases of `parametrize`."""

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import at_level, delete, insert, replace
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.questions.values import is_same
from neaten.lint.registry import Option, rule
from neaten.syntax.view import Call, Lambda, List, Node, Span, Starred, String, Tuple

NAMES_TYPE = Option("flake8-pytest-style.parametrize-names-type", "tuple")
VALUES_TYPE = Option("flake8-pytest-style.parametrize-values-type", "list")
ROW_TYPE = Option("flake8-pytest-style.parametrize-values-row-type", "tuple")
PARAMETRIZE = "pytest.mark.parametrize"


def names_in(string: String) -> list[str]:
    return [name.strip() for name in string.value.split(",") if name.strip()]


def _kind(display: Tuple | List) -> str:
    return "tuple" if isinstance(display, Tuple) else "list"


def _other_brackets(file: File, display: Tuple | List) -> Fix:
    """Makes a list of a tuple, or a tuple of a list."""
    opener, closer = "[]" if isinstance(display, Tuple) else "()"
    fix = replace(Span(display.start, display.start + 1), opener)
    elements = display.elements
    if len(elements) == 1:
        end = elements[0].outer.end
        rest = file.source[end : display.end]
        if rest == b",)":  # in a list, the formatter would split at this comma
            fix += delete(Span(end, end + 1))
        elif not rest.lstrip().startswith(b","):
            fix += insert(end, ",")
    return fix + replace(Span(display.end - 1, display.end), closer)


@rule("pytest-parametrize-names-wrong-type", "PT006", calls=PARAMETRIZE, fix=UNSAFE)
def names_type(file: File, call: Call) -> None:
    """One name is a string. Several are a tuple, or else what
    `flake8-pytest-style.parametrize-names-type` says: `list` or `csv`.

    Flagged:
        import pytest
        sized = pytest.mark.parametrize("word, size", CASES)
        worded = pytest.mark.parametrize(["word"], [("a",), ("ab",)])
    Fixed:
        import pytest
        sized = pytest.mark.parametrize(("word", "size"), CASES)
        worded = pytest.mark.parametrize("word", ["a", "ab"])
    Flagged [flake8-pytest-style.parametrize-names-type="csv"]:
        import pytest
        sized = pytest.mark.parametrize(("word", "size"), CASES)
    Fixed:
        import pytest
        sized = pytest.mark.parametrize("word,size", CASES)
    Fine:
        import pytest
        worded = pytest.mark.parametrize("word", WORDS)
    """
    names, values = call.argument("argnames", 0), call.argument("argvalues", 1)
    if values is None:
        return
    wanted = file.option(NAMES_TYPE)
    message = f"give the names as {'one string' if wanted == 'csv' else f'a {wanted}'}"
    if isinstance(names, String):
        if len(words := names_in(names)) > 1 and wanted != "csv":
            file.report(names.outer, message, _respelled(names.outer, words, wanted))
    elif isinstance(names, Tuple | List):
        if len(names.elements) == 1:
            file.report(names, "give one name as a string", _unwrapped(names, values))
        elif wanted == "csv":
            words = [
                each.value if isinstance(each, String) else ""
                for each in names.elements
            ]
            file.report(names, message, _respelled(names, words, wanted))
        elif wanted != _kind(names):
            file.report(names, message, _other_brackets(file, names))


def _respelled(names: Span, words: list[str], kind: str) -> Fix | None:
    if not all(word.isidentifier() for word in words):
        return None
    if kind == "csv":
        return replace(names, '"' + ",".join(words) + '"')
    listed = ", ".join(f'"{word}"' for word in words)
    return replace(names, f"({listed})" if kind == "tuple" else f"[{listed}]")


def _unwrapped(names: Node, values: Node) -> Fix | None:
    """Under a plain name, a case is the value itself, so each must be in sight."""
    if not isinstance(values, Tuple | List):
        return None
    fix = Fix([])
    for row in [names, *values.elements]:
        items = row.elements if isinstance(row, Tuple | List) else []
        if len(items) != 1 or isinstance(items[0], Starred):
            return None
        fix += replace(row, items[0].text)
    return at_level(fix, SAFE)


@rule("pytest-parametrize-values-wrong-type", "PT007", calls=PARAMETRIZE, fix=UNSAFE)
def values_type(file: File, call: Call) -> None:
    """A list of tuples shows at a glance where the table ends and where a case does.

    `flake8-pytest-style.parametrize-values-type` and `parametrize-values-row-type`
    choose other brackets.

    Flagged:
        import pytest
        sized = pytest.mark.parametrize(("word", "size"), (["a", 1],))
    Fixed:
        import pytest
        sized = pytest.mark.parametrize(("word", "size"), [("a", 1)])
    Fine:
        import pytest
        listed = pytest.mark.parametrize("words", [["a", "b"]])
    """
    names, values = call.argument("argnames", 0), call.argument("argvalues", 1)
    if names is None or not isinstance(values, Tuple | List):
        return
    if _kind(values) != (wanted := file.option(VALUES_TYPE)):
        file.report(
            values, f"give the cases as a {wanted}", _other_brackets(file, values)
        )
    if not isinstance(names, String) or len(names_in(names)) > 1:
        wanted = file.option(ROW_TYPE)
        for row in values.elements:
            if isinstance(row, Tuple | List) and _kind(row) != wanted:
                file.report(
                    row, f"give each case as a {wanted}", _other_brackets(file, row)
                )


@rule("pytest-duplicate-parametrize-test-cases", "PT014", calls=PARAMETRIZE, fix=UNSAFE)
def duplicate_case(file: File, call: Call) -> None:
    """A case that is there twice tests nothing new. Often the copy was to be edited.

    Where `ids` lists a name for each case, there is no fix.

    Flagged:
        import pytest
        signed = pytest.mark.parametrize("sign", ["+", "-", '+'])
    Fixed:
        import pytest
        signed = pytest.mark.parametrize("sign", ["+", "-"])
    Fine:
        import pytest
        truthy = pytest.mark.parametrize("value", [1, 1.0, True, "1"])
    """
    values = call.argument("argvalues", 1)
    if not isinstance(values, Tuple | List):
        return
    cases, ids = values.elements, call.argument("ids", 3)
    repeats = _repeats(file, cases)
    loses_comma = isinstance(values, Tuple) and len(cases) - len(repeats) == 1
    can_fix = not loses_comma and (ids is None or isinstance(ids, Lambda))
    for index, first in repeats:
        with_comma = Span(cases[index - 1].outer.end, cases[index].outer.end)
        fix = delete(with_comma) if can_fix else None
        file.report(cases[index], f"this repeats the case at index {first}", fix)


def _repeats(file: File, cases: list[Node]) -> list[tuple[int, int]]:
    """The index of each, and of its original. Only look-alikes are compared."""
    source, repeats = file.source, []
    originals: dict[bytes, list[int]] = {}
    for index, case in enumerate(cases):
        look = source[case.start : case.end].translate(None, b" \n'\"")
        alike = originals.setdefault(look.replace(b",)", b")").replace(b",]", b"]"), [])
        for first in alike:
            if is_same(cases[first], case):
                repeats.append((index, first))
                break
        else:
            alike.append(index)
    return repeats
