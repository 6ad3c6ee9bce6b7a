"""The Action's main step. Its inputs come through the environment, and stay text."""

import os
import shlex
import sys
import tempfile
from contextlib import ExitStack, suppress
from typing import Any

from neaten.action.annotations import lines_at_head, moved
from neaten.action.api import Api, ApiError
from neaten.action.checkout import inside_copy_of, lacks_the_change, trust_checkout
from neaten.action.event import fetch_base, fetch_merge_base, load_event
from neaten.action.suggestions import commentable, post_review, why_not_posted
from neaten.action.summary import job_summary
from neaten.arguments import parse_arguments
from neaten.engine.findings import make_findings
from neaten.git.changed_lines import changed_lines
from neaten.git.repository import current_root, git
from neaten.report import load_format
from neaten.report.github import command
from neaten.report.model import FileReport
from neaten.report.terminal import count
from neaten.runner.describing import project_path
from neaten.runner.jobs import Plan, Task
from neaten.runner.processing import Processor, kind_of
from neaten.runner.request import Request
from neaten.runner.run import MISUSED, Run
from neaten.settings.keys import UsageError
from neaten.sources.documents import Document
from neaten.text.errors import SourceError

SCOPES = ("all", "changed-files", "changed-lines")


def given(name: str) -> str:
    return os.environ.get("NEATEN_" + name.upper().replace("-", "_"), "").strip()


def is_on(name: str) -> bool:
    if given(name).lower() not in ("", "true", "false"):
        raise UsageError(f"the input {name} must be true or false")
    return given(name).lower() == "true"


def words(name: str) -> list[str]:
    try:
        return shlex.split(given(name))
    except ValueError as error:
        raise UsageError(f"the input {name}: {error}") from None


def notice(message: str) -> None:
    print(command("notice", message), end="")


def arguments(event: dict[str, Any]) -> list[str]:
    scope = given("scope") or "all"
    if scope not in SCOPES:
        raise UsageError(f"the input scope must be one of: {', '.join(SCOPES)}")
    flags = ["--check", "--no-cache"]
    flags += [f"--{name}" for name in ("lint", "fix", "unsafe-fixes") if is_on(name)]
    if given("format") and not is_on("format"):
        flags.append("--no-format")
    for name in ("select", "extend-select", "disable"):
        if rules := given(name).replace(",", " ").split():
            flags.append(f"--{name}={','.join(rules)}")
    flags += words("args")
    if scope != "all":
        if base := fetch_base(current_root(), event):
            flags += ["--since", base]
            if scope == "changed-lines":
                flags.append("--changed-lines")
        else:
            notice("This event has no base commit, so all files are checked.")
    return [*flags, "--", *words("paths")]


def append_to(variable: str, text: str) -> None:
    if os.environ.get(variable):
        with open(os.environ[variable], "a", encoding="utf-8") as file:
            file.write(text)


def report_on(processor: Processor, task: Task, raw: bytes) -> FileReport:
    path = project_path(task)
    text = Document(raw, kind_of(task) == "python").text
    edits = processor.review(task, text).edits
    return FileReport(path, path, text, make_findings(text, edits, [], with_fixes=True))


def reports_at_head(
    run: Run, pull: dict[str, Any], paths: set[str]
) -> list[FileReport]:
    """A review is of the head commit, whose lines can differ from the test merge's."""
    root = current_root()
    head = pull["head"]["sha"]
    base = fetch_merge_base(root, pull["base"]["sha"], head)
    lines = None
    if run.request.changed_lines:
        lines = changed_lines(root, list(paths), base, head)
    processor = Processor(Plan(rule_paths=run.request.rules))
    reports = []
    for task, outcome in zip(run.selection.tasks, run.outcomes, strict=True):
        path = project_path(task)
        if not outcome.is_changed or path not in paths:
            continue
        ranges = None if lines is None else lines.get(path, ())
        task = task._replace(changed_lines=ranges)
        raw = git(root, "cat-file", "blob", f"{head}:{path}", allow=128)
        with suppress(SourceError):
            reports.append(report_on(processor, task, raw))
    return reports


def suggest(run: Run, pull: dict[str, Any]) -> int:
    url = os.environ.get("GITHUB_API_URL", "https://api.github.com")
    api = Api(f"{url}/repos/{os.environ['GITHUB_REPOSITORY']}", given("token"))
    try:
        hunks = commentable(api, pull["number"])
        return post_review(api, pull, reports_at_head(run, pull, set(hunks)), hunks)
    except (ApiError, UsageError) as error:
        reason = why_not_posted(error) if isinstance(error, ApiError) else str(error)
        notice(f"No suggestions were posted: {reason}. See the annotations.")
        return 0


def save_patch(patch: bytes) -> str:
    """Returns the file's path."""
    folder = os.environ.get("RUNNER_TEMP")
    descriptor, path = tempfile.mkstemp(".patch", "neaten-", folder)
    with open(descriptor, "wb") as file:
        file.write(patch)
    return path


def save_sarif(path: str, entries: list[str]) -> None:
    os.makedirs(os.path.dirname(os.path.abspath(path)), exist_ok=True)
    with open(path, "w", encoding="utf-8") as file:
        file.writelines(load_format("sarif").document(entries, notice))


def annotations(run: Run, pull: dict[str, Any] | None) -> list[str]:
    found = {
        project_path(task): outcome.entries[0]
        for task, outcome in zip(run.selection.tasks, run.outcomes, strict=True)
        if outcome.counts
    }
    places = {}
    try:
        if pull and found:
            places = lines_at_head(pull["head"]["sha"], set(found))
    except (UsageError, OSError, SourceError) as error:
        notice(f"Annotations are on the test merge's lines, not the head's: {error}")
    return [
        moved(entry, places[path]) if path in places else entry
        for path, entries in found.items()
        for entry in entries
    ]


def main() -> int:
    event = load_event()
    pull = event.get("pull_request")
    os.chdir(given("directory") or ".")
    workspace = os.getcwd()
    with ExitStack() as stack:
        temporary = tempfile.TemporaryDirectory(dir=os.environ.get("RUNNER_TEMP"))
        scratch = stack.enter_context(temporary)
        trust_checkout(scratch)
        if pull and lacks_the_change(pull):
            notice("The checkout lacks this pull request, so a copy of it is checked.")
            stack.enter_context(inside_copy_of(pull, scratch))
        request = parse_arguments(arguments(event))
        # Rules are code, so they come from the workflow's own checkout, never the copy.
        rules = tuple(os.path.join(workspace, path) for path in request.rules)
        return check(request._replace(rules=rules), pull, workspace)


def check(request: Request, pull: dict[str, Any] | None, workspace: str) -> int:
    suggests = is_on("suggest")
    run = Run(request)
    run.select(None)
    sarif_path = given("sarif")
    formats = ("github", "text", "sarif") if sarif_path else ("github", "text")
    run.execute(Plan(makes_patch=True, formats=formats))
    found = [outcome for outcome in run.outcomes if outcome.counts]
    entries = {
        name: [entry for outcome in found for entry in outcome.entries[index]]
        for index, name in enumerate(formats)
    }
    for warning in dict.fromkeys(run.warnings):
        print(command("warning", warning, title="neaten"), end="")
    sys.stdout.writelines(annotations(run, pull))

    patch = b"".join(outcome.patch for outcome in found)
    patch_path = save_patch(patch)
    if sarif_path:
        save_sarif(os.path.join(workspace, sarif_path), entries["sarif"])
    append_to("GITHUB_STEP_SUMMARY", job_summary(entries["text"], len(found), patch))

    posted = 0
    if suggests and patch and pull:
        posted = suggest(run, pull)
    outputs = {
        "findings": len(entries["text"]),
        "files": len(found),
        "errors": sum(outcome.has_failed for outcome in found),
        "suggestions": posted,
        "patch": patch_path,
    }
    lines = [f"{name}={value}\n" for name, value in outputs.items()]
    append_to("GITHUB_OUTPUT", "".join(lines))
    checked = count(len(run.outcomes), "file")
    print(f"neaten checked {checked}: {count(len(entries['text']), 'finding')}.")
    return run.status()


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (UsageError, OSError) as error:
        print(command("error", str(error), title="neaten"), end="")
        sys.exit(MISUSED)
