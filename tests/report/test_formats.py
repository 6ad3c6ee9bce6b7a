import gzip
import json
import os
import random
import re
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
import xmlschema
from platforms import posix_only
from programs import program
from support import apply_fixes, meaning, neaten, read, write

from neaten import Finding
from neaten.engine.findings import make_findings
from neaten.report import FORMATS, load_format
from neaten.report.model import FileReport
from neaten.text.edits import Cause, Edit

SOURCE = (
    "x = \"😀\", 'a'\n"  # the second string: code point 10, UTF-16 unit 11, byte 13
)
NAME = "a,b: <c>%.py"  # Windows allows no such name


def report(name):
    write(NAME, SOURCE)
    result = neaten("--check", "--output-format", name)
    assert result.status == 1
    return result.out


@posix_only
def test_full():
    assert report("full").splitlines() == [
        f"{NAME}:1:10: quotes prefer double quotes",
        "    1 | x = \"😀\", 'a'",
        "      |           ^^^",
        "      - x = \"😀\", 'a'",
        '      + x = "😀", "a"',
        "",
    ]


@posix_only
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


@posix_only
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


@posix_only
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


@posix_only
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


@posix_only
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


def test_full_shows_a_lines_whole_fix_once():
    write("a.py", "z=dict( a=1 )\ny = 'b'\n")
    lines = neaten("--check", "--output-format", "full").out.splitlines()
    assert sum(line.startswith("a.py:1:") for line in lines) == 4
    assert [
        line.strip() for line in lines if line.startswith(("      -", "      +"))
    ] == [
        "- z=dict( a=1 )",
        "+ z = dict(a=1)",
        "- y = 'b'",
        '+ y = "b"',
    ]


def test_full_shows_only_a_window_of_a_long_line():
    write("b.py", f'x = "{"é" * 5000}"  +"{"b" * 5000}"\n')
    lines = neaten("--check", "--output-format", "full", "b.py").out.splitlines()
    assert max(map(len, lines)) < 420
    assert any('é"  +"b' in line for line in lines)


def rendered(name, findings, warn=pytest.fail):
    module = load_format(name)
    entries = module.entries(FileReport("a.py", "a.py", b"import a\n", findings), False)
    return "".join(module.document(list(entries), warn))


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_shows_the_alias(name):
    finding = Finding(1, 8, 1, 9, "unused-import", "a is unused", None, "F401")
    shown = '"alias": "F401"' if name == "json" else "a is unused (F401)"
    assert shown in rendered(name, [finding])


@pytest.mark.parametrize("name", ["json", "gitlab", "rdjson", "sarif"])
def test_a_document_of_many_pieces_is_whole(name):
    findings = [Finding(1, 1, 1, 2, "spacing", f"<{n}>", None) for n in range(2001)]
    text = json.dumps(json.loads(rendered(name, findings)))
    assert re.findall(r"<(\d+)>", text) == [str(n) for n in range(2001)]


def test_sarif_keeps_to_githubs_number_of_results_and_says_so():
    style = Finding(1, 1, 1, 2, "spacing", "a", None)
    findings = [style] * 25_001 + [style._replace(code="syntax-error")]
    warnings = []
    [run] = json.loads(rendered("sarif", findings, warnings.append))["runs"]
    assert len(run["results"]) == 25_000
    assert run["results"][-1]["ruleId"] == "syntax-error"
    assert "primaryLocationLineHash" not in run["results"][0]["partialFingerprints"]
    [note] = run["invocations"][0]["toolExecutionNotifications"]
    assert warnings == [note["message"]["text"]]
    assert warnings[0].endswith("leaves out 2 findings: 2 spacing.")


def test_sarif_keeps_to_githubs_size():
    noise = random.Random(0)
    findings = [
        Finding(1, 1, 1, 2, "spacing", noise.randbytes(50_000).hex(), None)
        for _ in range(220)
    ]
    warnings = []
    text = rendered("sarif", findings, warnings.append)
    assert 8_000_000 < len(gzip.compress(text.encode(), 6)) < 10_000_000
    assert len(warnings) == 1


def test_a_fix_that_relies_on_another_is_not_suggested():
    """The import is unused only once the variable has gone."""
    write("a.py", "import os\n\n\ndef f():\n    a = os\n    return 1\n")
    flags = ["--select", "F401,F841", "--fix", "--unsafe-fixes"]
    found = json.loads(neaten("--check", "--output-format", "rdjson", *flags).out)
    suggested = {
        each["code"]["value"]: bool(each["suggestions"])
        for each in found["diagnostics"]
    }
    assert (suggested["unused-import"], suggested["unused-variable"]) == (False, True)


@pytest.mark.parametrize("name", FORMATS)
def test_no_format_reads_a_long_line_for_each_finding(name, monkeypatch):
    text = ("[" + f"'é', \"{'a' * 5_000}\", " * 40 + "]").encode()
    starts = range(1, len(text) - 10, 5_010)
    cause = partial(Cause, "quotes", "prefer double quotes")
    edits = [Edit(at, at + 4, '"é"'.encode(), cause(at, at + 4)) for at in starts]
    report = FileReport("a", "a", text, make_findings(text, edits, [], True))
    sizes = []
    between = report.between
    monkeypatch.setattr(
        report, "between", lambda a, b: sizes.append(b - a) or between(a, b)
    )
    assert len(list(load_format(name).entries(report, False))) == 40
    assert sum(sizes) <= len(text)
