import libcst
import pytest
from programs import program
from support import apply_fixes, comments, meaning

from neaten import Options, check_source, format_source
from neaten.codes import STYLE

OPTIONS = [
    Options(),
    Options(line_length=30),
    Options(line_length=1),
    Options(line_length=40, magic_trailing_comma=False),
    Options(quote_style="single"),
    Options(quote_style="preserve", pyi=True),
    Options(line_length=40, indent_style="tab"),
    Options(line_length=40, indent_width=2),
    Options(line_ending="crlf"),
    Options(line_length=40, one_per_line=True),
    Options(preview=True),
    Options(preview=True, line_length=30, pyi=True),
    Options(preview=True, line_length=1),
    Options(preview=True, line_length=40, magic_trailing_comma=False),
    Options(preview=True, line_length=40, one_per_line=True),
    Options(style="ruff"),
    Options(style="ruff", line_length=30, pyi=True, target_version=8),
    Options(style="ruff", line_length=1),
    Options(style="ruff", line_length=40, magic_trailing_comma=False),
    Options(style="ruff", line_length=40, one_per_line=True, indent_style="tab"),
]
each_option = pytest.mark.parametrize("options", OPTIONS, ids=range(len(OPTIONS)))


@each_option
@pytest.mark.parametrize("with_directives", [False, True])
def test_same_meaning_same_comments_and_stable(options, with_directives):
    for seed in range(60):
        source = program(seed, with_directives)
        result = format_source(source, options)
        assert meaning(result) == meaning(source), seed
        assert comments(result) == comments(source), seed
        assert format_source(result, options) == result, seed
        if seed < 10:
            libcst.parse_module(result)


@each_option
def test_all_the_fixes_give_the_formatted_text(options):
    for seed in range(100, 140):
        source = program(seed).replace("\n", "\r\n" if seed % 5 == 0 else "\n")
        findings = check_source(source, options)
        edits = [edit for finding in findings for edit in finding.fix]
        assert apply_fixes(source, edits) == format_source(source, options), seed
        assert {finding.code for finding in findings} <= STYLE.keys()
