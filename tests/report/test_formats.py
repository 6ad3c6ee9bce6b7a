import json
import os
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
import xmlschema
from programs import program
from support import apply_fixes, meaning, neaten, read, write

SOURCE = (
    "x = \"😀\", 'a'\n"  # the second string: code point 10, UTF-16 unit 11, byte 13
)
NAME = "a,b: <c>%.py"


def report(name):
    write(NAME, SOURCE)
    result = neaten("--check", "--output-format", name)
    assert result.status == 1
    return result.out


def test_full():
    assert report("full").splitlines() == [
        f"{NAME}:1:10: quotes prefer double quotes",
        "    1 | x = \"😀\", 'a'",
        "      |           ^^^",
        "      - x = \"😀\", 'a'",
        '      + x = "😀", "a"',
        "",
    ]


def test_json():
    [finding] = json.loads(report("json"))
    [edit] = finding.pop("fix")
    assert finding == {
        "path": NAME,
        "line": 1,
        "column": 10,
        "end_line": 1,
        "end_column": 13,
        "code": "quotes",
        "message": "prefer double quotes",
        "alias": None,
    }
    assert apply_fixes(SOURCE, [tuple(edit.values())]) == 'x = "😀", "a"\n'


def test_an_error_is_a_finding_with_no_fix():
    [finding] = json.loads(
        neaten("--check", "--output-format", "json", "-", stdin="(").out
    )
    assert (finding["code"], finding["fix"]) == ("syntax-error", None)


def test_github():
    assert report("github").startswith(
        "::error file=a%2Cb%3A <c>%25.py,line=1,endLine=1,col=10,endColumn=12,title=neaten (quotes)::"
    )


def test_gitlab_fingerprints_are_unique_and_survive_a_move():
    def fingerprints(source):
        write("a.py", source)
        return [
            entry["fingerprint"]
            for entry in json.loads(neaten("--check", "--output-format", "gitlab").out)
        ]

    assert len(set(fingerprints("x='a'\nx='a'\n"))) == 6
    assert fingerprints("x = 'a'\n") == fingerprints("y = 1\nx = 'a'\n")


def test_sarif():
    log = json.loads(report("sarif"))
    [run] = log["runs"]
    [result] = run["results"]
    place = result["locations"][0]["physicalLocation"]
    assert (run["columnKind"], place["region"]["startColumn"]) == ("utf16CodeUnits", 11)
    assert place["artifactLocation"]["uri"] == "a%2Cb%3A%20%3Cc%3E%25.py"
    assert result["fixes"][0]["artifactChanges"][0]["replacements"][0][
        "insertedContent"
    ] == {"text": '"a"'}


@pytest.mark.skipif("SARIF_SCHEMA" not in os.environ, reason="needs the OASIS schema")
def test_sarif_meets_its_schema():
    with open(os.environ["SARIF_SCHEMA"], encoding="utf-8") as file:
        jsonschema.validate(json.loads(report("sarif")), json.load(file))


def test_rdjson():
    [diagnostic] = json.loads(report("rdjson"))["diagnostics"]
    span = {"start": {"line": 1, "column": 13}, "end": {"line": 1, "column": 16}}
    assert diagnostic["suggestions"] == [{"range": span, "text": '"a"'}]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_rdjsons_suggestions_are_safe_alone_and_complete_together(ending):
    for seed in range(40):
        write(f"{seed}.py", program(seed).replace("\n", ending))
    write("block.py", "def f(x):\n  if x:\n    a = 1\n\n\n  return 2\n")
    edits = {}
    found = json.loads(neaten("--check", "--output-format", "rdjson").out)
    for diagnostic in found["diagnostics"]:
        for suggestion in diagnostic["suggestions"]:
            start, end = suggestion["range"].values()
            text = suggestion["text"].encode().decode("latin-1")
            edit = (*start.values(), *end.values(), text)
            edits.setdefault(diagnostic["location"]["path"], []).append(edit)
    sources = {name: Path(name).read_bytes().decode("latin-1") for name in edits}
    neaten(".")
    for name, source in sources.items():
        assert apply_fixes(source, edits[name]).encode("latin-1") == read(name).encode()
        for edit in edits[name]:
            alone = apply_fixes(source, [edit]).encode("latin-1")
            assert meaning(alone) == meaning(read(name))


def test_rdjson_counts_the_bom():
    write("a.py", "\ufeffx  = 1\n")
    found = json.loads(neaten("--check", "--output-format", "rdjson").out)
    assert found["diagnostics"][0]["location"]["range"]["start"]["column"] == 5


def test_gitlabs_last_line_is_inclusive():
    write("a.py", "x = 1\n\n\n")
    [issue] = json.loads(neaten("--check", "--output-format", "gitlab").out)
    assert issue["location"]["lines"] == {"begin": 2, "end": 3}


def test_a_check_reports_what_a_rewrite_would_refuse():
    write("a.py", "# coding: utf-7\nx='+AOk-'\ny = \"+AGE-\"\n")
    assert neaten("--check").status == 123


def test_junit():
    [case] = ElementTree.fromstring(report("junit")).iter("testcase")
    assert (case.get("classname"), case[0].get("type")) == (NAME, "quotes")


@pytest.mark.skipif("JUNIT_SCHEMA" not in os.environ, reason="needs Jenkins's schema")
@pytest.mark.parametrize("source", [SOURCE, "(", ""])
def test_junit_meets_its_schema(source):
    write(NAME, source)
    text = neaten("--check", "--output-format", "junit").out
    assert list(xmlschema.iter_errors(text, os.environ["JUNIT_SCHEMA"])) == []


@pytest.mark.parametrize("name", ["json", "gitlab", "sarif", "rdjson", "junit"])
def test_a_clean_run_is_a_valid_report(name):
    text = neaten("--check", "--output-format", name).out
    assert (ElementTree.fromstring if name == "junit" else json.loads)(text) is not None
