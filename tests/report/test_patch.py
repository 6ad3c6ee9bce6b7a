import os
import subprocess

import pytest
from platforms import posix_only
from programs import program
from support import BIN, NEAT, UGLY, git, neaten, read, write

FILES = {
    "crlf.py": b"a = 1\r\nx=[1,]\r\n",
    "mixed.py": b"a = 1\r\nb = 2\nc = 3\n",
    "cr.py": b"a = 1\rx=1\r",
    "bom.py": b"\xef\xbb\xbfx=1\n",
    "latin.py": b"# coding: latin-1\nx='\xe9'\n",
    "unended.py": b"a = 1\nx = 1",
    "blank.py": b"  ",
    "sub/a b.py": b"x=1\n",
    'sub/é"\t\\.py': b"x=1\n\f\ny=2\n",
    **{f"random{seed}.py": program(seed).encode() for seed in range(60)},
}


def test_git_applies_the_patch_from_any_folder(repo):
    for name, content in FILES.items():
        write(name, content)
    patch = neaten("--diff", "..", cwd="sub").stdout
    git("apply", stdin=patch)
    patched = {name: (repo / name).read_bytes() for name in FILES}
    for name, content in FILES.items():
        write(name, content)
    neaten(".")
    assert patched == {name: (repo / name).read_bytes() for name in FILES}


def test_from_a_subfolder_no_other_file_is_patched(repo):
    for name in ("up.py", "sub/up.py", "sub/a b.py"):
        write(name)
    patch = neaten("--diff", "../up.py", "a b.py", cwd="sub").stdout
    git("apply", stdin=patch, cwd="sub")
    assert (read("sub/up.py"), read("sub/a b.py")) == (UGLY, NEAT)


@posix_only
def test_a_changed_line_end_is_shown():
    write("a.py", "x = 1\ny = 2\r\n")
    assert "-y = 2\\r" in on_a_terminal("--diff", "--no-color")


def test_a_hunks_header_carries_its_position():
    write("app.py", "a = 1\n" * 9 + "x = [1,]\n")
    assert neaten("--diff").out == (
        "--- a/app.py\n+++ b/app.py\n@@ -7,4 +7,6 @@ app.py:10:7: trailing-comma\n"
        + " a = 1\n" * 3
        + "-x = [1,]\n+x = [\n+    1,\n+]\n"
    )


@posix_only
def on_a_terminal(*arguments, **variables):
    ours, theirs = os.openpty()
    subprocess.run(
        [BIN / "neaten", *arguments],
        stdout=theirs,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm"} | variables,
    )
    return os.read(ours, 65536).decode()


@posix_only
def test_colour_shows_the_changed_whitespace():
    write("a.py", "x  = 1\n")
    assert "\x1b[31;7m··\x1b[0m" in on_a_terminal("--diff")
    assert "\x1b[31;7m··\x1b[0m" in neaten("--diff", "--color").out
    assert "\x1b" not in on_a_terminal("--diff", NO_COLOR="1")
    assert "\x1b" not in on_a_terminal("--diff", "--no-color")


@pytest.mark.parametrize(
    "flags", [["--diff"], ["--check"], ["--check", "--output-format", "full"]]
)
@posix_only
def test_control_characters_never_reach_the_terminal(flags):
    write("\x1b[2J.py", "x  = '\x1b]0;title\x07\x9b'\n")
    shown = on_a_terminal("--no-color", *flags)
    assert "\\x1b[2J" in shown
    assert not set(shown) & set("\x1b\x07\x9b")


def test_neighbouring_changes_are_grouped_as_in_git():
    write("a.py", "a=1\nb=2\nc=[3,]\nd = 4\ne=5\nf=6")
    assert neaten("--diff").out.splitlines()[3:] == [
        *("-a=1", "-b=2", "-c=[3,]", "+a = 1", "+b = 2", "+c = [", "+    3,", "+]"),
        " d = 4",
        *("-e=5", "-f=6", "\\ No newline at end of file", "+e = 5", "+f = 6"),
    ]
