"""ASYNC: blocking and mistakes in async code."""

from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.definitions import last_name
from neaten.lint.questions.flow import is_in_async
from neaten.lint.questions.inference import type_of, value_of
from neaten.lint.registry import rule
from neaten.syntax.view import (
    As,
    Await,
    Call,
    For,
    ForClause,
    Name,
    Node,
    Number,
    With,
    Yield,
)


def _members(module: str, names: str) -> tuple[str, ...]:
    return tuple(f"{module}.{name}" for name in names.split())


CANCEL_SCOPES = (
    _members("anyio", "CancelScope fail_after fail_at move_on_after move_on_at")
    + _members("asyncio", "timeout timeout_at")
    + _members("trio", "CancelScope fail_after fail_at move_on_after move_on_at")
)
TRIO_COROUTINES = _members("trio", """
    aclose_forcefully open_file open_ssl_over_tcp_listeners open_ssl_over_tcp_stream
    open_tcp_listeners open_tcp_stream open_unix_socket run_process serve_listeners
    serve_ssl_over_tcp serve_tcp sleep sleep_forever sleep_until
    """) + _members("trio.lowlevel", """
    cancel_shielded_checkpoint checkpoint checkpoint_if_cancelled open_process
    permanently_detach_coroutine_object reattach_detached_coroutine_object
    temporarily_detach_coroutine_object wait_readable wait_task_rescheduled
    wait_writable
    """)  # fmt: skip
SLEEPS = {"anyio.sleep": "delay", "trio.sleep": "seconds"}  # each with its parameter
SECONDS_A_DAY = 86_400
HTTP_METHODS = "delete get head options patch post put"
REQUESTS = (
    *_members("httpx", HTTP_METHODS),
    *_members("requests", HTTP_METHODS),
    "urllib.request.urlopen",
    "urllib3.request",
)
SPAWNS = _members(
    "os", "spawnl spawnle spawnlp spawnlpe spawnv spawnve spawnvp spawnvpe"
)
STARTS = ("os.popen", "subprocess.Popen")
RUNS = _members("os", "posix_spawn posix_spawnp system") + _members(
    "subprocess", "call check_call check_output getoutput getstatusoutput run"
)
WAITS = _members("os", "wait wait3 wait4 waitid waitpid")
OPENS = ("open($$$)", "io.open($$$)", "io.open_code($$$)", "$PATH.open($$$)")


@rule("cancel-scope-no-checkpoint", "ASYNC100", calls=CANCEL_SCOPES)
def timeout_without_checkpoint(file: File, call: Call) -> None:
    """A task is cancelled only where it waits. With no `await` inside, a timeout never
    takes effect.

    Flagged:
        import asyncio
        async def load(path):
            async with asyncio.timeout(5): return path.read_text()
    Fine:
        import asyncio
        async def load(stream):
            async with asyncio.timeout(5): return await stream.read()
    """
    item = call.parent if isinstance(call.parent, As) else call
    statement = item and item.parent
    if not isinstance(statement, With):
        return
    later = [manager for manager, _ in statement.items if manager.start > call.start]
    # Entering a later manager may wait. Of several scopes, the last is reported.
    if any(
        statement.is_async or type_of(file, each) in CANCEL_SCOPES for each in later
    ):
        return
    if not any(map(_may_wait, statement.body)):
        file.report(statement, "nothing in this block waits, so it cannot be cancelled")


def _may_wait(statement: Node) -> bool:
    """After a `yield`, the caller may."""
    return any(
        isinstance(each, Await | Yield)
        or (isinstance(each, For | ForClause | With) and each.is_async)
        for kind in (Await, Yield, For, ForClause, With)
        for each in statement.find(kind, is_local=True)
    )


@rule("trio-call-not-awaited", "ASYNC105", calls=TRIO_COROUTINES, fix=UNSAFE)
def trio_call_not_awaited(file: File, call: Call) -> None:
    """Such a function of Trio's does nothing until it is awaited.

    Flagged:
        import trio
        async def pause(): trio.sleep(1)
    Fixed:
        import trio
        async def pause(): await trio.sleep(1)
    Fine:
        import trio
        async def pause(nursery): nursery.start_soon(trio.sleep, 1)
    """
    if not isinstance(call.parent, Await):
        fix = (
            rewrite(file, call, "await $CALL", call=call)
            if is_in_async(file, call)
            else None
        )
        file.report(call, "this does nothing without 'await'", fix)


def _seconds(file: File, sleep: Call) -> int | float | None:
    """How long it sleeps, if that is a plain number."""
    delay = sleep.argument(SLEEPS[file.resolve(sleep.function)], 0)
    value = (
        delay.value if isinstance(delay, Number) and len(sleep.children) == 2 else None
    )
    return None if isinstance(value, complex) else value


def _suggest(file: File, sleep: Call, member: str) -> None:
    text = file.resolve(sleep.function).replace("sleep", member) + "()"
    file.report(sleep, f"say what is meant: {text}", rewrite(file, sleep, text))


@rule("async-zero-sleep", "ASYNC115", calls=tuple(SLEEPS), fix=SAFE)
def zero_sleep(file: File, call: Call) -> None:
    """To sleep for no time only lets other tasks run. `checkpoint` says so.

    Flagged:
        import trio.lowlevel
        async def spin(): await trio.sleep(0)
    Fixed:
        import trio.lowlevel
        async def spin(): await trio.lowlevel.checkpoint()
    Fine:
        import asyncio
        async def spin(): await asyncio.sleep(0)
    """
    if _seconds(file, call) == 0:
        _suggest(file, call, "lowlevel.checkpoint")


@rule("long-sleep-not-forever", "ASYNC116", calls=tuple(SLEEPS), fix=UNSAFE)
def long_sleep(file: File, call: Call) -> None:
    """A sleep of over a day usually stands for "until cancelled", and yet it ends.

    Flagged:
        import anyio
        async def serve(): await anyio.sleep(999_999)
    Fixed:
        import anyio
        async def serve(): await anyio.sleep_forever()
    Fine:
        import anyio
        async def daily(): await anyio.sleep(86_400)
    """
    if (_seconds(file, call) or 0) > SECONDS_A_DAY:
        _suggest(file, call, "sleep_forever")


def _check_blocking(file: File, call: Call, what: str) -> None:
    if is_in_async(file, call):
        file.report(call.function, f"this blocks every other task while it {what}")


@rule("blocking-http-call-in-async-function", "ASYNC210", calls=REQUESTS)
def blocking_request(file: File, call: Call) -> None:
    """The event loop stands still until the server answers. Await an async client.

    Flagged:
        import httpx
        async def status(url): return httpx.get(url).status_code
    Fine:
        async def status(client, url): return (await client.get(url)).status_code
    """
    _check_blocking(file, call, "waits for the server")


def _waits_for_exit(file: File, call: Call) -> bool:
    """`os.spawnl` and its like do so by their mode."""
    name = file.resolve(call.function)
    mode = call.argument("mode", 0) if name in SPAWNS else None
    return name not in STARTS and (mode is None or last_name(mode) == "P_WAIT")


@rule("create-subprocess-in-async-function", "ASYNC220", calls=STARTS + SPAWNS)
def blocking_process_start(file: File, call: Call) -> None:
    """The pipes of a process that is started this way block the event loop. Use
    `asyncio.create_subprocess_exec`, or the like of your library.

    Flagged:
        import subprocess
        async def build(): return subprocess.Popen(["make"])
    Fine:
        import asyncio
        async def build(): return await asyncio.create_subprocess_exec("make")
    """
    if not _waits_for_exit(file, call):
        _check_blocking(file, call, "starts a process")


@rule("run-process-in-async-function", "ASYNC221", calls=RUNS + SPAWNS)
def blocking_process_run(file: File, call: Call) -> None:
    """The event loop stands still until the command ends. Await the process, or a
    thread.

    Flagged:
        import subprocess
        async def build(): subprocess.run(["make"])
    Fine:
        import asyncio, subprocess
        async def build(): await asyncio.to_thread(subprocess.run, ["make"])
    """
    if _waits_for_exit(file, call):
        _check_blocking(file, call, "runs a process")


@rule("wait-for-process-in-async-function", "ASYNC222", calls=WAITS)
def blocking_process_wait(file: File, call: Call) -> None:
    """The event loop stands still until the child ends. Wait for it in a thread.

    Flagged:
        import os
        async def reap(child): os.waitpid(child, 0)
    Fine:
        import asyncio, os
        async def reap(child): await asyncio.to_thread(os.waitpid, child, 0)
    """
    _check_blocking(file, call, "waits for a process")


@rule("blocking-open-call-in-async-function", "ASYNC230", match=OPENS)
def blocking_open(file: File, call: Call, path: Node | None = None) -> None:
    """A slow disk holds up the event loop. Use an async file, or a thread.

    Flagged:
        async def load(name):
            with open(name) as stream: return stream.read()
    Fine:
        import anyio
        async def load(name): return await anyio.Path(name).read_text()
    """
    binding = file.binding(path) if isinstance(path, Name) else None
    made = (binding and value_of(file, binding)) or path
    if made is None or (
        isinstance(made, Call) and file.resolve(made.function) == "pathlib.Path"
    ):
        _check_blocking(file, call, "opens a file")


@rule("blocking-sleep-in-async-function", "ASYNC251", calls="time.sleep")
def blocking_sleep(file: File, call: Call) -> None:
    """`time.sleep` puts the whole event loop to sleep. Await your library's `sleep`.

    Flagged:
        import time
        async def retry(): time.sleep(1)
    Fine:
        import asyncio
        async def retry(): await asyncio.sleep(1)
    """
    _check_blocking(file, call, "sleeps")
