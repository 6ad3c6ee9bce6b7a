"""Is a named file ours? Much else parses as Python, such as `scikit-learn==1.3`."""

import io
import os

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
LONGEST_SHEBANG = 512


def kind_by_suffix(path: str) -> Kind | None:
    return KINDS.get(path[path.rfind(".") + 1 :].lower())


def is_python(path: str, is_piped: bool) -> bool:
    """For a file of no suffix that we know. What is piped to us needs no shebang."""
    from identify import identify

    if tags := identify.tags_from_filename(path):
        return "python" in tags
    if is_piped or not os.path.isfile(path):
        return True  # reading it will say what is wrong
    try:
        with open(path, "rb") as file:
            line = file.readline(LONGEST_SHEBANG)
    except OSError:
        return True
    line = line.removeprefix(b"\xef\xbb\xbf").rstrip()
    command = identify.parse_shebang(io.BytesIO(line))
    # As in `#!/usr/bin/env -S uv run --script`, or `… poetry run python`.
    return command[:2] == ("uv", "run") or any(
        "python" in identify.tags_from_interpreter(word) or word.startswith("pypy")
        for word in command
    )
