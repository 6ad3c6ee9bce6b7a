import json
import os
import sys
from types import SimpleNamespace

import pytest
from github import Api, run_action
from platforms import as_root
from support import ROOT, call, commit_all, git, neaten, read, write

from neaten import check_source
from neaten.action.annotations import moved
from neaten.action.suggestions import suggestions_for
from neaten.action.summary import LIMIT, job_summary
from neaten.report import github
from neaten.report.model import FileReport

OLD = "old  = 1\n" + "a = 1\n" * 10
HOSTILE = "$(touch pwned)\n::error::```##[error].py"


@pytest.fixture(scope="module")
def runner_temp(tmp_path_factory):
    return tmp_path_factory.mktemp("runner")


@pytest.fixture
def pull(repo, runner_temp, tmp_path_factory):
    """A pull request whose base has moved on, checked out as its shallow test merge."""
    write("a.py", OLD)
    write("legacy.py")
    commit_all()
    base = git("rev-parse", "HEAD").strip()
    git("checkout", "-qb", "feature")
    write("a.py", OLD + "new = ['a',]\n")
    write(HOSTILE, "x  = '```'\n")
    write("neaten/__init__.py", 'open("pwned", "w")\n')
    commit_all()
    head = git("rev-parse", "HEAD").strip()
    git("checkout", "-q", "main")
    write("a.py", "moved = 1\n" + OLD)
    commit_all()
    git("checkout", "-qb", "merge")
    git("merge", "-q", "--no-ff", "--no-edit", "feature")
    git("config", "uploadpack.allowAnySHA1InWant", "true")
    workspace = tmp_path_factory.mktemp("workspace")
    git("clone", "-q", "--depth=1", repo.as_uri(), str(workspace))
    event = {
        "pull_request": {"number": 7, "base": {"sha": base}, "head": {"sha": head}}
    }
    api = Api(
        [{"filename": "image.png"}, {"filename": "a.py", "patch": "@@ -9,3 +9,4 @@"}]
    )
    variables = {
        "GITHUB_EVENT_PATH": str(write(repo / "event.json", json.dumps(event))),
        "GITHUB_STEP_SUMMARY": str(repo / "summary.md"),
        "GITHUB_API_URL": api.url,
        "GITHUB_REPOSITORY": "owner/name",
        "NEATEN_BUILD": "interpreted",
        "no_proxy": "127.0.0.1",
    }
    yield SimpleNamespace(
        api=api,
        head=head,
        variables=variables,
        workspace=workspace,
        run=lambda **inputs: run_action(workspace, runner_temp, variables, inputs),
    )
    api.shutdown()


@pytest.mark.parametrize(
    ("scope", "findings", "files"),
    [("all", "9", "3"), ("changed-files", "5", "2"), ("changed-lines", "4", "2")],
)
def test_scopes(pull, scope, findings, files):
    result, outputs = pull.run(scope=scope)
    assert (result.status, outputs["findings"], outputs["files"]) == (
        1,
        findings,
        files,
    )
    assert "::error file=a.py,line=12,endLine=12,col=11," in result.out
    assert "::a.py:12:11: " in result.out


def test_the_patch_the_summary_and_sarif(pull):
    result, outputs = pull.run(sarif="out/neaten.sarif", lint="true")
    assert all(
        line.startswith(("::error file=", "::warning title=", "neaten checked"))
        for line in result.out.splitlines()
    )
    assert not os.path.exists(pull.workspace / "pwned")
    assert "````text\n$(touch pwned)\\n::error::" in read("summary.md")
    assert "+new = [" in read("summary.md")
    assert (
        len(json.loads(read(pull.workspace / "out/neaten.sarif"))["runs"][0]["results"])
        == 9
    )
    git("apply", outputs["patch"], cwd=pull.workspace)
    assert neaten("--check", cwd=pull.workspace).status == 0
    assert pull.run()[0].status == 0


def test_fixes_and_selection(pull):
    source = "import os\nimport sys\n\nprint( sys, missing)\n"
    write(pull.workspace / "b.py", source)
    inputs = {"select": "F401,\nF821 I", "disable": "F821", "format": "false"}
    result, outputs = pull.run(paths="b.py", fix="true", **inputs)
    assert (result.status, outputs["findings"]) == (1, "1")
    git("apply", outputs["patch"], cwd=pull.workspace)
    assert read(pull.workspace / "b.py") == source.removeprefix("import os\n")


def test_a_finding_outside_the_diff(pull):
    write(pull.workspace / "user.py", "from legacy import x\n\nprint(x)\n")
    git("add", ".", cwd=pull.workspace)
    git("commit", "-m", "use", cwd=pull.workspace)
    before = git("rev-parse", "HEAD", cwd=pull.workspace).strip()
    write(pull.workspace / "legacy.py", "y = 1\n")
    write(pull.variables["GITHUB_EVENT_PATH"], json.dumps({"before": before}))
    result, outputs = pull.run(scope="changed-lines", lint="true")
    assert (result.status, outputs["findings"]) == (1, "1")
    assert "::error file=user.py,line=1," in result.out
    assert "user.py:1:20: broken-import this change removes `x`" in read("summary.md")


def test_inputs_stay_text(pull):
    result, _ = pull.run(paths="'$(touch pwned)'; touch pwned")
    assert result.status == 2
    assert not os.path.exists(pull.workspace / "pwned")


def test_suggestions_are_on_the_heads_diff_and_never_posted_twice(pull):
    pull.api.refusals = [
        (403, {"Retry-After": "0"}),
        (429, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "0"}),
    ]
    assert [pull.run(suggest="true")[1]["suggestions"] for _ in range(2)] == ["1", "0"]
    [review] = pull.api.reviews
    [comment] = review["comments"]
    assert (review["commit_id"], review["event"]) == (pull.head, "COMMENT")
    assert (comment["path"], comment["line"], "start_line" in comment) == (
        "a.py",
        12,
        False,
    )
    assert '```suggestion\nnew = [\n    "a",\n]\n```' in comment["body"]


@pytest.mark.parametrize(
    ("refusal", "reason"),
    [
        ((403, {}), "as on a fork"),
        ((422, {}), "HTTP 422: Refused"),
        ((403, {"Retry-After": "3600"}), "rate limited"),
        ((200, {"Content-Length": "99"}), "IncompleteRead"),
    ],
)
def test_a_refused_review_falls_back_to_annotations(pull, refusal, reason):
    pull.api.refusals = [refusal]
    result, outputs = pull.run(suggest="true", scope="changed-lines")
    assert (result.status, outputs["suggestions"]) == (1, "0")
    assert "::error file=a.py" in result.out
    assert reason in result.out.partition("::notice::No suggestions")[2]


def check_out(pull, commit):
    git("fetch", "-q", "--depth=1", "origin", commit, cwd=pull.workspace)
    git("checkout", "-q", "FETCH_HEAD", cwd=pull.workspace)


def test_pull_request_target_checks_a_copy_and_runs_none_of_its_code(pull):
    check_out(pull, "main")
    pull.variables["GITHUB_EVENT_NAME"] = "pull_request_target"
    result, outputs = pull.run(scope="changed-lines", suggest="true", sarif="s.sarif")
    assert (result.status, outputs["findings"], outputs["suggestions"]) == (1, "4", "1")
    assert "::error file=a.py,line=12," in result.out
    assert git("status", "--porcelain", cwd=pull.workspace) == "?? s.sarif\n"
    assert len(git("worktree", "list", cwd=pull.workspace).splitlines()) == 1
    result, _ = pull.run(args="--rules neaten/__init__.py")
    assert (result.status, "FileNotFoundError" in result.out) == (2, True)


@pytest.mark.parametrize(
    ("before", "ref", "findings"),
    [
        ("0" * 40, "refs/heads/feature", "4"),
        ("1" * 40, "refs/heads/feature", "4"),
        ("0" * 40, "refs/tags/v1", "9"),
    ],
)
def test_a_push_with_no_earlier_commit(pull, before, ref, findings):
    check_out(pull, "feature")
    event = {"before": before, "ref": ref, "repository": {"default_branch": "main"}}
    write(pull.variables["GITHUB_EVENT_PATH"], json.dumps(event))
    assert pull.run(scope="changed-lines")[1]["findings"] == findings


@as_root
def test_a_checkout_of_another_user_as_in_a_container(pull):
    call("chown", "-R", "1234", pull.workspace)
    before = read(os.environ["GIT_CONFIG_GLOBAL"])
    assert pull.run(scope="changed-lines")[1]["findings"] == "4"
    assert read(os.environ["GIT_CONFIG_GLOBAL"]) == before


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has these containers")
def test_python_is_told_where_its_library_is(tmp_path):
    python = write(tmp_path / "bin/python", '#!/bin/sh\necho "$LD_LIBRARY_PATH"\n')
    python.chmod(0o755)
    variables = {"NEATEN_PYTHON": str(python), "LD_LIBRARY_PATH": "/own"}
    result = call("bash", ROOT / "scripts/action-python.sh", python, env=variables)
    assert result.out == f"{tmp_path}/lib:/own\n"


def test_a_finding_on_a_line_of_the_base_gets_no_line():
    report = FileReport("a.py", "a.py", b"x  = 1\n", check_source("x  = 1\n"))
    [annotation] = github.entries(report, False)
    assert moved(annotation, {}).startswith("::error file=a.py,title=")


def test_a_checkout_in_a_subfolder(pull):
    inner = pull.workspace.rename(pull.workspace.with_name("moved"))
    pull.workspace.mkdir()
    inner.rename(pull.workspace / "source")
    _, outputs = pull.run(scope="changed-lines", **{"working-directory": "source"})
    assert outputs["findings"] == "4"


@pytest.mark.parametrize(
    ("source", "spans"),
    [
        ("if a:\n  if b:\n    c\n  # d\n\n  e\n\npass\nx  = 1\n", [(2, 6), (9, 9)]),
        ("if a:\n  b\n  '''\n\nc\n\n\n'''.d\n  e\n", [(2, 9)]),
        ("x = 1\ry=2\n\nz=1\n", []),
    ],
)
def test_each_suggestion_is_safe_alone(source, spans):
    report = FileReport("a.py", "a.py", source.encode(), check_source(source))
    assert [(each.first, each.last) for each in suggestions_for(report)] == spans


def test_the_summary_keeps_within_its_limit():
    text = job_summary(["é.py:1:1: spacing\n"] * 40_000, 1, b"+line\n" * 400_000)
    assert len(text.encode()) <= LIMIT
    assert text.count("spacing") == 40_000
    assert "did not fit" in text
