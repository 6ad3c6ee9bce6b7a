"""Making paths, and taking them apart."""

from neaten.lint.editing import delete_items, insert
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.inference import type_of
from neaten.lint.questions.strings import content_of
from neaten.lint.registry import rule
from neaten.syntax.view import Attribute, Binary, Call, String

PATH_CLASSES = frozenset("""
    pathlib.Path pathlib.PosixPath pathlib.WindowsPath
    pathlib.PurePath pathlib.PurePosixPath pathlib.PureWindowsPath
    """.split())


@rule("py-path", "PTH124", calls="py.path.local")
def py_path(file: File, call: Call) -> None:
    """The library `py` is no longer developed, and pathlib has taken its place.

    Flagged:
        import py
        data = py.path.local("data")
    Fine:
        import pathlib
        data = pathlib.Path("data")
    """
    file.report(call.function, "use pathlib.Path in place of py.path.local")


@rule(
    "path-constructor-current-directory",
    "PTH201",
    calls=("pathlib.Path", "pathlib.PurePath"),
    fix=SAFE,
)
def explicit_current_folder(file: File, call: Call) -> None:
    """A path starts at the current folder without being told.

    Flagged:
        from pathlib import Path
        here, docs = Path("."), Path(".") / "docs"
    Fixed:
        from pathlib import Path
        here, docs = Path(), Path("docs")
    Fine:
        from pathlib import Path
        above = Path("..")
    """
    maker, *arguments = call.children
    folder = arguments[0] if len(arguments) == 1 else None
    if isinstance(folder, String) and folder.value in ("", "."):
        joined = call.parent
        if (
            isinstance(joined, Binary)
            and joined.operator == "/"
            and joined.left == call
        ):
            fix = rewrite(file, joined, "$MAKER($PART)", maker=maker, part=joined.right)
        else:
            fix = delete_items(file, arguments, arguments)
        file.report(folder, "the current folder is the default", fix)


@rule(
    "os-sep-split", "PTH206", match=("$PATH.split(os.sep)", "$PATH.split(sep=os.sep)")
)
def split_at_separator(file: File, call: Call) -> None:
    """Windows takes `/` as well as `os.sep`, and a separator may be doubled. `parts`
    knows both.

    Flagged:
        import os
        depth = len(page.split(os.sep))
    Fine:
        import os
        top, rest = page.split(os.sep, 1)
    """
    method = call.function
    assert isinstance(method, Attribute)
    file.report(method.name_span, "with pathlib, this is Path.parts")


@rule("invalid-pathlib-with-suffix", "PTH210", methods="with_suffix", fix=UNSAFE)
def suffix_without_dot(file: File, call: Call) -> None:
    """`with_suffix` raises unless the suffix is empty or starts with a dot. Before
    Python 3.14, it refuses a lone dot too.

    Flagged:
        from pathlib import Path
        def backup(page: Path): return page.with_suffix("bak")
    Fixed:
        from pathlib import Path
        def backup(page: Path): return page.with_suffix(".bak")
    Fine:
        def backup(url): return url.with_suffix("bak")
    """
    method, suffix = call.function, call.argument("suffix", 0)
    assert isinstance(method, Attribute)
    if not isinstance(suffix, String) or len(call.children) > 2:
        return
    if type_of(file, method.value) in PATH_CLASSES:
        if suffix.value == "." and file.target_version < 14:
            file.report(call, "a lone dot is no suffix")
        elif suffix.value[:1] not in ("", "."):
            fix = insert(content_of(suffix.parts[0]).start, ".")
            file.report(call, "a suffix starts with a dot", fix)
