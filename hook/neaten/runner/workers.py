"""Spreading tasks over processes. `multiprocessing` loads slower than most runs."""

import gc
import marshal
import os
import sys
from collections.abc import Callable
from functools import partial
from typing import IO

from neaten.runner.jobs import CLEAN, Outcome, Plan, Task
from neaten.runner.processing import Processor
from neaten.runner.spool import Spool
from neaten.text.errors import SourceError

WORTH_A_WORKER = 200_000  # bytes of source
PIPE_SIZE = 1 << 16
CAN_FORK = sys.platform == "linux"


def usable_cpus() -> int:
    """What the affinity mask and a container's quota allow."""
    if sys.platform != "linux":
        return os.cpu_count() or 1
    cpus = len(os.sched_getaffinity(0))
    try:
        with open("/sys/fs/cgroup/cpu.max") as file:
            quota, period = file.read().split()
        return min(cpus, -(-int(quota) // int(period)))
    except (OSError, ValueError):
        return cpus


def run_tasks(
    plan: Plan,
    tasks: list[Task],
    workers: int | None,
    advance: Callable[[int], None],
    spool: Spool | None = None,
) -> list[Outcome]:
    """A spool takes the entries of the plan's one format, in place of the outcomes."""
    processor = Processor(plan)
    # Users' rules take some forty times as long as we do.
    load = sum(task.size for task in tasks) * (40 if plan.rule_paths else 1)
    count = min(len(tasks), load // WORTH_A_WORKER)
    count = min(count, workers or usable_cpus()) if count > 1 else 1
    if count < 2:
        outcomes = []
        for task in tasks:
            sink = partial(spool.add, task) if spool else None
            outcomes.append(processor.process(task, sink))
            advance(1)
        return outcomes
    done: dict[int, Outcome] = {}
    batches = _batches(tasks, count)
    while batches:
        lost = _run_batches(plan, tasks, batches, count, done, advance, spool)
        for batch in lost:
            if len(batch) == 1:
                error = SourceError("io", "the process working on this file died", 1, 1)
                done[batch[0]] = processor.failure(tasks[batch[0]], error)
        # Each file of a lost batch is tried alone, to learn which one was at fault.
        batches += [[index] for batch in lost if len(batch) > 1 for index in batch]
    return [done[index] for index in range(len(tasks))]


def _batches(tasks: list[Task], workers: int) -> list[list[int]]:
    """The largest files first, in batches that shrink, so that all end together."""
    left = sum(task.size for task in tasks)
    batches: list[list[int]] = []
    room = 0
    for index in sorted(range(len(tasks)), key=lambda index: -tasks[index].size):
        if room <= 0:
            batches.append([])
            room = min(max(left // (workers * 4), 30_000), 1_500_000)
        batches[-1].append(index)
        room -= tasks[index].size + 1000
        left -= tasks[index].size
    return batches[::-1]


def _run_batches(
    plan: Plan,
    tasks: list[Task],
    batches: list[list[int]],
    count: int,
    done: dict[int, Outcome],
    advance: Callable[[int], None],
    spool: Spool | None,
) -> list[list[int]]:
    """Takes from the end of `batches`, and returns those that a worker died on."""
    from threading import Thread

    lost = []

    def feed(worker: Worker) -> None:
        while batches:
            try:
                batch = batches.pop()
                marshal.dump(batch, worker.requests)
                worker.requests.flush()
                for index in batch:
                    done[index] = worker.receive(tasks[index], spool)
            except IndexError:
                return
            except (EOFError, OSError, ValueError):
                lost.append(batch)
                return
            advance(len(batch))

    gc.freeze()  # or a fork's first collection would copy all that it inherits
    workers: list[Worker] = []
    for _ in range(count):
        workers.append(Worker(plan, tasks, spool is not None, workers))
    threads = [Thread(target=feed, args=[worker]) for worker in workers]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    for worker in workers:
        worker.stop()
    return lost


class Worker:
    """A process that serves batches until its requests end, as they do if we die."""

    def __init__(
        self, plan: Plan, tasks: list[Task], spools: bool, others: list["Worker"]
    ) -> None:
        self.requests: IO[bytes]
        self.answers: IO[bytes]
        self.wait: Callable[[], object]
        if CAN_FORK:
            self._fork(plan, tasks, spools, others)
        else:
            self._spawn(plan, tasks, spools)

    def _fork(
        self, plan: Plan, tasks: list[Task], spools: bool, others: list["Worker"]
    ) -> None:
        requests, answers = os.pipe(), os.pipe()
        pid = os.fork()
        if pid == 0:
            try:
                # While we hold another worker's pipe open, its requests cannot end.
                inherited = [other.requests.fileno() for other in others]
                for descriptor in (requests[1], answers[0], *inherited):
                    os.close(descriptor)
                pipes = open(requests[0], "rb"), open(answers[1], "wb", PIPE_SIZE)
                serve(plan, tasks, spools, *pipes)
            finally:
                os._exit(0)
        os.close(requests[0])
        os.close(answers[1])
        self.requests, self.answers = open(requests[1], "wb"), open(answers[0], "rb")
        self.wait = lambda: os.waitpid(pid, 0)

    def _spawn(self, plan: Plan, tasks: list[Task], spools: bool) -> None:
        import pickle
        from subprocess import PIPE, Popen

        process = Popen([sys.executable, "-P", "-m", __name__], stdin=PIPE, stdout=PIPE)
        assert process.stdin and process.stdout
        self.requests, self.answers = process.stdin, process.stdout
        self.wait = process.wait
        marshal.dump(pickle.dumps((plan, tasks, spools)), self.requests)

    def receive(self, task: Task, spool: Spool | None) -> Outcome:
        """Batches of entries come first, as bytes. Then None, or a wrapped outcome."""
        if spool:
            spool.begin(task)
        while isinstance(answer := marshal.load(self.answers), bytes):
            assert spool
            spool.add(task, answer)
        return CLEAN if answer is None else Outcome(*marshal.loads(answer[0]))

    def stop(self) -> None:
        try:
            self.requests.close()
        except OSError:
            pass  # it has died
        self.answers.close()
        self.wait()


def serve(
    plan: Plan, tasks: list[Task], spools: bool, requests: IO[bytes], answers: IO[bytes]
) -> None:
    processor = Processor(plan)
    # On Windows a dead parent keeps its number, so asking is no use.
    parent = os.getppid() if os.name == "posix" else None

    def send(answer: bytes | list[bytes] | None) -> None:
        marshal.dump(answer, answers)

    try:
        while True:
            for index in marshal.load(requests):
                if parent is not None and os.getppid() != parent:
                    return
                outcome = processor.process(tasks[index], send if spools else None)
                # As one value: `marshal.load` reads a nested one in many small reads.
                send(None if outcome is CLEAN else [marshal.dumps(tuple(outcome))])
            answers.flush()
    except (EOFError, OSError):
        return


if __name__ == "__main__":
    import pickle

    answers, sys.stdout = sys.stdout.buffer, sys.stderr  # a user's rule may print
    plan, tasks, spools = pickle.loads(marshal.load(sys.stdin.buffer))
    serve(plan, tasks, spools, sys.stdin.buffer, answers)
