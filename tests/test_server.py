import asyncio

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient
from support import BIN, apply_fixes, write

SOURCE = "x = \"😀\", 'a'\n\f\ny = 'b'\n"
NOTEBOOKS = types.NotebookDocumentClientCapabilities(
    types.NotebookDocumentSyncClientCapabilities()
)
EVERYTHING = types.Range(types.Position(0, 0), types.Position(10**6, 0))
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

    def turn_to(self, uri):
        self.uri, self.document = uri, types.TextDocumentIdentifier(uri)

    async def open(self, text, language="python"):
        item = types.TextDocumentItem(self.uri, language, 1, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return await self.diagnostics()

    async def actions(self, where, only=None):
        context = types.CodeActionContext([], only)
        params = types.CodeActionParams(self.document, where, context)
        return list(await self.client.text_document_code_action_async(params))

    async def diagnostics(self):
        return list((await self.published.get()).diagnostics)

    async def format(self):
        return list(
            await self.client.text_document_formatting_async(
                types.DocumentFormattingParams(self.document, OPTIONS)
            )
        )


def drive(scenario, encodings=None, flags=()):
    async def run():
        editor = Editor(write("a.py", ""))
        await editor.client.start_io(str(BIN / "neaten"), "--lsp", "--stdio", *flags)
        general = types.GeneralClientCapabilities(position_encodings=encodings)
        initialized = editor.client.initialize_async(
            types.InitializeParams(
                types.ClientCapabilities(general=general, notebook_document=NOTEBOOKS)
            )
        )
        try:
            await asyncio.wait_for(initialized, 60)
            await asyncio.wait_for(scenario(editor), 60)
        finally:
            await asyncio.wait_for(editor.client.shutdown_async(None), 60)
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


def test_ruffs_config_and_what_it_extends_are_read_again():
    async def scenario(editor):
        write("ruff.toml", "extend = 'base/shared.toml'\n")
        write("base/shared.toml", "")
        await editor.open("x = 'a'\n")
        assert await editor.format()
        write("base/shared.toml", "[format]\nquote-style = 'single'\n")
        assert await editor.format() == []

    drive(scenario)


def test_a_partial_change_counts_lines_and_columns_as_the_editor_does():
    async def scenario(editor):
        await editor.open('\ufeffx = "😀"  # a\fb\u2028c\ny = "😀", "b"\n')
        changes = [
            types.TextDocumentContentChangePartial(span(1, 10, 99), "'c'"),
            types.TextDocumentContentChangePartial(span(0, 2, 3), ""),
        ]
        version = types.VersionedTextDocumentIdentifier(2, editor.uri)
        editor.client.text_document_did_change(
            types.DidChangeTextDocumentParams(version, changes)
        )
        assert await editor.format() == [
            types.TextEdit(span(0, 2, 2), " "),
            types.TextEdit(span(1, 10, 13), '"c"'),
        ]

    drive(scenario)


def test_a_file_that_was_never_formatted_floods_nothing():
    async def scenario(editor):
        source = "class A:\n" + "  a='b'\n" * 500 + "try:\n  a\nexcept:\n  a\n"
        lint, style = await editor.open(source)
        assert lint.code == "bare-except"
        assert style.message.endswith("formatting makes this change and 2,002 more")
        actions = await editor.actions(EVERYTHING)
        sizes = [len(action.edit.changes[editor.uri]) for action in actions]
        assert (len(sizes), sum(sizes)) == (20, 2000 + 19)
        assert await editor.actions(EVERYTHING, ["refactor"]) == []
        assert await editor.actions(EVERYTHING, ["quickfix"]) == actions

    drive(scenario, flags=["--select", "E722"])


def test_a_notebooks_cells_are_cells():
    sources = ["%time  a\nplot( a );", "Get-Date", "%%bash\nls -l"]
    languages = ["python", "powershell", "python"]

    async def scenario(editor):
        path = editor.uri.removeprefix("file://").replace("a.py", "n.ipynb")
        uris = [f"vscode-notebook-cell:{path}#W{n}%3D" for n in range(3)]
        cells = [types.NotebookCell(types.NotebookCellKind.Code, uri) for uri in uris]
        notebook = types.NotebookDocument(
            f"file://{path}", "jupyter-notebook", 1, cells
        )
        items = list(map(types.TextDocumentItem, uris, languages, [1] * 3, sources))
        editor.client.notebook_document_did_open(
            types.DidOpenNotebookDocumentParams(notebook, items)
        )
        assert [len(await editor.diagnostics()) for _ in uris] == [2, 0, 0]
        typed = types.NotebookDocumentCellContentChanges(
            types.VersionedTextDocumentIdentifier(2, uris[0]),
            [types.TextDocumentContentChangePartial(span(1, 5, 7), "b")],
        )
        editor.client.notebook_document_did_change(
            types.DidChangeNotebookDocumentParams(
                types.VersionedNotebookDocumentIdentifier(2, notebook.uri),
                types.NotebookDocumentChangeEvent(
                    cells=types.NotebookDocumentCellChanges(text_content=[typed])
                ),
            )
        )
        editor.turn_to(uris[0])
        assert await editor.format() == [types.TextEdit(span(1, 6, 7), "")]

    drive(scenario)


def test_a_cell_sent_as_a_text_gets_its_notebooks_settings():
    async def scenario(editor):
        write("sub/pyproject.toml", "[tool.neaten]\nquote-style = 'single'\n")
        path = editor.uri.removeprefix("file://").replace("a.py", "sub/n.ipynb")
        editor.turn_to(f"vscode-notebook-cell:{path}#W0")
        [found] = await editor.open('!ls\nplot("a");')
        assert found.message == "prefer single quotes"
        editor.turn_to(f"vscode-notebook-cell:{path}#W1")
        assert await editor.open("a<-1", "r") == []

    drive(scenario)


def edited(source, action):
    [edits] = action.edit.changes.values()
    places = [(edit.range.start, edit.range.end, edit.new_text) for edit in edits]
    return apply_fixes(
        source,
        [
            (a.line + 1, a.character + 1, b.line + 1, b.character + 1, new)
            for a, b, new in places
        ],
    )


def test_lint_fixes_one_by_one_and_all_at_once():
    source = "import os\r\nimport sys\r\n\r\n\r\ndef f():\r\n    a = g( 1)\r\n"

    async def scenario(editor):
        found = await editor.open(source)
        assert found[0].message.endswith("(F401)")
        [action] = await editor.actions(span(1, 8, 8), ["quickfix"])
        assert edited(source, action) == source.replace("import sys\r\n", "")
        unsafe, _ = await editor.actions(span(5, 4, 4), ["quickfix"])
        assert unsafe.title.endswith("the fix is unsafe")
        [action] = await editor.actions(span(0, 0, 0), ["source.fixAll"])
        assert edited(source, action) == source[source.index("\r\n\r\n\r\n") + 2 :]
        assert await editor.format() == [types.TextEdit(span(5, 10, 11), "")]

    drive(scenario, flags=["--select", "F401,F841"])


def test_a_quick_fix_in_a_cell_is_placed_after_its_magic():
    async def scenario(editor):
        editor.turn_to("vscode-notebook-cell:Untitled-1.ipynb#W0")
        source = "%%time\nimport os\n\nprint(f'a', elsewhere)"
        await editor.open(source.replace("'", '"'))
        [action] = await editor.actions(EVERYTHING, ["quickfix"])
        assert edited(source, action).replace('"', "'") == source.replace("f'", "'")

    drive(scenario, flags=["--select", "F401,F541,F821"])


def test_imports_are_sorted_on_request_even_with_lint_off():
    source = "import mine\nimport sys\nimport os\n\nx=1\n"

    async def scenario(editor):
        write("ruff.toml", "[lint.isort]\nknown-first-party = ['mine']\n")
        await editor.open(source)
        [action] = await editor.actions(EVERYTHING, ["source"])
        assert action.kind == "source.organizeImports.neaten"
        assert edited(source, action) == "import os\nimport sys\n\nimport mine\n\nx=1\n"

    drive(scenario)


def test_a_file_excluded_from_rewriting_is_only_linted():
    async def scenario(editor):
        write("pyproject.toml", "[tool.black]\nforce-exclude = 'a.py'\n")
        assert len(await editor.open("import sys\nimport os\nx=f'a'\n")) == 3
        assert await editor.format() == []
        assert await editor.actions(EVERYTHING, ["source"]) == []

    drive(scenario, flags=["--select", "F401,F541"])
