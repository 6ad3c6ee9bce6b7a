"""Functions that work out a path, or a part of one."""

from neaten.lint.file import File
from neaten.lint.registry import rule
from neaten.lint.rules.paths.advice import recommend
from neaten.syntax.view import Call


@rule("os-path-abspath", "PTH100", calls="os.path.abspath")
def absolute(file: File, call: Call) -> None:
    """`resolve` gives a `Path` to go on with. It follows links too, which `abspath`
    does not.

    Flagged:
        import os
        root = os.path.abspath(folder)
    Fine:
        root = folder.resolve()
    """
    recommend(file, call, "Path.resolve()")


@rule("os-getcwd", "PTH109", calls=("os.getcwd", "os.getcwdb"))
def current_folder(file: File, call: Call) -> None:
    """`Path.cwd` gives a path that `/` can extend, and not a string.

    Flagged:
        import os
        start = os.getcwd()
    Fine:
        start = Path.cwd()
    """
    recommend(file, call, "Path.cwd()")


@rule("os-path-expanduser", "PTH111", calls="os.path.expanduser")
def expand_user(file: File, call: Call) -> None:
    """`Path.expanduser` raises if there is no home folder, where this leaves the `~` in
    place.

    Flagged:
        import os
        notes = os.path.expanduser("~/notes")
    Fine:
        notes = Path("~/notes").expanduser()
    """
    recommend(file, call, "Path.expanduser()")


@rule("os-readlink", "PTH115", calls="os.readlink")
def read_link(file: File, call: Call) -> None:
    """`Path.readlink` gives the link's target as a path, and not as a string.

    Flagged:
        import os
        target = os.readlink(link)
    Fine:
        import os
        target = os.readlink(link, dir_fd=folder)
    """
    recommend(file, call, "Path.readlink()")


@rule("os-path-isabs", "PTH117", calls="os.path.isabs")
def is_absolute(file: File, call: Call) -> None:
    """A path can say whether it is absolute, by the rules of its own platform.

    Flagged:
        import os
        if os.path.isabs(target): refuse()
    Fine:
        if target.is_absolute(): refuse()
    """
    recommend(file, call, "Path.is_absolute()")


@rule("os-path-join", "PTH118", calls=("os.path.join", "os.sep.join"))
def join(file: File, call: Call) -> None:
    """Joined by `/`, the parts read as the path that they make.

    Flagged:
        import os
        index = os.path.join(site, "docs", "index.html")
    Fine:
        index = site / "docs" / "index.html"
    """
    recommend(file, call, "the / operator, or Path.joinpath()")


@rule("os-path-basename", "PTH119", calls="os.path.basename")
def base_name(file: File, call: Call) -> None:
    """`name` is the last part even after a trailing slash, where `basename` is empty.

    Flagged:
        import os
        title = os.path.basename(page)
    Fine:
        title = page.name
    """
    recommend(file, call, "Path.name")


@rule("os-path-dirname", "PTH120", calls="os.path.dirname")
def folder_name(file: File, call: Call) -> None:
    """`parent` reads from left to right, and for a bare name it is `.` and not empty.

    Flagged:
        import os
        here = os.path.dirname(__file__)
    Fine:
        here = Path(__file__).parent
    """
    recommend(file, call, "Path.parent")


@rule("os-path-splitext", "PTH122", calls="os.path.splitext")
def split_extension(file: File, call: Call) -> None:
    """`stem` and `suffix` name the parts that `[0]` and `[1]` leave to be remembered.

    Flagged:
        import os
        kind = os.path.splitext(page)[1]
    Fine:
        kind = page.suffix
    """
    recommend(file, call, "Path.suffix, Path.stem or Path.with_suffix()")
