"""Reading a file, and replacing it all or not at all."""

import errno
import os
import stat
import sys

from neaten.signals import signals_deferred
from neaten.syntax.limits import MAX_SIZE, TOO_LARGE
from neaten.text.errors import SourceError

BINARY = getattr(os, "O_BINARY", 0)
# Without O_NONBLOCK, opening a named pipe would wait for ever.
READING = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | BINARY
CREATING = os.O_WRONLY | os.O_CREAT | os.O_EXCL | BINARY
# Why a writable file may not be replaceable: it is someone else's (in a container,
# someone unknown), its folder is read-only, or it is mounted by itself.
IRREPLACEABLE = (errno.EPERM, errno.EINVAL, errno.EACCES, errno.EROFS, errno.EBUSY)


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
    with signals_deferred():
        try:
            _swap(path, status, old, new)
        except OSError as error:
            if error.errno not in IRREPLACEABLE:
                raise
            _overwrite(path, old, new)


def _swap(path: str, status: os.stat_result, old: bytes, new: bytes) -> None:
    folder = os.path.dirname(path)
    temporary = os.path.join(folder, f".neaten-{os.urandom(6).hex()}.tmp")
    descriptor = os.open(temporary, CREATING, 0o600)
    try:
        try:
            _write_all(descriptor, new)
        finally:
            os.close(descriptor)
        _copy_metadata(path, status, temporary)
        _expect(path, old)
        os.replace(temporary, path)
    except BaseException:
        os.unlink(temporary)
        raise


def _overwrite(path: str, old: bytes, new: bytes) -> None:
    """A failed write is undone. A copy of the old text outlasts SIGKILL."""
    from tempfile import NamedTemporaryFile

    with NamedTemporaryFile(prefix="neaten-") as spare, open(path, "r+b", 0) as file:
        spare.write(old)
        spare.flush()
        _expect(path, old)
        try:
            _write_all(file.fileno(), new)
            file.truncate(len(new))
        except OSError:
            file.truncate(len(old))
            file.seek(0)
            _write_all(file.fileno(), old)
            raise


def _expect(path: str, old: bytes) -> None:
    if read_file(path) != old:
        raise OSError(errno.ESTALE, "the file changed while it was being formatted")


def _write_all(descriptor: int, content: bytes) -> None:
    while content:
        content = content[os.write(descriptor, content) :]


def _copy_metadata(path: str, status: os.stat_result, copy: str) -> None:
    own = os.stat(copy)
    has_same_owner = own.st_uid == status.st_uid and own.st_gid == status.st_gid
    if sys.platform != "win32" and not has_same_owner:
        os.chown(copy, status.st_uid, status.st_gid)
    if sys.platform == "linux":
        try:
            for name in os.listxattr(path):  # access lists are among these
                os.setxattr(copy, name, os.getxattr(path, name))
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.EPERM, errno.EACCES):
                raise
    os.chmod(copy, stat.S_IMODE(status.st_mode))
