"""Telling the user about a run."""

import os
import sys
from typing import TextIO

from neaten.report import FOR_PEOPLE, load_format
from neaten.report.terminal import BOLD, count, paint, printable
from neaten.runner.jobs import CLEAN, Outcome, Plan
from neaten.runner.run import FAILED, FINE, Run
from neaten.runner.spool import Entries, Spool
from neaten.runner.summary import ranked_codes, styles, totals, why_nothing
from neaten.text.errors import SourceError

READ_ONLY_FLAGS = ("--check", "--diff")
MOST_FIXES = 10  # listed for each file, where --check did not ask for them all
MOST_PATHS = 8  # in the command that we suggest


def say(message: str) -> None:
    print(message, file=sys.stderr)


class Console:
    def __init__(self, run: Run, arguments: list[str]) -> None:
        self.run = run
        self.spool = run.spool = Spool()
        self.arguments = arguments
        self.is_quiet = run.running.quiet
        self.is_verbose = run.running.verbose
        self.echoes = run.request.reads_stdin() and run.writes
        self.makes_patch = run.running.diff
        is_stdout_taken = self.echoes or self.makes_patch
        self.findings_stream = sys.stderr if is_stdout_taken else sys.stdout

    def uses_color(self, stream: TextIO) -> bool:
        """A flag decides. A config key cannot, or it would spoil a piped patch."""
        flag = self.run.request.settings.get("color")
        if flag is not None:
            return bool(flag)
        is_allowed = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return is_allowed and stream.isatty() and self.run.running.color

    def plan(self) -> Plan:
        output_format = self.run.request.output_format
        lists_all = self.run.running.check or self.is_verbose
        most_fixes = None
        if self.is_quiet and output_format in FOR_PEOPLE:
            most_fixes = 0
        elif output_format == "text" and not lists_all:
            most_fixes = MOST_FIXES
        patch_color = self.uses_color(sys.stdout)
        return Plan(
            makes_patch=self.makes_patch,
            patch_is_shown=patch_color or sys.stdout.isatty(),
            patch_color=patch_color,
            formats=(output_format,),
            color=self.uses_color(self.findings_stream),
            most_fixes=most_fixes,
        )

    def shows_progress(self) -> bool:
        return not self.is_quiet and sys.stderr.isatty()

    def report(self, content: bytes | None) -> None:
        outcomes = [outcome for outcome in self.run.outcomes if outcome is not CLEAN]
        self._write_source(outcomes, content)
        self._write_findings()
        output_format = self.run.request.output_format
        # A machine's report on stderr must be all that is there.
        may_talk = output_format in FOR_PEOPLE or self.findings_stream is not sys.stderr
        if may_talk and not self.is_quiet:
            for line in self._remarks() + self._passed_over() + self._summary(outcomes):
                say(_inert(line) if output_format == "github" else line)
        if self.run.is_empty_commit:
            say("The fixes undid the only staged change: there is nothing to commit.")

    def _write_source(self, outcomes: list[Outcome], content: bytes | None) -> None:
        """What stdin became, or the patches."""
        if self.echoes and content is not None:
            formatted = outcomes[0].content if outcomes else None
            sys.stdout.buffer.write(content if formatted is None else formatted)
        patches = [outcome.patch for outcome in outcomes if outcome.patch]
        sys.stdout.buffer.writelines(patches)
        sys.stdout.flush()

    def _write_findings(self) -> None:
        output_format = self.run.request.output_format
        entries = Entries(self.spool, self.run.selection.tasks, self.run.outcomes)
        if any(entries) or output_format not in FOR_PEOPLE:
            warn = self.run.warnings.append
            pieces = load_format(output_format).document(entries, warn)
            self.findings_stream.writelines(pieces)
            self.findings_stream.flush()
        self.spool.close()

    def dump(self) -> int:
        from neaten.depth import allow_deep_code
        from neaten.report.dump import dump_tokens, dump_tree
        from neaten.sources.documents import Document
        from neaten.sources.files import read_file

        request = self.run.request
        allow_deep_code()
        dump = dump_tokens if request.dump == "tokens" else dump_tree
        as_json = request.output_format == "json"
        status = FINE
        for line in self._remarks():
            say(line)
        for task in self.run.selection.tasks:
            try:
                raw = read_file(task.path) if task.content is None else task.content
                text = Document(raw, is_python=True).text
                sys.stdout.writelines(dump(task.name, text, as_json))
                sys.stdout.flush()
            except SourceError as error:
                say(printable(f"{task.name}:{error}"))
                status = FAILED
            except BrokenPipeError:
                break
        return status

    def _remarks(self) -> list[str]:
        found = self.run.selection.found
        warnings = dict.fromkeys(self.run.warnings)
        lines = [f"warning: {warning}" for warning in warnings]
        if self.is_verbose:
            skipped = sorted((found.skipped_named | found.skipped_on_walk).items())
            lines += [f"skipped {name}: {reason}" for name, reason in skipped]
        else:
            number = len(found.skipped_named)
            number += 0 if self.run.selection.tasks else len(found.skipped_on_walk)
            lines += (
                [f"skipped {count(number, 'path')} (-v says why)"] if number else []
            )
        return [printable(line) for line in lines]

    def _passed_over(self) -> list[str]:
        """The cells and code blocks that were not looked at."""
        if not self.is_verbose:
            return []
        pairs = zip(self.run.selection.tasks, self.run.outcomes, strict=True)
        return [
            printable(f"{task.name}:{line}:{column}: skipped this {kind}: {reason}")
            for task, outcome in pairs
            for line, column, kind, reason in outcome.passed_over
        ]

    def _summary(self, outcomes: list[Outcome]) -> list[str]:
        """`outcomes` are those that are not clean."""
        run = self.run
        if not run.outcomes:
            return [why_nothing(run)]
        last = paint(totals(run, outcomes), BOLD, self.uses_color(sys.stderr))
        if run.writes:
            has_findings = any(outcome.unfixed for outcome in outcomes)
            return [*ranked_codes(outcomes if has_findings else []), *styles(run), last]
        lines = [*ranked_codes(outcomes), *styles(run), last]
        is_fixable = any(outcome.is_changed for outcome in outcomes)
        if is_fixable and not run.request.reads_stdin():
            lines.append(printable(f"To fix: {self._fixing_command()}"))
        return lines

    def _fixing_command(self) -> str:
        import shlex

        request = self.run.request
        kept = without_options(self.arguments, READ_ONLY_FLAGS, ("--output-format",))
        asks_git = request.staged or request.since or request.changed_lines
        if len(request.paths) > MOST_PATHS:  # as pre-commit passes them
            pairs = zip(self.run.selection.tasks, self.run.outcomes, strict=True)
            changed = [task.name for task, outcome in pairs if outcome.is_changed]
            kept = [word for word in kept if word not in request.paths]
            kept += changed if len(changed) <= MOST_PATHS else ["."]
        elif not request.paths and not asks_git:
            kept.append(".")
        return shlex.join(["neaten", *kept])


def without_options(
    arguments: list[str], flags: tuple[str, ...], valued: tuple[str, ...] = ()
) -> list[str]:
    """The arguments less these flags, and less these options with their values."""
    kept = []
    for before, word in zip(["", *arguments], arguments, strict=False):
        is_option = _names_one_of(word.partition("=")[0], flags + valued)
        if not is_option and not _names_one_of(before, valued):
            kept.append(word)
    return kept


def _names_one_of(word: str, options: tuple[str, ...]) -> bool:
    """`getopt` takes any start of a long option that no other has."""
    return len(word) > len("--") and any(name.startswith(word) for name in options)


def _inert(line: str) -> str:
    """GitHub's runner takes `##[` anywhere in a line for a command."""
    return line.replace("##[", "## [")
