import os
import time
from pathlib import Path

import pytest
from support import neaten, reported, write

from neaten.project import cache as cache_module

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


def test_without_a_change_time_the_content_counts(monkeypatch):
    monkeypatch.setattr(cache_module, "HAS_CHANGE_TIME", False)
    stamps = []
    for text in ("a = 1\n", "a = 1\n", "a  =1\n"):
        os.utime(write("a.py", text), (1, 1))
        stamps.append(cache_module.Cache(".", "").stamp("a.py", os.stat("a.py"), ""))
    assert stamps[0] and stamps[0] == stamps[1] != stamps[2]


def test_the_key_is_the_same_in_every_process(cache):
    assert reported("--select=E7", env={"PYTHONHASHSEED": "1"}) == []
    written = cache.read_bytes()
    assert reported("--select=E7", env={"PYTHONHASHSEED": "2"}) == []
    assert cache.read_bytes() == written


def test_a_cached_run_still_names_the_rules_that_we_lack(cache):
    for code in ("AIR001", "AIR001", "AIR002"):
        assert f"lacks them: {code}\n" in neaten("--check", "--select", code).err
    assert neaten("--check", "--select", "no-such-rule").status == 2
