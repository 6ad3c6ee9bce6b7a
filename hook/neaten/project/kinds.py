"""Is a named file ours? Much else parses as Python, such as `scikit-learn==1.3`."""

import io
import os
import re
from codecs import BOM_UTF8

from neaten.settings.model import Kind

KINDS: dict[str, Kind] = {
    "py": "python",
    "pyi": "python",
    "ipynb": "notebook",
    "md": "markdown",
    "markdown": "markdown",
    "rst": "rst",
}
NOT_PYTHON = "it does not seem to be Python (--no-ignore takes it anyway)"
HEAD = 8192  # the bytes that a script is judged by
# What a script has, and VERSION, Procfile or a shell's `A=b` has not.
STATEMENT = rb"""(?mx) ^(?: import\ \w | from\ [\w.]+\ import\  | (?:def|class)\ \w+[(:]
    | [\w.]+\( | \w+\ +=\ +(?:[\[({"'] | [\w.]+\( | \d+\r?$) )"""


def kind_by_suffix(path: str) -> Kind | None:
    return KINDS.get(path[path.rfind(".") + 1 :].lower())


def is_python(path: str, is_trusted: bool) -> bool:
    """For a file of no suffix that we know. A trusted one needs no shebang."""
    from identify import identify

    if tags := identify.tags_from_filename(path):
        return not tags.isdisjoint(("python", "scons"))
    if is_trusted or not os.path.isfile(path):
        return True  # reading it will say what is wrong
    try:
        with open(path, "rb") as file:
            head = file.read(HEAD).removeprefix(BOM_UTF8)
    except OSError:
        return True
    if not head.startswith(b"#!"):
        return "." not in os.path.basename(path) and bool(re.search(STATEMENT, head))
    command = identify.parse_shebang(io.BytesIO(head))
    # As in `#!/usr/bin/env -S uv run --script`, or `… poetry run python`.
    return command[:2] == ("uv", "run") or any(
        "python" in identify.tags_from_interpreter(word) or word.startswith("pypy")
        for word in command
    )
