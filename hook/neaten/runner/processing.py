"""Processing one file, from its bytes to its outcome."""

import os
from collections.abc import Callable
from functools import partial

from neaten.engine.changed import Region, line_spans
from neaten.engine.composing import Mapping
from neaten.engine.findings import Finding, make_findings, tally
from neaten.engine.formatter import Formatter
from neaten.engine.reviewing import Review, Scope, review
from neaten.lint.notes import Notes
from neaten.project.git import relative, repository_root
from neaten.report import FOR_PEOPLE, load_format
from neaten.report.model import FileReport
from neaten.report.terminal import printable
from neaten.runner.jobs import CLEAN, Outcome, Plan, Task
from neaten.sources.documents import Document
from neaten.sources.files import read_file, replace_file
from neaten.style.edits import Edit, apply_edits
from neaten.syntax.errors import SourceError


def kind_of(task: Task) -> str:
    if task.path.endswith(".ipynb") or task.config.values.get("ipynb"):
        return "notebook"
    if task.path.endswith((".md", ".markdown")):
        return "markdown"
    return "rst" if task.path.endswith(".rst") else "python"


def project_path(task: Task) -> str:
    """From the repository's root, or else from the current folder."""
    if task.name == "-":
        return task.name
    return relative(
        task.path,
        repository_root(os.getcwd())
        or repository_root(os.path.dirname(task.path))
        or os.getcwd(),
    )


class Processor:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.formatter = Formatter()

    def process(self, task: Task) -> Outcome:
        text = b""
        try:
            raw = read_file(task.path) if task.content is None else task.content
            document = Document(raw, kind_of(task) == "python")
            text = document.text
            result = self.review(task, text)
            return (
                self._conclude(task, document, result)
                if result.edits or result.unfixed
                else CLEAN
            )
        except SourceError as error:
            return self.failure(task, error, text)
        except OSError as error:
            return self.failure(
                task, SourceError("io", error.strerror or str(error), 1, 1)
            )
        except MemoryError:
            self.formatter = Formatter()
            return self.failure(
                task, SourceError("limit", "there is not enough memory", 1, 1)
            )
        except Exception as error:
            message = f"neaten failed with {error!r}; please report this"
            return self.failure(task, SourceError("unsafe", message, 1, 1))

    def failure(self, task: Task, error: SourceError, text: bytes = b"") -> Outcome:
        place = (error.line, error.column)
        finding = Finding(*place, *place, error.code, error.message, None)
        return Outcome(
            self._entries(task, text, [finding]), {error.code: 1}, has_failed=True
        )

    def review(self, task: Task, text: bytes) -> Review:
        config = task.config
        options = config.options
        kind = kind_of(task)
        if task.path.endswith(".pyi") or self.plan.line_ranges:
            options = options._replace(
                pyi=options.pyi or task.path.endswith(".pyi"),
                line_ranges=self.plan.line_ranges,
            )
        scope = Scope(config.rules, self._extra_rules(task), task.changed_lines)
        if kind == "python":
            return review(self.formatter, text, options, scope)
        if kind == "notebook":
            from neaten.sources.notebooks import review_notebook

            magics = set(config.values.get("python-cell-magics", ()))
            result = review_notebook(self.formatter, text, options, scope, magics)
        else:
            from neaten.sources.docs import doc_snippets
            from neaten.sources.snippets import format_snippets

            snippets = doc_snippets(text, kind == "markdown")
            result = Review(
                format_snippets(self.formatter, text, snippets, options), []
            )
        ranges = self.plan.line_ranges or task.changed_lines
        if ranges is None:
            return result
        region = Region(line_spans(text, ranges))
        return Review(
            region.keep(result.edits), list(filter(region.holds, result.unfixed))
        )

    def _extra_rules(self, task: Task) -> tuple[Callable[[Notes], None], ...]:
        config = task.config
        extra: list[Callable[[Notes], None]] = []
        if self.plan.rule_paths or config.values.get("lint"):
            from neaten.lint.loading import load_rules

            if rules := [
                rule
                for rule in load_rules(
                    self.plan.rule_paths, bool(config.values.get("lint"))
                )
                if config.runs(rule.code)
            ]:
                from neaten.lint.cst import run_rules

                extra.append(partial(run_rules, rules=rules))
        if config.values.get("docs") and not self.plan.line_ranges:
            from neaten.sources.docs import fix_doctests

            extra.append(partial(fix_doctests, options=config.options))
        return tuple(extra)

    def _conclude(self, task: Task, document: Document, result: Review) -> Outcome:
        plan = self.plan
        edits = result.edits
        patch = (
            self._patch(task, document, edits) if plan.makes_patch and edits else b""
        )
        new = (
            apply_edits(document.raw, document.raw_edits(edits))
            if plan.writes and edits
            else None
        )
        if new is not None and task.content is None:
            replace_file(task.path, document.raw, new)
        counts, entries = self._describe(
            task, document.text, result, is_rewritten=new is not None
        )
        work_tree = (
            self._work_tree(task, document, edits, new)
            if task.is_staged and new is not None
            else None
        )
        content = None if task.content is None else new
        return Outcome(
            entries,
            counts,
            len(result.unfixed),
            bool(edits),
            False,
            patch,
            content,
            work_tree,
        )

    def _describe(
        self, task: Task, text: bytes, result: Review, is_rewritten: bool
    ) -> tuple[dict[str, int], tuple[list[str], ...]]:
        plan = self.plan
        counts, edits = tally(result.edits, result.unfixed, plan.most_fixes)
        with_fixes = plan.formats != ("text",)
        is_for_people = plan.formats[0] in FOR_PEOPLE
        if not is_rewritten or not is_for_people:
            entries = self._entries(
                task, text, make_findings(text, edits, result.unfixed, with_fixes)
            )
        else:
            # What is left to do is best shown where it now stands.
            entries = self._entries(
                task, text, make_findings(text, edits, [], with_fixes)
            )
        hidden = sum(counts.values()) - len(result.unfixed) - (plan.most_fixes or 0)
        if plan.most_fixes and hidden > 0:
            entries[0].append(
                f"{printable(task.name)}: and {hidden} more (-v lists them all)\n"
            )
        if is_rewritten and is_for_people and result.unfixed:
            mapping = Mapping(result.edits)
            for cause in result.unfixed:
                cause.start, cause.end = mapping.forward(cause.start), mapping.forward(
                    cause.end
                )
            text = apply_edits(text, result.edits)
            entries[0].extend(
                self._entries(
                    task, text, make_findings(text, [], result.unfixed, False)
                )[0]
            )
        return counts, entries

    def _entries(
        self, task: Task, text: bytes, findings: list[Finding]
    ) -> tuple[list[str], ...]:
        report = FileReport(task.name, project_path(task), text, findings)
        return tuple(
            load_format(name).entries(report, self.plan.color)
            for name in self.plan.formats
        )

    def _patch(self, task: Task, document: Document, edits: list[Edit]) -> bytes:
        from neaten.report.patch import patch_bytes, patch_for_people

        if self.plan.patch_is_shown:
            return patch_for_people(
                project_path(task), document, edits, self.plan.patch_color
            )
        return patch_bytes(project_path(task), document, edits)

    def _work_tree(
        self, task: Task, staged: Document, edits: list[Edit], new: bytes
    ) -> tuple[bytes, bytes] | None:
        is_python = kind_of(task) == "python"
        try:
            raw = None if os.path.islink(task.path) else read_file(task.path)
            if raw is None or raw == staged.raw:
                return None if raw is None else (raw, new)
            from neaten.sources.transfer import transfer

            work = Document(raw, is_python)
            moved = transfer(
                staged.text, edits, work.text, self.formatter if is_python else None
            )
            return (raw, apply_edits(raw, work.raw_edits(moved))) if moved else None
        except (OSError, SourceError):
            return None  # deleted or unreadable: that too is an unstaged edit
