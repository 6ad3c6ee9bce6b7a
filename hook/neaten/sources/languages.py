"""Which of a notebook's cells are in another language. Each front end has its way."""

import re
from typing import Any

DATABRICKS = "application/vnd.databricks.v1+notebook"
NOTEBOOK_KEYS = (
    ("language_info", "name"),
    ("kernelspec", "language"),
    (DATABRICKS, "language"),
)
CELL_KEYS = (
    ("vscode", "languageId"),
    ("polyglot_notebook", "kernelName"),
    ("dotnet_interactive", "language"),
    ("microsoft", "language"),  # Synapse and Fabric
    ("kernel",),  # SoS
    ("language",),  # Snowflake, Azure Data Studio
    ("languageId",),
)
PYTHON = r"(?i)i?python"  # at the start, as in `python3` and `Python 3 (ipykernel)`
# Kernels that a notebook may name without saying their language.
OTHER_KERNELS = r"(?i)(ir|r|bash|sos|scala|julia-.*|matlab|octave|xcpp\d+|\.net-.*)"
# The first line can choose a language: `%sh` in Databricks, `#!pwsh` in Polyglot.
# `%sql QUERY` and `%run FILE` are line magics, except in Databricks.
CHOOSING = rb"%(?:r|sh|md|md-sandbox|scala|fs)(?!\S)|%sql(?=\s*$)"
CHOOSING += rb"|#!(?!python)[a-z][\w#-]*(?!\S)"
CHOOSING_IN_DATABRICKS = rb"%(?:sql|run|pip|conda|skip)(?!\S)"


def why_not_python(notebook: object, cell: object, source: bytes) -> str | None:
    """The first two are metadata. A cell counts as Python unless it says otherwise."""
    languages = [_look_up(notebook, keys) for keys in NOTEBOOK_KEYS]
    kernel = _look_up(notebook, ("kernelspec", "name"))
    if not any(languages) and re.fullmatch(OTHER_KERNELS, kernel):
        return f"the notebook's kernel is {kernel}"
    for language in languages:
        if is_other(language):
            return f"the notebook's language is {language}"
    for keys in CELL_KEYS:
        if is_other(language := _look_up(cell, keys)):
            return f"its language is {language}"
    choosing = CHOOSING
    if isinstance(notebook, dict) and DATABRICKS in notebook:
        choosing += b"|" + CHOOSING_IN_DATABRICKS
    if chosen := re.match(rb"(?m)(?:\s|#(?!!).*)*+(%b)" % choosing, source):
        return f"{chosen[1].decode()} takes the whole cell"
    return None


def is_other(language: str) -> bool:
    return bool(language) and not re.match(PYTHON, language)


def _look_up(metadata: Any, keys: tuple[str, ...]) -> str:
    for key in keys:
        metadata = metadata.get(key) if isinstance(metadata, dict) else None
    return metadata if isinstance(metadata, str) else ""
