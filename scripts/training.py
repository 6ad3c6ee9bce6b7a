"""A typical workload, from which the compiler learns what is hot. setup.py runs it.

python scripts/training.py FOLDER-OF-THE-BUILT-PACKAGE
"""

import sys
import sysconfig
from contextlib import suppress
from pathlib import Path


def train(sources):
    from neaten.engine.checks import Checks
    from neaten.engine.findings import make_findings, tally
    from neaten.engine.formatter import Formatter
    from neaten.engine.reviewing import review
    from neaten.lint.options import LintOptions
    from neaten.lint.ruff_codes import DEFAULT
    from neaten.style.options import Options
    from neaten.text.edits import apply_edits
    from neaten.text.errors import SourceError
    from neaten.text.hunks import HunkBuilder

    formatter = Formatter()
    lint = LintOptions(frozenset(DEFAULT).union(["C901", "E501", "W291"]))
    for number, path in enumerate(sources):
        text = path.read_bytes()
        with suppress(SourceError, UnicodeError):
            edits = review(formatter, text, Options(), Checks()).edits
            tally(edits, [], None)
            make_findings(text, edits, [], False)
            HunkBuilder(text, False).build(edits)
            # Most runs find nothing to change.
            text = apply_edits(text, edits)
            review(formatter, text, Options(), Checks())
            if number % 3 == 0:  # the rules are slow beside the layout
                review(formatter, text, Options(), Checks(lint))
            review(formatter, text, Options(style="ruff"), Checks())


if __name__ == "__main__":
    sys.path.insert(0, sys.argv[1])
    library = Path(sysconfig.get_path("stdlib"))
    packages = [
        Path(sys.argv[1], "neaten", "style"),
        library / "asyncio",
        library / "unittest",
    ]
    train(library.glob("*.py"))
    train(path for package in packages for path in package.rglob("*.py"))
