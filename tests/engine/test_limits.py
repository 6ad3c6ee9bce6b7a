import pytest

from neaten import Options, SourceError, format_source

SIZE = 3000
CHAINS = {
    "list": "x = [" + "1, " * SIZE + "]",
    "sum": "x = " + "a + " * SIZE + "a",
    "power": "x = " + "a ** " * SIZE + "a",
    "calls": "x = f" + "(a)" * SIZE,
    "methods": "x = f" + ".m(a)" * SIZE,
    "unary": "x = " + "-" * SIZE + "a",
    "not": "x = " + "not " * SIZE + "a",
    "lambda": "x = " + "lambda: " * SIZE + "a",
    "conditional": "x = " + "a if b else " * SIZE + "c",
    "elif": "if a: pass\n" + "elif a: pass\n" * SIZE,
    "comments": "x = [\n" + "# c\n" * SIZE + "]",
    "strings": "x = (" + "'a' " * SIZE + ")",
    "skips": "x  = 1  # fmt: skip\n" * SIZE,
    "dict": "x = {" + "a + b: c + d, " * SIZE + "}",
    "newlines": "f(" + "'a\\n' " * SIZE + ")",
    "comparisons": "x = " + "(a) == " * SIZE + "a",
    "brackets": "x = " + "[" * 200 + "]" * 200,
    "blocks": "".join(" " * depth + "if a:\n" for depth in range(100))
    + " " * 100
    + "pass",
}


@pytest.mark.parametrize(
    "options",
    [Options(), Options(preview=True), Options(style="ruff")],
    ids=["black", "preview", "ruff"],
)
@pytest.mark.parametrize("name", CHAINS)
def test_long_and_deep_code_is_formatted(name, options):
    result = format_source(CHAINS[name], options)
    assert format_source(result, options) == result


@pytest.mark.parametrize("link", ["a ** -", "lambda: a if b else "])
def test_ruff_style_stops_adding_parentheses_to_a_long_chain(link):
    options = Options(style="ruff")
    result = format_source("x = " + link * 300 + "a", options)
    assert format_source(result, options) == result


@pytest.mark.parametrize(
    "source",
    [
        "(" * 100_000,
        "f'{" * 10_000,
        "x = " + "lambda a=" * 10_000 + "1" + ": 1" * 10_000,
        "".join(" " * depth + "if a:\n" for depth in range(200)),
    ],
    ids=["brackets", "f-strings", "defaults", "blocks"],
)
def test_deeper_code_is_refused(source):
    with pytest.raises(SourceError) as caught:
        format_source(source)
    assert caught.value.code == "limit"
