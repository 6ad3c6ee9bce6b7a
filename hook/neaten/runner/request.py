"""What the user asked for."""

from typing import Any

from neaten.records import Record


class Request(Record):
    paths: list[str]
    settings: dict[str, Any]  # the flags that are config keys too
    config: str | None = None
    staged: bool = False
    since: str | None = None
    changed_lines: bool = False
    line_ranges: tuple[tuple[int, int], ...] = ()
    named_only: bool = False
    no_ignore: bool = False
    stdin_filename: str | None = None
    code: str | None = None
    rules: tuple[str, ...] = ()
    output_format: str = "text"
    dump: str | None = None
    show_settings: bool = False
    check_examples: bool = False
    explain: str | None = None
    lsp: bool = False
    version: bool = False
    help: bool = False
    install_hook: bool = False
    global_hook: bool = False
    uninstall_hook: bool = False

    def only_finds(self) -> bool:
        return "find" in self.settings and "replace" not in self.settings

    def reads_stdin(self) -> bool:
        return "-" in self.paths or self.code is not None
