import os
import re
import subprocess

import pytest
from platforms import posix_only
from support import BIN, NEAT, UGLY, call, neaten, read, write

from neaten.codes import STYLE


def test_formats_in_place_and_says_where():
    write("a.py", "x = 'a'\n")
    write("pkg/b.pyi", "class A: ...\n\n\nclass B: ...\n")
    result = neaten(".")
    assert result.status == 0
    assert result.out.splitlines()[0] == "a.py:1:5: quotes prefer double quotes"
    assert (read("a.py"), read("pkg/b.pyi")) == (
        'x = "a"\n',
        "class A: ...\nclass B: ...\n",
    )


def test_check_and_diff_write_nothing():
    write("a.py")
    assert [
        neaten(*flags).status
        for flags in (["--check"], ["--diff"], ["--check", "--diff"])
    ] == [1, 0, 1]
    assert read("a.py") == UGLY


def test_the_fixing_command_drops_shortened_flags():
    write("a.py")
    result = neaten("--check", "--dif", "--output", "full", "-l", "70")
    assert result.err.splitlines()[-1] == "To fix: neaten -l 70 ."


def test_the_summary_counts_codes_and_names_the_fix():
    write("a.py")
    assert neaten("--check", "-l", "70").err.splitlines() == [
        "4 spacing",
        "1 file would be reformatted.",
        "To fix: neaten -l 70 .",
    ]


def test_writing_needs_a_path():
    write("a.py")
    assert neaten().status == 2
    assert read("a.py") == UGLY


def test_a_bad_file_stays_and_the_others_are_fixed():
    write("a.py", "x = (\n")
    write("b.py")
    result = neaten("-q", ".")
    assert (result.status, result.out, result.err) == (
        123,
        "a.py:1:5: syntax-error '(' was never closed\n",
        "",
    )
    assert (read("a.py"), read("b.py")) == ("x = (\n", NEAT)


@pytest.mark.parametrize(
    ("flags", "source", "status", "printed"),
    [
        ([], UGLY, 0, NEAT),
        ([], NEAT, 0, NEAT),
        ([], "x = (", 123, "x = ("),
        (["--stdin-filename", "a.py", "--exclude", "a"], UGLY, 0, UGLY),
        (["--required-version", "1"], UGLY, 2, UGLY),
        (["--unstable"], UGLY, 2, UGLY),
        (["-x"], "%run\n" + UGLY, 0, "%run\n" + NEAT),
        (["--line-ranges", "2-2"], UGLY * 2, 0, UGLY + NEAT),
        (["--fast", "--safe", "--required-version=26", "-W2", "-tpy38"], UGLY, 0, NEAT),
    ],
)
def test_stdin_is_never_lost(flags, source, status, printed):
    result = neaten(*flags, "-", stdin=source)
    assert (result.status, result.out) == (status, printed)


def test_code():
    assert neaten("-c", "x=1").out == "x = 1\n"


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--unstable"], "unstable is not supported"),
        (["--chekc"], "did you mean --check"),
        (["-l", "wide"], "whole number"),
        (["-t", "py27"], "py33"),
        (["--exclude", "("], "regular expression"),
        (["--line-ranges", "3-1"], "START-END"),
        (["missing.py"], "no such file"),
        (["--explain", "quote"], "did you mean quotes"),
        (["--explain", "E203"], "whitespace is the formatter's job"),
        (["--explain", "AIR001"], "one of Ruff's rules that neaten lacks"),
        (["--ignore", "E501"], "there is no --ignore: use --disable"),
        (["--ignore=E501"], "there is no --ignore: use --disable"),
        (["--show-fixes"], "fixes are always listed"),
        (["--staged"], "git repository"),
    ],
)
def test_wrong_usage(flags, words):
    result = neaten(*flags, ".")
    assert result.status == 2
    assert words in result.err


def test_version_help_and_explain():
    build = os.environ.get("NEATEN_BUILD")
    assert (
        neaten("--version")
        .out.strip()
        .endswith(f"({build})" if build else ("(compiled)", "(interpreted)"))
    )
    assert "--changed-lines" in neaten("--help").out
    assert STYLE["quotes"] in neaten("--explain", "quotes").out


def test_a_closed_pipe_ends_quietly():
    write("a.py", UGLY * 3000)
    process = subprocess.Popen(
        [BIN / "neaten", "--check"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    process.stdout.readline()
    process.stdout.close()
    assert b"Error" not in process.stderr.read()
    assert process.wait() == 1


@posix_only
def test_settings_may_be_piped_to_a_reader_that_has_gone():
    reader, writer = os.pipe()
    os.close(reader)
    command = [BIN / "neaten", "--show-settings"]
    unbuffered = os.environ | {"PYTHONUNBUFFERED": "1"}
    done = subprocess.run(
        command, stdout=writer, stderr=subprocess.PIPE, env=unbuffered
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@posix_only
def test_closed_streams():
    write("a.py")
    assert neaten("--diff", "a.py", preexec_fn=lambda: os.close(1)).status == 0
    assert neaten("-", preexec_fn=lambda: os.close(0)).status == 0


def test_any_locale():
    write("é.py", "é = 'é'\n")
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert neaten(".", env=ascii_only).status == 0
    assert read("é.py") == 'é = "é"\n'


def test_editors_can_read_the_version():
    line = neaten("--version").out.strip()
    assert [word for word in line.split() if re.match(r"\d+\.\d+", word)] == ["26.12.0"]
    assert re.search(r"black, 26\.12\.0 \(compiled: (yes|no)\)", line)
    assert line.endswith(("(compiled)", "(interpreted)"))


@pytest.mark.parametrize("unbuffered", ["", "1"])
@posix_only
def test_a_short_write_is_an_error(unbuffered):
    script = f"ulimit -f 1; '{BIN / 'neaten'}' -q - > out.py"
    result = call(
        "sh", "-c", script, stdin=UGLY * 300, env={"PYTHONUNBUFFERED": unbuffered}
    )
    assert result.status == 123


def test_a_pipe_gets_utf8():
    write("é.py")
    assert neaten("--check", env={"PYTHONIOENCODING": "cp1252"}).out.startswith("é.py")
