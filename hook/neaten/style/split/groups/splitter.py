"""Laying out one logical line in Ruff's style."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.emit.indentation import Indentation
from neaten.style.emit.printer import Printer
from neaten.style.line.skimming import Skimmer
from neaten.style.options import Options
from neaten.style.split.groups.rendering import Renderer
from neaten.style.split.groups.statements import StatementWriter


@final
class GroupSplitter:
    def __init__(
        self,
        skimmer: Skimmer,
        printer: Printer,
        indentation: Indentation,
        options: Options,
    ) -> None:
        self.writer: Final = StatementWriter(skimmer, options)
        self.renderer: Final = Renderer(
            self.writer.document, printer, indentation, options.line_length
        )

    def write(self, first: i64, room: i64) -> i64:
        """Take in the line that starts at token `first`; return the token after it."""
        return self.writer.write(first, room)

    def print(self) -> None:
        self.renderer.render()
