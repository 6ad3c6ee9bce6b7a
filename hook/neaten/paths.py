"""Paths as text. Nothing here looks at the disk."""

import os


def path_from(path: str, start: str = os.curdir) -> str:
    """Relative, unless `path` is on another of Windows's drives."""
    try:
        return os.path.relpath(path, start)
    except ValueError:
        return path


def slashed(path: str) -> str:
    return path if os.sep == "/" else path.replace(os.sep, "/")


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(os.path.join(folder, ""))
