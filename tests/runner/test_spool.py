import tempfile
import tracemalloc
from contextlib import redirect_stdout

import pytest
from support import neaten, write

from neaten import report
from neaten.commands import main
from neaten.report import FORMATS, sarif
from neaten.runner import spool, workers


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(report, "BATCH", 20)
    monkeypatch.setattr(sarif, "MOST_RESULTS", 50)
    monkeypatch.setattr(workers, "WORTH_A_WORKER", 100)


def add_files(folder, count):
    for number in range(count):
        write(f"{folder}/f{number:02}.py", "a = 'a'\n" * (100 + number % 3))


def peak_bytes(*arguments):
    with open("report", "w") as file, redirect_stdout(file):
        tracemalloc.start()
        try:
            assert main(["--check", *arguments]) == 1
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()


@pytest.mark.parametrize("name, count", [("json", "1"), ("sarif", "1"), ("junit", "2")])
def test_memory_does_not_grow_with_the_findings(name, count, monkeypatch):
    monkeypatch.setattr(spool, "MOST_IN_MEMORY", 0)
    add_files("few", 3)
    add_files("many", 23)
    flags = ["--output-format", name, "-W", count]
    _, few, many = (peak_bytes(*flags, path) for path in ("few", "few", "many"))
    assert (many - few) / 2000 < 60  # bytes for each finding; an entry has over 200


@pytest.mark.parametrize("name", FORMATS)
def test_a_report_is_the_same_from_disk(name, monkeypatch):
    add_files("src", 4)
    write("src/f01_bad.py", "(\n")
    flags = ["--check", "--output-format", name, "src"]
    expected = neaten(*flags, "-W", "1").out
    assert expected.index("f00.py") < expected.index("f01_bad.py")
    monkeypatch.setattr(spool, "MOST_IN_MEMORY", 3000)
    assert neaten(*flags, "-W", "2").out == expected


def test_nothing_is_lost_without_a_temporary_folder(monkeypatch):
    add_files("src", 1)
    monkeypatch.setattr(spool, "MOST_IN_MEMORY", 0)
    monkeypatch.setattr(tempfile, "tempdir", "missing")
    assert len(neaten("--check", "src").out.splitlines()) == 100
