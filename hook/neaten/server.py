"""The language server: formatting, diagnostics and quick fixes, over stdio."""

import os

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from neaten import __version__
from neaten.codes import BLOCKWISE, ERRORS, STYLE
from neaten.engine.findings import Finding, TextEdit, make_findings
from neaten.project.discovery import Discovery
from neaten.project.ignoring import Ignorer
from neaten.project.naming import Locator, located
from neaten.report.model import FileReport, edits_of
from neaten.runner.jobs import Plan, Task
from neaten.runner.processing import Processor
from neaten.runner.request import Request
from neaten.settings.keys import UsageError
from neaten.settings.lookup import CONFIG_FILES, Lookup
from neaten.text.errors import SourceError

SETTINGS_FILES = (*CONFIG_FILES, ".gitignore")


class Session:
    """Users' rules come from the command line alone, never from the editor."""

    def __init__(self, server: LanguageServer, request: Request) -> None:
        self.server = server
        self.request = request
        self.processor = Processor(Plan(rule_paths=request.rules))
        self.tasks: dict[str, tuple[object, Task | None]] = {}  # None: it is ignored
        self.latest: dict[str, tuple[str, Task | None, FileReport]] = {}

    def task(self, uri: str) -> Task | None:
        """Settings are read again whenever a file that they come from has changed."""
        is_file = uri.startswith("file:")
        folder = self.server.workspace.root_path or os.getcwd()
        untitled = os.path.join(folder, "untitled.py")
        path = located((is_file and to_fs_path(uri)) or untitled)
        stamp = _settings_stamp(path, self.request.config)
        if uri not in self.tasks or self.tasks[uri][0] != stamp:
            self.tasks[uri] = stamp, self.new_task(path, is_file)
        return self.tasks[uri][1]

    def new_task(self, path: str, is_file: bool) -> Task | None:
        try:
            request, named = self.request, Locator().locate(path)
            lookup = Lookup(
                request.settings, request.config, request.no_ignore, [named.folder()]
            )
            if not is_file:
                return Task(path, path, lookup.settings(path))
            [(_, verdict)] = Discovery(Ignorer(lookup)).judge([named], is_piped=True)
            return None if isinstance(verdict, str) else Task(path, path, verdict)
        except UsageError as error:
            shown = types.ShowMessageParams(types.MessageType.Error, f"neaten: {error}")
            self.server.window_show_message(shown)
            return None

    def source(self, uri: str) -> str:
        return self.server.workspace.get_text_document(uri).source

    def report(self, uri: str) -> FileReport:
        """Formatting and quick fixes reuse what the diagnostics found."""
        source = self.source(uri)
        task = self.task(uri)
        if uri not in self.latest or self.latest[uri][:2] != (source, task):
            self.latest[uri] = source, task, self.examine(task, source)
        return self.latest[uri][2]

    def examine(self, task: Task | None, source: str) -> FileReport:
        text = source.removeprefix("\ufeff").encode(errors="surrogatepass")
        findings = []
        try:
            if task is not None:
                result = self.processor.review(task, text)
                findings = make_findings(text, result.edits, result.unfixed, True)
        except SourceError as error:
            span = error.line, error.column, error.line, error.column + 1
            findings = [Finding(*span, error.code, error.message, None)]
        except UnicodeError:
            message = "a lone surrogate is not text"
            findings = [Finding(1, 1, 1, 1, "encoding", message, None)]
        return FileReport("", "", text, findings)

    def range_of(
        self, uri: str, report: FileReport, span: Finding | TextEdit
    ) -> types.Range:
        codec = self.server.workspace.position_encoding or "utf-16"

        def position(line: int, column: int) -> types.Position:
            column = report.lines.column_in(codec, line, column)
            if line == 1 and self.source(uri).startswith("\ufeff"):
                column += 3 if codec == "utf-8" else 1
            return types.Position(line - 1, column - 1)

        start = position(span.line, span.column)
        return types.Range(start, position(span.end_line, span.end_column))

    def text_edits(
        self, uri: str, report: FileReport, findings: list[Finding]
    ) -> list[types.TextEdit]:
        return [
            types.TextEdit(self.range_of(uri, report, edit), edit.text)
            for edit in edits_of(findings)
        ]

    def diagnostic(
        self, uri: str, report: FileReport, finding: Finding
    ) -> types.Diagnostic:
        span = self.range_of(uri, report, finding)
        return types.Diagnostic(
            span, finding.message, _severity(finding), finding.code, source="neaten"
        )

    def publish(self, uri: str) -> None:
        report = self.report(uri)
        diagnostics = [
            self.diagnostic(uri, report, finding) for finding in report.findings
        ]
        self.server.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri, diagnostics)
        )

    def close(self, uri: str) -> None:
        self.tasks.pop(uri, None)
        self.latest.pop(uri, None)
        self.server.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri, [])
        )

    def refresh(self) -> None:
        self.tasks.clear()
        for uri in list(self.latest):
            self.publish(uri)

    def format(self, uri: str, span: types.Range | None = None) -> list[types.TextEdit]:
        """A range is widened to whole statements, which keep their block's indent."""
        if span is None:
            report = self.report(uri)
        else:
            task = self.task(uri)
            first, last = span.start.line + 1, span.end.line + 1
            if span.end.character == 0 and first != last:
                last -= 1  # the range only reaches the start of that line
            task = task and task._replace(changed_lines=((first, last),))
            report = self.examine(task, self.source(uri))
        return self.text_edits(uri, report, report.findings)

    def quick_fixes(self, uri: str, span: types.Range) -> list[types.CodeAction]:
        report = self.report(uri)
        first, last = span.start.line + 1, span.end.line + 1
        return [
            self.quick_fix(uri, report, finding)
            for finding in report.findings
            if finding.fix and finding.line <= last and first <= finding.end_line
        ]

    def quick_fix(
        self, uri: str, report: FileReport, finding: Finding
    ) -> types.CodeAction:
        edits = self.text_edits(uri, report, _fixed_with(finding, report))
        return types.CodeAction(
            f"neaten: {finding.message}",
            types.CodeActionKind.QuickFix,
            [self.diagnostic(uri, report, finding)],
            edit=types.WorkspaceEdit({uri: edits}),
        )


def _severity(finding: Finding) -> types.DiagnosticSeverity:
    if finding.code in ERRORS:
        return types.DiagnosticSeverity.Error
    if finding.code in STYLE:
        return types.DiagnosticSeverity.Information
    return types.DiagnosticSeverity.Warning


def _fixed_with(finding: Finding, report: FileReport) -> list[Finding]:
    if finding.code not in BLOCKWISE:
        return [finding]
    return [other for other in report.findings if other.code in BLOCKWISE]


def _settings_stamp(path: str, config: str | None) -> list[object]:
    paths = [config] if config else []
    while path != os.path.dirname(path):
        path = os.path.dirname(path)
        paths += [os.path.join(path, name) for name in SETTINGS_FILES]
    return [
        (name, os.stat(name).st_mtime_ns, os.stat(name).st_size)
        for name in paths
        if os.path.exists(name)
    ]


def serve(request: Request) -> None:
    # pygls applies partial changes by `str.splitlines`, which breaks at form feeds too.
    server = LanguageServer("neaten", __version__, types.TextDocumentSyncKind.Full)
    session = Session(server, request)

    @server.feature(types.INITIALIZED)
    def initialized(params: types.InitializedParams) -> None:
        workspace = server.client_capabilities.workspace
        watching = workspace and workspace.did_change_watched_files
        if watching and watching.dynamic_registration:
            watchers = [
                types.FileSystemWatcher(f"**/{name}") for name in SETTINGS_FILES
            ]
            options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
            registration = types.Registration(
                "settings", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options
            )
            server.client_register_capability(types.RegistrationParams([registration]))

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def settings_changed(params: types.DidChangeWatchedFilesParams) -> None:
        session.refresh()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        session.publish(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        session.publish(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        session.close(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_FORMATTING)
    def format_document(params: types.DocumentFormattingParams) -> list[types.TextEdit]:
        return session.format(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_RANGE_FORMATTING)
    def format_range(
        params: types.DocumentRangeFormattingParams,
    ) -> list[types.TextEdit]:
        return session.format(params.text_document.uri, params.range)

    @server.feature(
        types.TEXT_DOCUMENT_CODE_ACTION,
        types.CodeActionOptions([types.CodeActionKind.QuickFix]),
    )
    def code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
        return session.quick_fixes(params.text_document.uri, params.range)

    server.start_io()
