import json
import os

import pytest
from support import BIN, ROOT, call, commit_all, git, neaten, write

from neaten.arguments import parse_arguments
from neaten.runner.jobs import Plan
from neaten.runner.run import Run

APP = {
    "app/__init__.py": "",
    "app/util.py": "def parse(): ...\n\n\nLIMIT = 1\n",
}
RENAMED = "def parse_all(): ...\n\n\nLIMIT = 1\n"


def put(files):
    for name, text in files.items():
        os.unlink(name) if text is None else write(name, text)


def findings(*flags):
    run = Run(
        parse_arguments(["--check", "--no-format", "--select=broken-import", *flags])
    )
    run.select(None)
    run.execute(Plan())
    lines = [line for each in run.outcomes if each.entries for line in each.entries[0]]
    return [line.rstrip().replace(" broken-import", "") for line in lines]


def after(before, change):
    put(before)
    commit_all()
    put(change)
    unstaged = findings("--since", "HEAD")
    git("add", "-A")
    staged = findings("--staged")
    assert unstaged == [line.replace("this commit", "this change") for line in staged]
    return staged


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("main.py", "from app.util import LIMIT, parse\n", "1:29"),
        (
            "app/a.py",
            "from .util import (\n    LIMIT,  # (a)\n    parse as p,\n)\n",
            "3:5",
        ),
        ("app/sub/a.py", "def f():\n    from ..util import parse\n", "2:24"),
        ("main.py", "import app.util\n\napp.util.parse().x\n", "3:1"),
        ("main.py", "import app.util as u\n\nprint(u.parse)\n", "3:7"),
        ("app/a.py", "from . import util\n\nutil.parse()\n", "3:1"),
        ("main.py", "from app.util import parse  # noqa\n", "1:22"),
        ("main.py", "from app.star import parse\n", "1:22"),
        ("main.py", "from app.alias import tools\n\ntools.parse\n", "3:1"),
    ],
)
def test_a_renamed_function(repo, name, text, place):
    passing = {
        "app/star.py": "from .util import *\n",
        "app/alias.py": "from . import util as tools\n",
    }
    assert after(APP | passing | {name: text}, {"app/util.py": RENAMED}) == [
        f"{name}:{place}: this commit removes `parse` from app/util.py; did you mean `parse_all`?"
    ]


def test_a_broken_re_export_is_reported_where_it_breaks(repo):
    files = {
        "app/__init__.py": "from .util import parse\n",
        "main.py": "from app import parse\n",
    }
    [line] = after(APP | files, {"app/util.py": RENAMED})
    assert line.startswith("app/__init__.py:1:19:")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("from .util import *\n", ""),
        ("from .util import parse\n", ""),
        ("__all__ = ['parse']\nparse = 1\n", "__all__ = []\nparse = 1\n"),
    ],
)
def test_a_name_that_is_no_longer_passed_on(repo, old, new):
    files = {"app/__init__.py": "from .api import *\n", "app/api.py": old}
    [line] = after(
        APP | files | {"main.py": "from app import parse\n"}, {"app/api.py": new}
    )
    assert line.startswith("main.py:1:17: this commit removes `parse` from app/")


@pytest.mark.parametrize(
    ("module", "importer", "text"),
    [
        ("app/util.py", "main.py", "from app.util import a, b\n"),
        ("app/util.py", "app/__init__.py", "from . import util\n"),
        ("src/lib1/util.py", "tests/test_a.py", "import lib1.util\n"),
        ("space/inner/util.py", "main.py", "from space.inner import util\n"),
        ("scripts/util.py", "scripts/run.py", "import util\n"),
        ("one/src/first/util.py", "two/second/a.py", "from first import util\n"),
    ],
)
def test_a_deleted_module_and_one_that_is_left_out(repo, module, importer, text):
    files = dict.fromkeys(["one/pyproject.toml", "two/setup.py", "app/__init__.py"], "")
    files |= {os.path.dirname(module) + "/other.py": "", module: "a = b = 1\n"}
    [line] = after(files | {importer: text}, {module: None})
    assert line.startswith(importer) and line.endswith(f"this commit removes {module}")
    write(importer, "")
    commit_all()
    put({module: "a = b = 1\n", importer: text})
    git("add", importer)
    for _ in range(2):
        [line] = findings("--staged")
        assert line.endswith(f" {module} is not in the commit: git add it")
        git("add", "-N", module)


def test_a_name_that_is_not_staged_and_one_that_is_nowhere(repo):
    put(APP)
    commit_all()
    write(
        "main.py",
        "from app.util import LIMITS, fresh\nimport app.utils\nimport numpy\n",
    )
    git("add", ".")
    write("app/util.py", APP["app/util.py"] + "fresh = 1\n")
    assert findings("--staged") == [
        "main.py:1:22: app/util.py has no `LIMITS`; did you mean `LIMIT`?",
        "main.py:1:30: `fresh` is only in the unstaged part of app/util.py: git add it",
        "main.py:2:8: there is no app/utils.py; did you mean `util`?",
    ]


@pytest.mark.parametrize("others", [0, 30])
def test_the_index_decides_who_uses_a_name(repo, others):
    git("config", "grep.lineNumber", "true")
    more = "".join(f"name{number} = 1\n" for number in range(others))
    user = "from app.util import \\\r\n    parse\r\n"
    put(
        APP
        | {"a.py": user, "b.py": "", "c.py": user, "app/util.py": "parse = 1\n" + more}
    )
    commit_all()
    write("app/util.py", "")
    git("add", ".")
    put({"a.py": "", "b.py": user})
    assert [line[:6] for line in findings("--staged")] == ["a.py:2", "c.py:2"]


@pytest.mark.parametrize(
    "files",
    [{"app/util.pyi": ""}, {"app/__init__.py": "sys.modules['app.old'] = new\n"}],
)
def test_a_module_that_might_be_made_counts_once_it_is_deleted(repo, files):
    files = APP | files | {"main.py": "import app.util\n"}
    assert len(after(files, {"app/util.py": None})) == 1
    assert findings(".") == []


def test_a_script_with_the_packages_name_hides_nothing(repo):
    files = {f"src/{name}": text for name, text in APP.items()}
    files |= {"app": "#!/bin/sh\n", "main.py": "from app.util import parse\n"}
    assert len(after(files, {"src/app/util.py": RENAMED})) == 1


def test_what_was_broken_before_counts_only_for_the_whole_tree(repo):
    broken = "from app.util import gone\n"
    change = {"a.py": broken + "x = 1\n", "b.py": None, "c.py": broken}
    assert after(APP | {"a.py": broken, "b.py": broken}, change) == []
    assert len(findings(".")) == 2
    os.rename(".git", ".away")
    assert neaten("--select=broken-import", ".").out.count("has no `gone`") == 2


@pytest.mark.parametrize(
    "files",
    [
        {"app/util.py": "def __getattr__(name): ...\n"},
        {"app/util.py": "globals().update(table)\n"},
        {"app/util.py": "import sys\nsetattr(sys.modules[__name__], word, 1)\n"},
        {"app/util.py": "from outside import *\n"},
        {"app/util.py": "def start():\n    global parse\n    parse = 1\n"},
        {"app/util.py": "from old import alias\nalias({'parse': 'new.parse'})\n"},
        {"app/util.py": "half(written\n"},
        {"app/util.py": None, "app/util.pyx": ""},
        {"app/util.py": None, ".gitignore": "util.py\n"},
        {"app/util.py": None, "app/util/__init__.py": "parse = 1\n"},
        {"app/util.py": None, "app/__init__.py": "__path__ = elsewhere\n"},
        dict.fromkeys(APP) | {f"src/{name}": text for name, text in APP.items()},
        dict.fromkeys(APP) | {"requirements.txt": "app==1\n"},
    ],
)
def test_silence_about_a_module_that_may_have_it(repo, files):
    put(APP | {"main.py": "from app.util import parse\n"})
    commit_all()
    put(files)
    git("add", "-A")
    assert [
        line for line in findings("--staged") + findings(".") if "main" in line
    ] == []


@pytest.mark.parametrize(
    "text",
    [
        "try:\n    from app.util import parse\nexcept ImportError:\n    pass\n",
        "try:\n    import fast\nexcept Exception:\n    from app.util import parse\n",
        "with suppress(ImportError):\n    from app.util import parse\n",
        "import sys\nsys.path.insert(0, 'old')\nfrom app.util import parse\n",
        "# /// script\n# dependencies = ['app==1']\n# ///\nfrom app.util import parse\n",
        "from app import util\nif hasattr(util, 'parse'):\n    util.parse()\n",
        "from app import util\ndef f(util):\n    util.parse()\n",
        "from app import util\nutil.parse = 1\n",
        "from app.util import parse  # noqa: broken-import\n",
    ],
)
def test_silence_about_a_file_that_may_expect_it(repo, text):
    assert after(APP | {"main.py": text}, {"app/util.py": RENAMED}) == []


@pytest.mark.parametrize(
    "files",
    [
        {"jobs/redis.py": "", "jobs/a.py": "from redis import Redis\n"},
        {"docker/run.py": "", "a.py": "from docker.errors import Error\n"},
        {
            "google/cloud/ours/__init__.py": "",
            "a.py": "from google.cloud import storage\n",
        },
        {
            "setup.py": "Extension('app._fast', [])\n",
            "app/a.py": "from . import _fast\n",
        },
        {"a.py": "import app\napp.debug = 1\n", "b.py": "import app\napp.debug\n"},
    ],
)
def test_silence_about_what_may_come_from_elsewhere(repo, files):
    put(APP | files)
    assert findings(".") == []


def test_other_files_are_only_checked_for_this_and_may_be_excluded(repo):
    messy = "from app.util import parse\nx  = undefined\n"
    put({"pyproject.toml": "[tool.neaten]\nlint = true\nignore-paths = ['old/']\n"})
    put({".pre-commit-config.yaml": "exclude: ^vendor/\nrepos: []\n"})
    put(APP | dict.fromkeys(["a.py", "old/a.py", "vendor/a.py"], messy))
    commit_all()
    git("rm", "-q", "app/util.py")
    result = neaten("--staged", "--fix", "--output-format=json")
    assert (result.status, result.out.count('"code"')) == (1, 1)
    assert "broken-import" in json.dumps(json.loads(result.out))
    assert git("status", "--porcelain") == "D  app/util.py\n"
    assert neaten("--staged", "--disable=broken-import").status == 0


def test_under_pre_commit_a_deletion_alone_is_checked(repo):
    import yaml

    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    [hook] = [each for each in hooks if each["id"] == "neaten-lint"]
    hook |= {"language": "system", "entry": f"{BIN}/{hook['entry']}"}
    write(
        ".pre-commit-config.yaml",
        yaml.dump({"repos": [{"repo": "local", "hooks": [hook]}]}),
    )
    put(APP | {"main.py": "from app.util import parse\n\nparse()\n"})
    commit_all()
    assert call(BIN / "pre-commit", "run").status == 0
    git("rm", "-q", "app/util.py")
    assert (
        "main.py:1:1: broken-import this commit removes"
        in call(BIN / "pre-commit", "run").out
    )


def test_the_cache_hides_nothing(repo):
    put(APP | {"main.py": "from app.util import parse\n" + "x = 1\n" * 20_000})
    os.utime("main.py")
    assert findings(".") == findings(".") == []
    write("app/util.py", RENAMED)
    assert len(findings(".")) == 1


def test_in_a_merge_the_other_sides_faults_are_not_ours(repo):
    put(APP)
    commit_all()
    git("checkout", "-qb", "other")
    write("theirs.py", "from app.util import gone, parse\n")
    commit_all()
    git("checkout", "-q", "main")
    write("app/util.py", RENAMED)
    commit_all()
    git("merge", "-q", "--no-commit", "other")
    [line] = findings("--staged")
    assert "`parse`" in line


OLD = "import os\nimport sys\n\nprint(os)\nprint(missing)\nprint(os, 1)\nprint(sys)\n"


@pytest.mark.parametrize("flags", [[], ["--staged"]])
@pytest.mark.parametrize("name", ["a.py", "renamed.py"])
@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("import os\n", ["3:7: undefined-name", "5:7: undefined-name"]),
        ("print(sys)\n", ["2:8: unused-import"]),
        ("print(os)\n", []),
    ],
)
def test_changed_lines_reports_what_a_deletion_causes(
    repo, flags, name, line, expected
):
    write("a.py", OLD)
    commit_all()
    os.unlink("a.py")
    write(name, OLD.replace(line, ""))
    git("add", "-A")
    lines = findings("--changed-lines", "--extend-select=F", *flags)
    assert [" ".join(each.partition(":")[2].split()[:2]) for each in lines] == expected
