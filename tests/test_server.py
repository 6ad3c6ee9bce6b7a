import asyncio

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient
from support import BIN, write

SOURCE = "x = \"😀\", 'a'\n\f\ny = 'b'\n"
OPTIONS = types.FormattingOptions(4, True)


class Editor:
    def __init__(self, path):
        self.client = LanguageClient("test", "1")
        self.uri = path.resolve().as_uri()
        self.document = types.TextDocumentIdentifier(self.uri)
        self.published = asyncio.Queue()
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda params: self.published.put_nowait(params)
        )

    async def open(self, text):
        item = types.TextDocumentItem(self.uri, "python", 1, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return await self.diagnostics()

    async def diagnostics(self):
        return list((await self.published.get()).diagnostics)

    async def format(self):
        return list(
            await self.client.text_document_formatting_async(
                types.DocumentFormattingParams(self.document, OPTIONS)
            )
        )


def drive(scenario, encodings=None):
    async def run():
        editor = Editor(write("a.py", ""))
        await editor.client.start_io(str(BIN / "neaten"), "--lsp")
        general = types.GeneralClientCapabilities(position_encodings=encodings)
        await editor.client.initialize_async(
            types.InitializeParams(types.ClientCapabilities(general=general))
        )
        try:
            await asyncio.wait_for(scenario(editor), 60)
        finally:
            await editor.client.shutdown_async(None)
            editor.client.exit(None)
            await editor.client.stop()

    asyncio.run(run())


def span(line, start, end):
    return types.Range(types.Position(line, start), types.Position(line, end))


@pytest.mark.parametrize(
    ("encodings", "start"), [(None, 10), (["utf-8"], 12), (["utf-32"], 9)]
)
def test_minimal_edits_in_the_negotiated_encoding(encodings, start):
    async def scenario(editor):
        first, second = await editor.open(SOURCE)
        assert (first.code, first.range) == ("quotes", span(0, start, start + 3))
        assert await editor.format() == [
            types.TextEdit(first.range, '"a"'),
            types.TextEdit(span(2, 4, 7), '"b"'),
        ]

    drive(scenario, encodings)


def test_a_range_a_quick_fix_and_a_live_error():
    async def scenario(editor):
        client = editor.client
        await editor.open(SOURCE)
        expected = [types.TextEdit(span(2, 4, 7), '"b"')]
        params = types.DocumentRangeFormattingParams(
            editor.document, span(2, 0, 1), OPTIONS
        )
        assert (
            list(await client.text_document_range_formatting_async(params)) == expected
        )
        params = types.CodeActionParams(
            editor.document, span(2, 5, 5), types.CodeActionContext([])
        )
        [action] = await client.text_document_code_action_async(params)
        assert list(action.edit.changes[editor.uri]) == expected
        change = types.TextDocumentContentChangeWholeDocument("x = (")
        version = types.VersionedTextDocumentIdentifier(2, editor.uri)
        client.text_document_did_change(
            types.DidChangeTextDocumentParams(version, [change])
        )
        assert [found.code for found in await editor.diagnostics()] == ["syntax-error"]
        assert await editor.format() == []

    drive(scenario)


def test_the_config_is_read_again_and_ignored_files_are_left_alone():
    async def scenario(editor):
        assert await editor.open("x = 'a'\n")
        write("pyproject.toml", "[tool.neaten]\nquote-style = 'single'\n")
        editor.client.workspace_did_change_watched_files(
            types.DidChangeWatchedFilesParams([])
        )
        assert await editor.diagnostics() == []
        write("pyproject.toml", "[tool.neaten]\nignore-paths = ['a.py']\n")
        assert await editor.format() == []
        write("pyproject.toml", "")
        assert await editor.format()

    drive(scenario)
