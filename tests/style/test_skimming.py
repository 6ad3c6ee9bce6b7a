"""The skimmer passes lines without laying them out. It must never change the result."""

import pytest
from cases import each_case, load_case, options_for
from programs import program

from neaten import Options, format_source
from neaten.style.line import skimming
from neaten.text.columns import NONE

pytestmark = pytest.mark.skipif(
    not skimming.__file__.endswith(".py"), reason="compiled methods cannot be replaced"
)


def assert_skimming_changes_nothing(sources, options, monkeypatch):
    # Most lines of formatted code are skimmed, and at a nearby length only just.
    results = [format_source(source, options) for source in sources]
    narrower = options._replace(line_length=max(options.line_length - 1, 1))
    narrowed = [format_source(result, narrower) for result in results]
    for method in ("skim", "skim_item", "skim_docstring", "pass_over"):
        monkeypatch.setattr(skimming.Skimmer, method, lambda *arguments: NONE)
    for source, result, narrow in zip(sources, results, narrowed, strict=True):
        assert format_source(source, options) == result
        assert format_source(result, narrower) == narrow


@each_case
def test_on_fixtures(path, monkeypatch):
    flags, source, _ = load_case(path)
    assert_skimming_changes_nothing([source], options_for(flags), monkeypatch)


@pytest.mark.parametrize("pyi", [False, True], ids=["py", "pyi"])
@pytest.mark.parametrize(
    "style",
    [Options(), Options(preview=True), Options(style="ruff")],
    ids=["black", "preview", "ruff"],
)
def test_on_generated_programs(style, pyi, monkeypatch):
    sources = [program(seed) for seed in range(200 + 100 * pyi, 230 + 100 * pyi)]
    options = style._replace(line_length=60, pyi=pyi)
    assert_skimming_changes_nothing(sources, options, monkeypatch)
