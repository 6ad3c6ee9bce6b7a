"""JUnit XML: one failed test case per finding."""

from collections.abc import Iterator
from html import escape

from neaten.report import Warn
from neaten.report import text as plain
from neaten.report.model import FileReport, is_error, message_of
from neaten.report.terminal import printable


def _xml(text: str) -> str:
    """XML cannot hold control characters, even escaped."""
    return escape(printable(text)).encode("ascii", "xmlcharrefreplace").decode()


def entries(report: FileReport, color: bool) -> list[str]:
    cases = []
    for finding in report.findings:
        tag = "error" if is_error(finding) else "failure"
        place = _xml(f"{report.name}:{finding.line}:{finding.column}: {finding.code}")
        message = _xml(message_of(finding))
        cases.append(
            f'<testcase classname="{_xml(report.name)}" name="{place}" time="0">'
            f'<{tag} type="{_xml(finding.code)}" message="{message}">'
            f"{place} {message}</{tag}>"
            "</testcase>\n"
        )
    return cases


def document(entries: list[str], warn: Warn) -> Iterator[str]:
    errors = sum("<error " in entry for entry in entries)
    cases = entries or ['<testcase classname="neaten" name="no findings" time="0"/>\n']
    totals = f'name="neaten" tests="{len(cases)}" errors="{errors}"'
    totals += f' failures="{len(entries) - errors}"'
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield f"<testsuites {totals}>\n<testsuite {totals}>\n"
    yield from plain.document(cases, warn)
    yield "</testsuite>\n</testsuites>\n"
