"""Where the executable bit is read from."""

import os
import time

from platforms import posix_only
from support import git, neaten, reported, write

SCRIPT = "#!/usr/bin/env python3\n"
pytestmark = posix_only


def test_the_cache_notices_a_new_mode(repo):
    write("tool.py", "# long enough to be cached\n" * 5000)
    time.sleep(0.05)  # a file is cached once its time cannot recur
    assert reported("--select", "EXE") == []
    os.chmod("tool.py", 0o755)
    assert reported("--select", "EXE") == ["tool.py"]


def test_the_staged_mode_counts_in_a_commit(repo):
    write("staged.py", SCRIPT)
    write("unstaged.py", SCRIPT)
    git("add", ".")
    git("update-index", "--chmod=+x", "staged.py")
    os.chmod("unstaged.py", 0o755)
    assert reported("--select", "EXE") == ["staged.py"]
    result = neaten("--staged", "--check", "--select", "EXE")
    assert [line.partition(":")[0] for line in result.out.splitlines()] == [
        "unstaged.py"
    ]


def test_stdin_has_no_mode_and_keeps_its_noqa(repo):
    write("tool.py", SCRIPT)
    flags = "--check", "--select", "EXE,RUF100", "--stdin-filename", "tool.py", "-"
    for text in (SCRIPT, SCRIPT + "# ruff: noqa: EXE001\n"):
        assert neaten(*flags, stdin=text.encode()).out == ""
