import os
import time
from pathlib import Path

import pytest
from support import neaten, reported, write

BIG = "value = call(argument)\n" * 5000


@pytest.fixture
def cache():
    write("a.py", BIG)
    time.sleep(0.05)  # a file that has only just changed is not remembered
    assert reported() == []
    [path] = Path(os.environ["NEATEN_CACHE_DIR"]).iterdir()
    assert b"a.py" in path.read_bytes()
    return path


def test_an_edit_of_the_same_size_and_time_is_seen(cache):
    status = os.stat("a.py")
    write("a.py", BIG.replace(" = ", "  =", 1))
    os.utime("a.py", ns=(status.st_atime_ns, status.st_mtime_ns))
    time.sleep(0.05)
    assert reported() == reported() == ["a.py"]


def test_other_options_are_another_key(cache):
    assert reported("-l", "20") == ["a.py"]


def test_a_damaged_or_unwritable_cache_does_no_harm(cache):
    cache.write_bytes(cache.read_bytes()[:-9] + b"\xff\0\0")
    assert neaten("--check").status == 0
    assert neaten("--check", "--cache-dir", "a.py/below").status == 0
    assert os.listdir() == ["a.py"]


def test_no_cache(cache):
    cache.unlink()
    neaten("--check", "--no-cache")
    assert not cache.exists()
