import json
import re
import runpy
import tomllib

import jsonschema
import pytest
from support import ROOT

DOCS = ROOT / "docs"
GENERATED = runpy.run_path(str(DOCS / "generate.py"))["FILES"]


@pytest.mark.parametrize("name", [name for name in GENERATED if name != "sample.svg"])
def test_generated_files_are_current(name):
    assert (DOCS / name).read_text("utf-8") == GENERATED[name]()


def test_the_schema_takes_the_manuals_example_and_no_typo():
    schema = json.loads((DOCS / "neaten.schema.json").read_text())
    [example] = re.findall(
        r"(?s)```toml\n(.*?)```", (DOCS / "usage.md").read_text("utf-8")
    )
    jsonschema.validate(tomllib.loads(example)["tool"]["neaten"], schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"line-lenght": 1}, schema)


def test_the_librarys_example_runs():
    [example] = re.findall(
        r"(?s)```python\n(.*?)```", (DOCS / "library.md").read_text("utf-8")
    )
    exec(example, {})


def test_links_lead_to_files():
    for page in [ROOT / "README.md", *DOCS.glob("*.md")]:
        for target in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page, target)
