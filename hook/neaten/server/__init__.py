"""The language server, over stdio: which message does what."""

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from neaten import __version__
from neaten.runner.request import Request
from neaten.server.actions import KINDS, code_actions
from neaten.server.configuration import WATCHED
from neaten.server.jobs import FORMAT
from neaten.server.session import Session

PYTHON_CELLS = types.NotebookDocumentFilterWithNotebook(
    "*", [types.NotebookCellLanguage("python")]
)


def serve(request: Request) -> None:
    notebooks = types.NotebookDocumentSyncOptions([PYTHON_CELLS])
    server = LanguageServer("neaten", __version__, notebook_document_sync=notebooks)
    session = Session(server, request)
    _follow_settings(server, session)
    _follow_documents(server, session)
    _follow_notebooks(server, session)
    _answer_requests(server, session)
    server.start_io()


def _follow_settings(server: LanguageServer, session: Session) -> None:
    @server.feature(types.INITIALIZED)
    def initialized(params: types.InitializedParams) -> None:
        workspace = server.client_capabilities.workspace
        watching = workspace and workspace.did_change_watched_files
        if watching and watching.dynamic_registration:
            watchers = [types.FileSystemWatcher(f"**/{name}") for name in WATCHED]
            options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
            registration = types.Registration(
                "settings", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options
            )
            server.client_register_capability(types.RegistrationParams([registration]))

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def settings_changed(params: types.DidChangeWatchedFilesParams) -> None:
        session.refresh()


def _follow_documents(server: LanguageServer, session: Session) -> None:
    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        # pygls would apply each change before we see it, and move its range to fit.
        # It ends lines at form feeds too, which editors do not, so `Buffer` does this.
        server.workspace.update_text_document = lambda *_: None  # type: ignore

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        session.open(params.text_document)
        session.publish(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        session.buffer(params.text_document.uri).change(params.content_changes)
        session.publish(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        session.close(params.text_document.uri)


def _follow_notebooks(server: LanguageServer, session: Session) -> None:
    @server.feature(types.NOTEBOOK_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenNotebookDocumentParams) -> None:
        for item in params.cell_text_documents:
            session.open(item)
        session.publish(params.notebook_document.uri)

    @server.feature(types.NOTEBOOK_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeNotebookDocumentParams) -> None:
        cells = params.change.cells or types.NotebookDocumentCellChanges()
        if cells.structure:
            for cell in cells.structure.did_close or ():
                session.close(cell.uri)
            for item in cells.structure.did_open or ():
                session.open(item)
        for content in cells.text_content or ():
            session.buffer(content.document.uri).change(content.changes)
        session.publish(params.notebook_document.uri)

    @server.feature(types.NOTEBOOK_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseNotebookDocumentParams) -> None:
        for cell in params.cell_text_documents:
            session.close(cell.uri)
        session.close(params.notebook_document.uri)


def _answer_requests(server: LanguageServer, session: Session) -> None:
    @server.feature(types.TEXT_DOCUMENT_FORMATTING)
    def format_document(params: types.DocumentFormattingParams) -> list[types.TextEdit]:
        return session.edits(params.text_document.uri, FORMAT)

    @server.feature(types.TEXT_DOCUMENT_RANGE_FORMATTING)
    def format_range(
        params: types.DocumentRangeFormattingParams,
    ) -> list[types.TextEdit]:
        return session.edits(params.text_document.uri, FORMAT, params.range)

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(KINDS))
    def code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
        return code_actions(session, params)
