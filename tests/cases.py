"""The style's fixtures: an optional `# flags:` line, the input, `# output`, the result."""

import pytest
from support import ROOT

from neaten.arguments import parse_arguments
from neaten.settings.layers import FORMAT
from neaten.settings.merging import settings_of
from neaten.settings.own import read_flags

FIXTURES = ROOT / "fixtures"
each_case = pytest.mark.parametrize(
    "path",
    sorted(FIXTURES.rglob("*.case")),
    ids=lambda path: path.relative_to(FIXTURES).with_suffix("").as_posix(),
)


def load_case(path):
    """A fixture's flags, input and expected output."""
    source, _, expected = path.read_text("utf-8").partition("# output\n")
    if not source.startswith("# flags:"):
        return [], source, expected
    flags, _, source = source.partition("\n")
    return flags.split()[2:], source, expected


def options_for(flags):
    request = parse_arguments(flags)
    return settings_of([read_flags(request.settings, {}, "")], FORMAT).options._replace(
        line_ranges=request.line_ranges
    )
