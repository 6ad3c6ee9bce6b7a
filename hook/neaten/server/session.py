"""The open documents, and what is found in them."""

import os
from urllib.parse import urlsplit

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from neaten.project.naming import located
from neaten.runner.jobs import Plan
from neaten.runner.processing import Processor, kind_of
from neaten.runner.request import Request
from neaten.server.buffers import Buffer, lines_of, on_lines
from neaten.server.configuration import Configuration
from neaten.server.diagnostics import diagnostics_for
from neaten.server.jobs import DIAGNOSE, Found, Job, Subject, run_job
from neaten.sources.cells import Cell

CELL_SCHEME = "vscode-notebook-cell"


class Session:
    """Users' rules come from the command line alone, never from the editor."""

    def __init__(self, server: LanguageServer, request: Request) -> None:
        self.server = server
        self.processor = Processor(Plan(rule_paths=request.rules))
        self.configuration = Configuration(request, self.complain)
        # Imports are sorted on request even where lint is off, and need its settings.
        linting = request._replace(settings={**request.settings, "lint": True})
        self.linting = Configuration(linting, self.complain)
        self.buffers: dict[str, Buffer] = {}
        self.latest: dict[str, tuple[Subject, dict[str, Found]]] = {}

    def complain(self, message: str) -> None:
        shown = types.ShowMessageParams(types.MessageType.Error, f"neaten: {message}")
        self.server.window_show_message(shown)

    def open(self, item: types.TextDocumentItem) -> None:
        unit = self.server.workspace.position_encoding or "utf-16"
        self.buffers[item.uri] = Buffer(item.text, item.language_id, unit)

    def buffer(self, uri: str) -> Buffer:
        """One that the editor has not opened is read from the disk."""
        if uri in self.buffers:
            return self.buffers[uri]
        text = self.server.workspace.get_text_document(uri).source
        return Buffer(text, "", self.server.workspace.position_encoding or "utf-16")

    def close(self, uri: str) -> None:
        self.latest.pop(uri, None)
        if self.buffers.pop(uri, None):
            self.show(uri, [])

    def refresh(self) -> None:
        self.configuration.forget()
        self.linting.forget()
        for uri in list(self.latest):
            self.publish(uri)

    def publish(self, uri: str) -> None:
        """`uri` is that of a text or of a notebook."""
        for part, found in self.diagnosis(uri).items():
            self.show(part, diagnostics_for(self.buffer(part), found.findings))

    def show(self, uri: str, diagnostics: list[types.Diagnostic]) -> None:
        params = types.PublishDiagnosticsParams(uri, diagnostics)
        self.server.text_document_publish_diagnostics(params)

    def diagnosis(self, uri: str) -> dict[str, Found]:
        """For the text, or for each cell of the notebook. Quick fixes reuse it."""
        notebook = self._notebook(uri)
        key = notebook.uri if notebook else uri
        subject = self._subject(uri, self.configuration)
        if key not in self.latest or self.latest[key][0] != subject:
            self.latest[key] = subject, run_job(self.processor, subject, DIAGNOSE)
        return self.latest[key][1]

    def edits(
        self, uri: str, job: Job, span: types.Range | None = None
    ) -> list[types.TextEdit]:
        """A span is widened to whole statements, which keep their block's indent."""
        subject = self._subject(
            uri, self.linting if job.only_sorts else self.configuration
        )
        if span:
            job = job._replace(lines=lines_of(span))
        findings = run_job(self.processor, subject, job).get(uri, Found()).findings
        if span and subject.notebook is not None:
            findings = on_lines(findings, span)
        return self.buffer(uri).text_edits(findings)

    def _subject(self, uri: str, configuration: Configuration) -> Subject:
        notebook = self._notebook(uri)
        task = configuration.task(*self._path(notebook.uri if notebook else uri))
        if notebook:
            cells = {
                cell.document: self._cell(cell.document, cell.metadata)
                for cell in notebook.cells
                if cell.kind == types.NotebookCellKind.Code
                and cell.document in self.buffers
            }
            return Subject(task, cells, _unwrapped(notebook.metadata))
        # An editor that does not send notebooks sends each cell as a text of its own.
        buffer = self.buffer(uri)
        in_notebook = task is not None and kind_of(task) == "notebook"
        if uri.startswith(CELL_SCHEME) or (in_notebook and buffer.language == "python"):
            return Subject(task, {uri: self._cell(uri, None)}, {}, is_lone_cell=True)
        return Subject(task, {uri: Cell(buffer.source())})

    def _notebook(self, uri: str) -> types.NotebookDocument | None:
        find = self.server.workspace.get_notebook_document
        return find(notebook_uri=uri) or find(cell_uri=uri)

    def _cell(self, uri: str, metadata: object) -> Cell:
        buffer = self.buffer(uri)
        language = {"languageId": buffer.language}
        return Cell(buffer.source(), _unwrapped(metadata) | language)

    def _path(self, uri: str) -> tuple[str, bool]:
        """And whether it is saved. What is not stands at the workspace's root."""
        parts = urlsplit(uri)
        if parts.scheme == CELL_SCHEME and parts.path.startswith("/"):
            parts = parts._replace(scheme="file", netloc="")
        if parts.scheme == "file" and (path := to_fs_path(parts.geturl())):
            return located(path), True
        folder = self.server.workspace.root_path or os.getcwd()
        return located(os.path.join(folder, "untitled.py")), False


def _unwrapped(metadata: object) -> dict[str, object]:
    """VS Code keeps the file's own metadata a level or two down."""
    for key in ("custom", "metadata"):
        if isinstance(metadata, dict) and isinstance(metadata.get(key), dict):
            metadata = metadata[key]
    return metadata if isinstance(metadata, dict) else {}
