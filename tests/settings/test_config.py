import os

import pytest
from platforms import posix_only
from support import neaten, reported, write

from neaten.settings.versions import oldest_python

CALL = "call(argument_one, argument_two)\n"  # 32 columns


def test_flags_beat_our_table_which_beats_blacks(repo):
    write("a.py", CALL)
    write("pyproject.toml", "[tool.black]\nline_length = 20\n")
    assert reported() == ["a.py"]
    write(
        "pyproject.toml",
        "[tool.black]\nline-length = 20\n[tool.neaten]\nline-length = 40\n",
    )
    assert reported() == []
    assert reported("-l", "20") == ["a.py"]
    write("other.toml", "[tool.black]\nline-length = 20\n")
    assert reported("--config", "other.toml") == ["a.py"]


def test_each_file_has_its_nearest_table_alone_and_in_company(repo):
    write("pyproject.toml", "[tool.neaten]\n")
    write("narrow/pyproject.toml", "[tool.neaten]\nline-length = 20\n")
    write("narrow/inner/pyproject.toml", "[project]\nname = 'black'\n")
    names = ["a.py", "narrow/b.py", "narrow/inner/c.py"]
    for name in names:
        write(name, CALL)
    assert (
        reported()
        == reported(*names)
        == [found for name in names for found in reported(name)]
        == names[1:]
    )


def test_the_search_stops_at_the_repository():
    write("pyproject.toml", "[tool.black]\nline-length = 20\n")
    write("inner/.git/HEAD", "")
    write("inner/a.py", CALL)
    assert reported("inner/a.py") == []


def test_requires_python_sets_the_target(repo):
    source = "try:\n    pass\nexcept (A, B):\n    pass\n"
    write("pyproject.toml", "[project]\nrequires-python = '>=3.14'\n")
    assert "except A, B:" in neaten("-", stdin=source).out
    assert neaten("-t", "py313", "-", stdin=source).out == source


@pytest.mark.parametrize(
    ("requirement", "minor"),
    [
        (">=3.9", 9),
        (">=3.9.2, <4", 9),
        (">3.9", 10),
        (">3.9.1", 9),
        ("~=3.10", 10),
        ("==3.11.*", 11),
        ("3.12", 12),
        (">=2.7, !=3.3.*, !=3.4.*", 5),
        ("<3", None),
        ("soon", None),
        ("", None),
    ],
)
def test_oldest_python(requirement, minor):
    assert oldest_python(requirement) == minor


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("[tool.neaten]\nline-lenght = 1", "did you mean line-length"),
        ("[tool.neaten]\nquote-style = 'fancy'", "double, single"),
        (
            "[tool.neaten]\nlint = true\nselect = ['bare-excep']",
            "did you mean bare-except",
        ),
        ("[tool.neaten]\nrules = ['evil.py']", "no key rules"),
        ("[tool.black]\nunstable = true", "unstable is not supported"),
        ("[tool.black]\nline-length = true", "whole number"),
        ("[tool.black]\nrequired-version = '24'", "version 24 is required"),
        ("[tool.black\n", "pyproject.toml"),
    ],
)
def test_a_bad_config_is_refused(table, words):
    write("pyproject.toml", table)
    write("a.py")
    result = neaten(".")
    assert result.status == 2
    assert words in result.err


def test_blacks_run_keys_and_unknown_keys():
    write("pyproject.toml", "[tool.black]\ncheck = true\npreview = false\nodd = 1\n")
    write("a.py")
    result = neaten(".")
    assert result.status == 1
    assert "has no key odd" in result.err


def test_our_table_can_undo_blacks_skip_string_normalization():
    key = "skip-string-normalization"
    write("pyproject.toml", f"[tool.black]\n{key} = true\n[tool.neaten]\n{key} = false")
    assert neaten("-", stdin="'a', 1\n").out == '"a", 1\n'


@posix_only
def test_a_given_config_may_be_a_pipe_or_nothing():
    write("pyproject.toml", "[tool.black]\nline-length = 20\n")
    write("a.py", CALL)
    assert reported("--config", os.devnull) == []
    piped = "[tool.black]\nline-length = 25\n"
    result = neaten("--show-settings", "--config", "/dev/stdin", stdin=piped)
    assert "line-length = 25  #" in result.out


def test_blacks_config_can_refuse_only_formatting():
    write("pyproject.toml", "[tool.black]\nunstable = true\nrequired-version = '24'")
    write("a.py", "f(1)\n")
    assert neaten("--select=T100", "--no-format", "a.py").status == 0
    assert neaten("--find", "f($X)").status == 1
