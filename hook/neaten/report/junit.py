"""JUnit XML: one failed test case per finding."""

from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape

from neaten.report import Warn
from neaten.report import text as plain
from neaten.report.model import FileReport, is_error, message_of
from neaten.report.terminal import printable

PASSED = '<testcase classname="neaten" name="no findings" time="0"/>\n'


def _xml(text: str) -> str:
    """XML cannot hold control characters, even escaped."""
    return escape(printable(text)).encode("ascii", "xmlcharrefreplace").decode()


def entries(report: FileReport, color: bool) -> Iterator[str]:
    for finding in report.findings:
        tag = "error" if is_error(finding) else "failure"
        place = _xml(f"{report.name}:{finding.line}:{finding.column}: {finding.code}")
        message = _xml(message_of(finding))
        yield (
            f'<testcase classname="{_xml(report.name)}" name="{place}" time="0">'
            f'<{tag} type="{_xml(finding.code)}" message="{message}">'
            f"{place} {message}</{tag}>"
            "</testcase>\n"
        )


def document(entries: Iterable[str], warn: Warn) -> Iterator[str]:
    tags = Counter("error" if "<error " in entry else "failure" for entry in entries)
    totals = f'name="neaten" tests="{tags.total() or 1}" errors="{tags["error"]}"'
    totals += f' failures="{tags["failure"]}"'
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield f"<testsuites {totals}>\n<testsuite {totals}>\n"
    yield from plain.document(entries if tags else [PASSED], warn)
    yield "</testsuite>\n</testsuites>\n"
