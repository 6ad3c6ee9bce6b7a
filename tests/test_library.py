import io
import json
import pickle
import sys
import tokenize
from concurrent.futures import ThreadPoolExecutor

import pytest
from programs import program
from support import call, write
from support import neaten as command

import neaten


def test_the_first_token_comes_before_the_rest_is_scanned():
    tokens = neaten.scan("first = $ (")
    assert next(tokens) == ("name", "first", 1, 1, 1, 6)
    assert next(tokens).text == "="
    with pytest.raises(neaten.SourceError):
        next(tokens)


def test_tokens_agree_with_tokenize():
    for seed in range(50):
        source = program(seed).replace("f'{a}'", "a")
        theirs = [
            (token.string, token.start[0], token.start[1] + 1)
            for token in tokenize.generate_tokens(io.StringIO(source).readline)
            if token.type != tokenize.NL
        ]
        assert [
            (token.text, token.line, token.column) for token in neaten.scan(source)
        ] == theirs


def test_the_tree_has_ranges_and_hints():
    [statement] = neaten.parse("é = f([1, 2,], (3,))\n").children
    call = statement.children[1]
    assert call[:7] == ("call", None, 1, 5, 1, 21, False)
    assert [child.trailing_comma for child in call.children] == [None, True, False]


def test_threads_do_not_share_buffers():
    sources = [program(seed) for seed in range(40)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(neaten.format_source, sources)) == list(
            map(neaten.format_source, sources)
        )


@pytest.mark.parametrize(
    "call", [neaten.format_source, neaten.check_source, neaten.parse]
)
def test_one_error_type_with_a_position(call):
    for source, code in (("\nx = (", "syntax-error"), ("\nx = \ud800", "encoding")):
        with pytest.raises(neaten.SourceError) as caught:
            call(source)
        error = pickle.loads(pickle.dumps(caught.value))
        assert (error.code, error.line, error.column) == (code, 2, 5)


def test_dump_tokens():
    write("a.py", "x  # c\n")
    assert command("--dump", "tokens", "a.py").out.splitlines() == [
        "a.py:1:1: 1:2 name 'x'",
        "a.py:1:4: 1:7 comment '# c'",
        "a.py:1:7: 1:8 newline '\\n'",
        "a.py:2:1: 2:1 end ''",
    ]


def test_dump_tree():
    write("a.py", "[a,]\n")
    assert command("--dump", "tree", "a.py").out.splitlines() == [
        "module 1:1-2:1",
        "  expression 1:1-1:5",
        "    list 1:1-1:5 trailing-comma",
        "      name 'a' 1:2-1:3",
    ]
    tree = json.loads(command("--dump", "tree", "--output-format", "json", "a.py").out)
    assert tree["children"][0]["children"][0]["trailing_comma"] is True


def test_the_hosts_recursion_limit_stays():
    program = (
        "import sys, neaten\n"
        "limit = sys.getrecursionlimit()\n"
        "neaten.fix_source('x = ' + '[' * 200 + ']' * 200)\n"
        "assert sys.getrecursionlimit() == limit"
    )
    assert call(sys.executable, "-c", program).status == 0


def test_lint_and_fix():
    source = "import os, sys\ndef f():\n    x = sys.argv\n"
    assert [each.alias for each in neaten.lint_source(source)] == ["F401", "F841"]
    assert neaten.lint_source(source, select=["F8"], disable=["unused-variable"]) == []
    assert neaten.fix_source(source, format=False) == source.replace("os, ", "")
    assert neaten.fix_source(source, unsafe=True) == "def f():\n    pass\n"
    with pytest.raises(ValueError, match="no rule X1"):
        neaten.lint_source(source, select=["X1"])
