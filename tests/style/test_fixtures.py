import pytest
from cases import FIXTURES, each_case, load_case, options_for
from support import apply_fixes, comments, meaning

from neaten import Options, check_source, format_source
from neaten.codes import STYLE
from neaten.style.gates import BLACK, BLACK_PREVIEW

PREVIEW_GATES = [
    gate
    for gate in dir(BLACK_PREVIEW)
    if getattr(BLACK_PREVIEW, gate) is True and getattr(BLACK, gate) is False
]


def assert_faithful(source, result, options):
    assert format_source(result, options) == result
    kept = {
        "template_source": options.style != "ruff",
        "docstrings": not options.docstring_code_format,
    }
    try:
        expected = meaning(source, **kept), comments(source)
        found = meaning(result, **kept), comments(result)
    except SyntaxError:  # newer than the host
        import libcst

        libcst.parse_module(result)
    else:
        assert found == expected


@each_case
def test_output(path):
    flags, source, expected = load_case(path)
    options = options_for(flags)
    assert format_source(source, options) == expected
    assert_faithful(source, expected, options)


@each_case
def test_the_findings_fixes_give_the_output(path):
    flags, source, expected = load_case(path)
    findings = check_source(source, options_for(flags))
    edits = [edit for finding in findings for edit in finding.fix]
    assert apply_fixes(source, edits) == expected
    assert {finding.code for finding in findings} <= STYLE.keys()


@pytest.mark.parametrize("gate", PREVIEW_GATES)
def test_each_preview_gate_has_a_fixture_that_the_stable_style_fails(gate):
    path = FIXTURES / "preview" / f"{gate.replace('_', '-')}.case"
    flags, source, expected = load_case(path)
    assert format_source(source, options_for(flags)._replace(preview=False)) != expected


@each_case
def test_at_line_length_one(path):
    flags, source, _ = load_case(path)
    options = options_for(flags)._replace(line_length=1, line_ranges=())
    assert_faithful(source, format_source(source, options), options)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("", ""),
        ("  ", ""),
        ("\n\n", "\n"),
        ("x = 1", "x = 1\n"),
        ("x = 1  ", "x = 1\n"),
        ("x = 1\n  ", "x = 1\n"),
        ("#c", "# c\n"),
        ("x = (1)", "x = 1\n"),
        ("\f\nx = 1\n\f\n\n\ny = 2\n", "\f\nx = 1\n\n\f\ny = 2\n"),
        ("x=1\r\ny=2\n", "x = 1\r\ny = 2\r\n"),
        ("x=[\r 1 ]\r#c\r", "x = [1]\r# c\r"),
        ("\ufeffx=1\n", "\ufeffx = 1\n"),
        (
            "x\n# fmt: on\n\n# fmt: off\n#c\n# fmt: on\ny\n",
            "x\n\n\n# fmt: off\n#c\n# fmt: on\ny\n",
        ),
        ("\n\n\n# coding: latin-1\n", "\n\n# coding: latin-1\n"),
    ],
)
def test_ends_of_files_and_lines(source, expected):
    assert format_source(source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("result_of_the_call = *values\n", None),
        ("await (1).real\n", None),
        ("if a: (  # fmt: skip\n); b\n", None),
        (
            "[lambda\n# c\nb: 1, two\n# d\n,]\n",
            "[\n    lambda\n    # c\n    b: 1,\n    two\n    # d\n    ,\n]\n",
        ),
    ],
)
def test_code_that_a_careless_split_would_break(source, expected):
    assert format_source(source, Options(line_length=20)) == (expected or source)
