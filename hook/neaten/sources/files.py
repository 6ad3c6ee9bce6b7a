"""Reading a file, and replacing it all or not at all."""

import errno
import os
import signal
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from neaten.syntax.limits import MAX_SIZE, TOO_LARGE
from neaten.text.errors import SourceError

BINARY = getattr(os, "O_BINARY", 0)
# Without O_NONBLOCK, opening a named pipe would wait for ever.
READING = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | BINARY
CREATING = os.O_WRONLY | os.O_CREAT | os.O_EXCL | BINARY


def read_file(path: str) -> bytes:
    descriptor = os.open(path, READING)
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            raise OSError(errno.EINVAL, "this is not a regular file")
        if status.st_size > MAX_SIZE:
            raise SourceError("limit", TOO_LARGE, 1, 1)
        content = os.read(descriptor, status.st_size + 1)
        while len(content) != status.st_size and (more := os.read(descriptor, 1 << 20)):
            content += more
        return content
    finally:
        os.close(descriptor)


def replace_file(path: str, old: bytes, new: bytes) -> None:
    """Put `new` in place of `old`, keeping the mode and owner. Raises OSError."""
    status = os.lstat(path)
    if stat.S_ISLNK(status.st_mode):
        path = os.path.realpath(path)
        status = os.stat(path)
    if not status.st_mode & 0o222 or not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "the file is read-only")
    folder = os.path.dirname(path)
    temporary = os.path.join(folder, f".neaten-{os.urandom(6).hex()}.tmp")
    with _signals_held():
        descriptor = os.open(temporary, CREATING, 0o600)
        try:
            _write_and_close(descriptor, new)
            _copy_metadata(path, status, temporary)
            if read_file(path) != old:
                reason = "the file changed while it was being formatted"
                raise OSError(errno.ESTALE, reason)
            os.replace(temporary, path)
        except BaseException:
            os.unlink(temporary)
            raise


def _write_and_close(descriptor: int, content: bytes) -> None:
    try:
        while content:
            content = content[os.write(descriptor, content) :]
    finally:
        os.close(descriptor)


def _copy_metadata(path: str, status: os.stat_result, copy: str) -> None:
    own = os.stat(copy)
    has_same_owner = own.st_uid == status.st_uid and own.st_gid == status.st_gid
    if sys.platform != "win32" and not has_same_owner:
        try:
            os.chown(copy, status.st_uid, status.st_gid)
        except PermissionError:
            raise OSError(errno.EPERM, "the file's owner could not be kept") from None
    if sys.platform == "linux":
        try:
            for name in os.listxattr(path):  # access lists are among these
                os.setxattr(copy, name, os.getxattr(path, name))
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.EPERM, errno.EACCES):
                raise
    os.chmod(copy, stat.S_IMODE(status.st_mode))


@contextmanager
def _signals_held() -> Iterator[None]:
    """Ctrl-C and a polite kill wait until no temporary file is left."""
    if sys.platform == "win32":
        yield
        return
    held = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    before = signal.pthread_sigmask(signal.SIG_BLOCK, held)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
