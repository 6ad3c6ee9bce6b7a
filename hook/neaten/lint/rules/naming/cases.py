"""The ways to spell a name, and the names that a project lets be."""

from fnmatch import fnmatchcase

from neaten.lint.file import File
from neaten.lint.registry import Option
from neaten.syntax.view import Span

# By default, those that unittest and Django prescribe.
IGNORED = Option("pep8-naming.ignore-names", tuple("""
    asyncSetUp asyncTearDown failureException longMessage maxDiff setUp setUpClass
    setUpModule setUpTestData tearDown tearDownClass tearDownModule
    """.split()))  # fmt: skip
ALSO_IGNORED = Option[tuple[str, ...]]("pep8-naming.extend-ignore-names", ())


def has_capitals(name: str) -> bool:
    return name != name.lower()


def is_camel_case(name: str) -> bool:
    return not name.islower() and not name.isupper() and "_" not in name


def is_mixed_case(name: str) -> bool:
    """As `pageCount` is."""
    return has_capitals(name) and name.removeprefix("_")[0].islower()


def is_ignored(file: File, name: str) -> bool:
    patterns = file.option(IGNORED) + file.option(ALSO_IGNORED)
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def report_name(file: File, span: Span, name: str, complaint: str) -> None:
    if not is_ignored(file, name):
        file.report(span, f"{name} {complaint}")
