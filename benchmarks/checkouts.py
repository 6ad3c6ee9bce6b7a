"""Running tools on a throwaway copy of a git checkout."""

import hashlib
import json
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from corpus import CACHE

SOURCES = (".py", ".pyi", ".ipynb")
CONFIGS = (".toml", ".cfg", ".ini", ".flake8", ".editorconfig", "ignore")
PIN = re.compile(rb"^required[-_]version *=.*", re.MULTILINE)
REFUSAL = re.compile(r"^(ruff failed|Error:|ERROR:|Traceback)", re.MULTILINE)
# The files in which each tool keeps its config, and the heading that it has there.
HEADINGS = {
    "black": {"pyproject.toml": r"tool\.black"},
    "ruff": {"pyproject.toml": r"tool\.ruff", "ruff.toml": "", ".ruff.toml": ""},
    "isort": {
        "pyproject.toml": r"tool\.isort",
        ".isort.cfg": "",
        "setup.cfg": "(tool:)?isort",
        "tox.ini": "(tool:)?isort",
    },
}


class ToolError(Exception):
    pass


class Checkout:
    def __init__(self, root):
        self.root = root
        self.commit = self._git("rev-parse", "HEAD")
        self.names = self._git("ls-files", "-z").split("\0")[:-1]
        self.sources = {
            name: (root / name).read_bytes()
            for name in self.names
            if name.endswith(SOURCES) and self._is_plain_file(name)
        }

    def _git(self, *arguments):
        return subprocess.check_output(["git", "-C", self.root, *arguments], text=True)

    def _is_plain_file(self, name):
        return (self.root / name).is_file() and not (self.root / name).is_symlink()

    def configures(self, tool):
        for name, heading in HEADINGS[tool].items():
            if self._is_plain_file(name):
                text = (self.root / name).read_text(errors="replace")
                if not heading or re.search(rf"^\[{heading}[].]", text, re.MULTILINE):
                    return True
        return False

    @contextmanager
    def copy(self, sources):
        """The configs and `sources`, in a new repository that has all the folders."""
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary, self.root.name).resolve()
            for parent in {(folder / name).parent for name in self.names}:
                parent.mkdir(parents=True, exist_ok=True)
            for name in self.names:
                if name in sources:
                    (folder / name).write_bytes(sources[name])
                elif name.endswith(CONFIGS) and self._is_plain_file(name):
                    config = (self.root / name).read_bytes()
                    (folder / name).write_bytes(PIN.sub(b"", config))
            subprocess.run(["git", "init", "-q", "--template=", folder], check=True)
            yield folder

    def run(self, command, sources):
        """The command's output, and the new text of the files that it rewrites."""
        with self.copy(sources) as folder:
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
            texts = {name: (folder / name).read_bytes() for name in sources}
        changed = {
            name: text.decode(errors="surrogateescape")
            for name, text in texts.items()
            if text != sources[name]
        }
        # One file that does not parse gives an error status too.
        is_refused = done.returncode and REFUSAL.search(done.stderr) and not changed
        if is_refused or (done.returncode == 2 and "parse" not in done.stderr):
            raise ToolError(" ".join(done.stderr.split())[-300:])
        return done.stdout.replace(f"{folder}/", ""), changed

    def run_oracle(self, tool, arguments, sources):
        """The same for an installed tool, whose results are kept on disk."""
        key = repr((version(tool), arguments, self.commit, sources)).encode()
        path = CACHE / "checkouts" / hashlib.sha256(key).hexdigest()
        if not path.exists():
            result = self.run([sys.executable, "-P", "-m", tool, *arguments], sources)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(result))
        return json.loads(path.read_text())
