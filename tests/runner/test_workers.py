import os
import signal
import subprocess
import time

import pytest
from platforms import posix_only
from support import BIN, NEAT, UGLY, neaten, read, write

from neaten.runner import workers
from neaten.runner.jobs import Plan, Task
from neaten.settings.model import Settings

PADDING = "# padding, to make the work worth some workers\n" * 500
DYING_RULE = """
import os
from neaten.rules import Rule

class Dies(Rule):
    code = "dies"

    def visit_Name(self, node):
        if node.value == "fatal":
            os._exit(0)
"""


def many_files(count=30):
    return [write(f"f{number:03}.py", PADDING + UGLY) for number in range(count)]


def test_the_order_is_the_same_on_any_number_of_workers():
    many_files()
    assert neaten("--check", "-W", "3").out == neaten("--check", "-W", "1").out != ""


def test_workers_can_be_spawned_where_there_is_no_fork(monkeypatch):
    monkeypatch.setattr(workers, "CAN_FORK", False)
    tasks = [
        Task(str(path.resolve()), path.name, Settings(), len(PADDING))
        for path in many_files()
    ]
    outcomes = workers.run_tasks(Plan(), tasks, 2, lambda count: None)
    assert [outcome.counts for outcome in outcomes] == [{"spacing": 4}] * 30


def test_a_dead_worker_is_reported_with_its_file():
    for number in range(20):
        write(f"src/f{number}.py", "x = 1\n" * 100)
    write("src/f7.py", "fatal = 1\n")
    result = neaten(
        "--check", "-W", "2", "--rules", write("rule.py", DYING_RULE), "src"
    )
    assert (result.status, result.out) == (
        123,
        "src/f7.py:1:1: io the process working on this file died\n",
    )


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_signal_leaves_each_file_old_or_new(name):
    paths = many_files(300)
    process = subprocess.Popen(
        [BIN / "neaten", "-q", "-W2", "."], stderr=subprocess.PIPE
    )
    while process.poll() is None and read(paths[5]).endswith(UGLY):
        time.sleep(0.001)
    process.send_signal(getattr(signal, name))
    assert process.stderr.read() == b""  # which waits for the workers too
    process.wait()
    assert {read(path) for path in paths} <= {PADDING + UGLY, PADDING + NEAT}
    assert len(os.listdir()) == len(paths)
