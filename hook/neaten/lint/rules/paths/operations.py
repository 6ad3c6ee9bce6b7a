"""Functions that look at files, or change them."""

from neaten.lint.file import File
from neaten.lint.questions.values import is_none
from neaten.lint.registry import rule
from neaten.lint.rules.paths.advice import recommend
from neaten.syntax.view import Call


@rule("os-chmod", "PTH101", calls="os.chmod")
def change_mode(file: File, call: Call) -> None:
    """A `Path` sets its own mode. A call with a file descriptor is let pass, here and
    in the rest of this family.

    Flagged:
        import os
        os.chmod(key, 0o600)
    Fine:
        import os
        os.chmod(stream.fileno(), 0o600)
    """
    recommend(file, call, "Path.chmod()")


@rule("os-mkdir", "PTH102", calls="os.mkdir")
def make_folder(file: File, call: Call) -> None:
    """`Path.mkdir` can also let a folder pass that is there already.

    Flagged:
        import os
        os.mkdir(output)
    Fine:
        output.mkdir()
    """
    recommend(file, call, "Path.mkdir()")


@rule("os-makedirs", "PTH103", calls="os.makedirs")
def make_folders(file: File, call: Call) -> None:
    """One method of `Path` makes a folder with or without those above it.

    Flagged:
        import os
        os.makedirs(output, exist_ok=True)
    Fine:
        output.mkdir(parents=True, exist_ok=True)
    """
    recommend(file, call, "Path.mkdir(parents=True)")


@rule("os-rename", "PTH104", calls="os.rename")
def rename(file: File, call: Call) -> None:
    """`Path.rename` shows which of the two is moved, and gives the new path.

    Flagged:
        import os
        os.rename(draft, final)
    Fine:
        import os
        os.rename(draft, final, src_dir_fd=folder)
    """
    recommend(file, call, "Path.rename()")


@rule("os-replace", "PTH105", calls="os.replace")
def replace(file: File, call: Call) -> None:
    """`Path.replace` shows which of the two is overwritten, and gives the new path.

    Flagged:
        import os
        os.replace(draft, final)
    Fine:
        draft.replace(final)
    """
    recommend(file, call, "Path.replace()")


@rule("os-rmdir", "PTH106", calls="os.rmdir")
def remove_folder(file: File, call: Call) -> None:
    """A `Path` removes its own empty folder, with no need of `os`.

    Flagged:
        import os
        os.rmdir(scratch)
    Fine:
        scratch.rmdir()
    """
    recommend(file, call, "Path.rmdir()")


@rule("os-remove", "PTH107", calls="os.remove")
def remove(file: File, call: Call) -> None:
    """`Path.unlink` has `missing_ok`, which saves a test or a `try` around it.

    Flagged:
        import os
        os.remove(lock)
    Fine:
        lock.unlink(missing_ok=True)
    """
    recommend(file, call, "Path.unlink()")


@rule("os-unlink", "PTH108", calls="os.unlink")
def unlink(file: File, call: Call) -> None:
    """A `Path` has this as a method, which can also let a missing file pass.

    Flagged:
        import os
        os.unlink(lock)
    Fine:
        import os
        os.unlink(lock, dir_fd=folder)
    """
    recommend(file, call, "Path.unlink()")


@rule("os-path-exists", "PTH110", calls="os.path.exists")
def exists(file: File, call: Call) -> None:
    """As a method of the path, the test reads as a sentence.

    Flagged:
        import os
        if os.path.exists(lock): wait()
    Fine:
        if lock.exists(): wait()
    """
    recommend(file, call, "Path.exists()")


@rule("os-path-isdir", "PTH112", calls="os.path.isdir")
def is_folder(file: File, call: Call) -> None:
    """A `Path` can say whether it is a folder.

    Flagged:
        import os
        if os.path.isdir(entry): descend()
    Fine:
        if entry.is_dir(): descend()
    """
    recommend(file, call, "Path.is_dir()")


@rule("os-path-isfile", "PTH113", calls="os.path.isfile")
def is_file(file: File, call: Call) -> None:
    """A `Path` can say whether it is a regular file.

    Flagged:
        import os
        if os.path.isfile(entry): read()
    Fine:
        if entry.is_file(): read()
    """
    recommend(file, call, "Path.is_file()")


@rule("os-path-islink", "PTH114", calls="os.path.islink")
def is_link(file: File, call: Call) -> None:
    """`is_symlink` says which kind of link it looks for.

    Flagged:
        import os
        if os.path.islink(entry): skip()
    Fine:
        if entry.is_symlink(): skip()
    """
    recommend(file, call, "Path.is_symlink()")


@rule("os-stat", "PTH116", calls="os.stat")
def status(file: File, call: Call) -> None:
    """A `Path` gives the same record, and also its owner and its group by name.

    Flagged:
        import os
        mode = os.stat(key).st_mode
    Fine:
        import os
        mode = os.stat(0).st_mode
    """
    recommend(file, call, "Path.stat()")


@rule("os-path-samefile", "PTH121", calls="os.path.samefile")
def same_file(file: File, call: Call) -> None:
    """A `Path` can say whether another leads to the same file.

    Flagged:
        import os
        if os.path.samefile(source, target): skip()
    Fine:
        if source.samefile(target): skip()
    """
    recommend(file, call, "Path.samefile()")


@rule("builtin-open", "PTH123", calls="open")
def open_file(file: File, call: Call) -> None:
    """A `Path` opens its file, and `read_text` or `write_text` often saves the `with`
    too.

    Flagged:
        with open(notes) as stream: show(stream)
    Fine:
        with open(notes, opener=privately) as stream: show(stream)
    """
    closes, opener = call.argument("closefd", 6), call.argument("opener", 7)
    if (not closes or closes.text == "True") and (not opener or is_none(opener)):
        recommend(file, call, "Path.open()")


@rule("os-path-getsize", "PTH202", calls="os.path.getsize")
def size(file: File, call: Call) -> None:
    """One `stat` gives the size together with all else that is known of the file.

    Flagged:
        import os
        size = os.path.getsize(log)
    Fine:
        size = log.stat().st_size
    """
    recommend(file, call, "Path.stat().st_size")


@rule("os-path-getatime", "PTH203", calls="os.path.getatime")
def access_time(file: File, call: Call) -> None:
    """The time of the last access is a field of `stat`, also in exact nanoseconds.

    Flagged:
        import os
        used = os.path.getatime(log)
    Fine:
        used = log.stat().st_atime
    """
    recommend(file, call, "Path.stat().st_atime")


@rule("os-path-getmtime", "PTH204", calls="os.path.getmtime")
def modification_time(file: File, call: Call) -> None:
    """The time of the last write is a field of `stat`, also in exact nanoseconds.

    Flagged:
        import os
        written = os.path.getmtime(log)
    Fine:
        written = log.stat().st_mtime
    """
    recommend(file, call, "Path.stat().st_mtime")


@rule("os-path-getctime", "PTH205", calls="os.path.getctime")
def change_time(file: File, call: Call) -> None:
    """The time of the last change of status is a field of `stat`, also in exact
    nanoseconds.

    Flagged:
        import os
        changed = os.path.getctime(log)
    Fine:
        changed = log.stat().st_ctime
    """
    recommend(file, call, "Path.stat().st_ctime")


@rule("glob", "PTH207", calls=("glob.glob", "glob.iglob"))
def glob(file: File, call: Call) -> None:
    """`Path.glob` keeps the folder out of the pattern, so a `[` in its name does no
    harm. It matches hidden files too.

    Flagged:
        import glob
        pages = glob.glob(site + "/*.html")
    Fine:
        pages = site.glob("*.html")
    """
    recommend(file, call, "Path.glob() or Path.rglob()")


@rule("os-listdir", "PTH208", calls="os.listdir")
def list_folder(file: File, call: Call) -> None:
    """`iterdir` gives whole paths, which need not be joined to their folder again.

    Flagged:
        import os
        for name in os.listdir(inbox): read(name)
    Fine:
        for letter in inbox.iterdir(): read(letter)
    """
    recommend(file, call, "Path.iterdir()")


@rule("os-symlink", "PTH211", calls="os.symlink")
def make_link(file: File, call: Call) -> None:
    """`symlink_to` shows which of the two is the link.

    Flagged:
        import os
        os.symlink(release, latest)
    Fine:
        latest.symlink_to(release)
    """
    recommend(file, call, "Path.symlink_to()")
