import json

import nbformat
import pytest
from support import neaten, read, reported, write


def notebook(*sources, language="python"):
    cells = [nbformat.v4.new_markdown_cell("x  = 'é'", id="text")]
    cells += [
        nbformat.v4.new_code_cell(source, id=f"c{index}")
        for index, source in enumerate(sources)
    ]
    cells[1].outputs = [nbformat.v4.new_output("stream", text='"source": ["x=1"]')]
    document = nbformat.v4.new_notebook(
        cells=cells, metadata={"language_info": {"name": language}}
    )
    return nbformat.writes(document)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("x=['😀',\t1,]\n\n", 'x = [\n    "😀",\n    1,\n]'),
        ("plot( x ) ;  # quiet", "plot(x);  # quiet"),
        (
            "%matplotlib  inline\n!ls  'a\nfiles = !ls  $a\nx=1\nx??",
            "%matplotlib  inline\n!ls  'a\nfiles = !ls  $a\nx = 1\nx??",
        ),
        ("if a:\n  %time  f( )\nx=(a\n% b)", "if a:\n    %time  f( )\nx = a % b"),
        ("%%time\nx=1", "%%time\nx = 1"),
        ("%%bash\nx=1", "%%bash\nx=1"),
        ("x=(", "x=("),
        ("%%time\n\nx=1", "%%time\n\nx = 1"),
        ("x = 1\n", "x = 1"),
        ("#@title a\n%%bash\nls -l", "#@title a\n%%bash\nls -l"),
        ("", ""),
    ],
)
def test_only_the_cells_source_changes(source, expected):
    write("a.ipynb", notebook(source))
    assert neaten("a.ipynb").status == 0
    assert read("a.ipynb") == notebook(expected)
    nbformat.validate(nbformat.reads(read("a.ipynb"), 4))
    assert reported("a.ipynb") == []


def test_a_finding_names_the_cell_and_points_into_the_file():
    text = read(write("a.ipynb", notebook("ok = 1", "a = \"é\"\nb = 'c'")))
    [finding] = json.loads(neaten("--check", "--output-format", "json", "a.ipynb").out)
    assert finding["message"].startswith("cell 3: ")
    assert text.splitlines()[finding["line"] - 1][finding["column"] - 1 :].startswith(
        "'c'"
    )


def test_other_spellings_of_json_are_kept():
    template = '{"cells":[{"source":"%s","cell_type":"code"}] , "n":1.0E3}\r\n'
    write("a.ipynb", template % "x=['\\u00e9',]".replace("'", '\\"'))
    neaten("a.ipynb")
    assert read("a.ipynb") == template % 'x = [\\n    \\"\\u00e9\\",\\n]'


def test_which_notebooks_are_taken():
    write("a.ipynb", notebook("x=1"))
    write("r.ipynb", notebook("x=1", language="R"))
    assert (reported(), reported("--notebooks")) == ([], ["a.ipynb"])
    write("bad.ipynb", "{\n]")
    assert neaten("bad.ipynb").out.startswith("bad.ipynb:2:1: syntax-error")


def test_neighbouring_causes_stay_apart():
    write("a.ipynb", notebook("x='a'"))
    lines = neaten("--check", "a.ipynb").out.splitlines()
    assert [line.split()[1] for line in lines] == ["spacing", "spacing", "quotes"]
