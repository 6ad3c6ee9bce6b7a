import errno
import os

import pytest
from platforms import posix_only
from support import NEAT, UGLY, neaten, read, write

from neaten.sources.files import replace_file


@pytest.mark.parametrize(
    ("raw", "expected", "column"),
    [
        (b"\xef\xbb\xbfx = 'a'\r\n", b'\xef\xbb\xbfx = "a"\r\n', 5),
        (
            b"# coding: latin-1\n\xe9 = '\xe8'\n",
            b'# coding: latin-1\n\xe9 = "\xe8"\n',
            5,
        ),
        (
            b"# caf\xe9\r# coding: cp1252\rx = '\x80'\r",
            b'# caf\xe9\r# coding: cp1252\rx = "\x80"\r',
            5,
        ),
        (
            b"# coding: shift_jis\n\x95\x5c = '\x95\x5c'\n",
            b'# coding: shift_jis\n\x95\x5c = "\x95\x5c"\n',
            5,
        ),
        (
            "😀 = 1".replace("😀", "𝐱, y").encode() + b",'a'\n",
            '𝐱, y = 1, "a"\n'.encode(),
            10,
        ),
    ],
)
def test_encodings_and_line_ends_are_kept(raw, expected, column):
    path = write("a.py", raw)
    assert f":{column}: " in neaten("a.py").out.splitlines()[0]
    assert path.read_bytes() == expected


@pytest.mark.parametrize(
    ("raw", "start"),
    [
        (b"x = 1\ny = '\xe9'\n", "a.py:2:6: encoding byte 0xe9"),
        (b"# coding: klingon\n", "a.py:1:1: encoding unknown encoding"),
        (b"# coding: hex\n", "a.py:1:1: encoding"),
        ("x = 1\n".encode("utf-16"), "a.py:1:1: encoding this is UTF-16"),
    ],
)
def test_what_is_not_text_is_refused(raw, start):
    path = write("a.py", raw)
    result = neaten("a.py")
    assert (result.status, path.read_bytes()) == (123, raw)
    assert result.out.startswith(start)


@posix_only
def test_mode_owner_and_link_are_kept():
    path = write("real.py")
    path.chmod(0o751)
    owner = (12, 34) if os.geteuid() == 0 else (os.getuid(), os.getgid())
    os.chown(path, *owner)
    os.symlink("real.py", "link.py")
    neaten("link.py")
    status = path.stat()
    assert (read(path), status.st_mode & 0o777, status.st_uid, status.st_gid) == (
        NEAT,
        0o751,
        *owner,
    )
    assert os.path.islink("link.py")


def test_a_clean_file_is_never_touched():
    before = write("a.py", NEAT).stat()
    neaten("a.py")
    assert os.stat("a.py").st_ctime_ns == before.st_ctime_ns


def test_a_read_only_file_is_reported():
    write("a.py").chmod(0o444)
    result = neaten("a.py")
    assert (result.status, result.out, read("a.py")) == (
        123,
        "a.py:1:1: io the file is read-only\n",
        UGLY,
    )


@posix_only
def test_a_failed_write_leaves_the_old_file_and_nothing_else():
    import resource

    write("a.py", UGLY * 200)
    result = neaten(
        "a.py", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))
    )
    assert (result.status, read("a.py"), os.listdir()) == (123, UGLY * 200, ["a.py"])


@pytest.mark.parametrize("call", ["replace", "chmod"])
def test_a_file_that_cannot_be_replaced_is_overwritten(monkeypatch, call):
    path = write("a.py").absolute()
    inode = path.stat().st_ino

    def refuse(*_):
        raise PermissionError(errno.EPERM, "it is a colleague's")

    monkeypatch.setattr(os, call, refuse)
    replace_file(str(path), UGLY.encode(), NEAT.encode())
    assert (read(path), path.stat().st_ino, os.listdir()) == (NEAT, inode, ["a.py"])
    with pytest.raises(OSError, match="changed"):
        replace_file(str(path), UGLY.encode(), b"")


def test_a_file_that_changed_meanwhile_is_left_alone():
    write("a.py", "newer = 1\n")
    with pytest.raises(OSError, match="changed"):
        replace_file(os.path.abspath("a.py"), UGLY.encode(), NEAT.encode())
    assert (read("a.py"), os.listdir()) == ("newer = 1\n", ["a.py"])


@posix_only
def test_a_pipe_or_a_dangling_link_is_reported():
    os.mkfifo("pipe.py")
    os.symlink("nowhere", "link.py")
    assert neaten("pipe.py", "link.py").out.count(": io ") == 2
