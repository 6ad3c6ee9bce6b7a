"""What the tests share: running the command, and independent witnesses."""

import ast
import io
import os
import re
import shutil
import subprocess
import sys
import tokenize
import warnings
from pathlib import Path
from typing import NamedTuple
from unittest import SkipTest

ROOT = Path(__file__).resolve().parent.parent
BIN = Path(sys.executable).parent
UGLY = "x  =  [ 1 ]\n"
NEAT = "x = [1]\n"


class Result(NamedTuple):
    status: int
    stdout: bytes
    stderr: bytes

    @property
    def out(self):
        return self.stdout.decode().replace(os.linesep, "\n")

    @property
    def err(self):
        return self.stderr.decode().replace(os.linesep, "\n")


def call(*command, stdin=b"", cwd=None, env=None, **options):
    data = stdin.encode() if isinstance(stdin, str) else stdin
    environment = os.environ | (env or {})
    done = subprocess.run(
        command,
        input=data,
        capture_output=True,
        cwd=cwd,
        env=environment,
        timeout=600,
        **options,
    )
    return Result(done.returncode, done.stdout, done.stderr)


def neaten(*arguments, **options):
    result = call(str(BIN / "neaten"), *arguments, **options)
    assert b"Traceback" not in result.stderr
    return result


def git(*arguments, **options):
    if not shutil.which("git"):
        raise SkipTest("needs git")
    result = call("git", *arguments, **options)
    assert result.status == 0, result.err
    return result.out


def write(name, content=UGLY):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read(name):
    return Path(name).read_bytes().decode()


def commit_all(*flags):
    git("add", "-A")
    git("commit", "-q", "--no-verify", "-m", "change", *flags)


def reported(*arguments, **options):
    """The files that `--check` has findings for."""
    lines = neaten("--check", *arguments, **options).out.splitlines()
    return sorted({line.partition(":")[0].replace(os.sep, "/") for line in lines})


def apply_fixes(text, edits):
    """Each edit is (line, column, end_line, end_column, text)."""
    starts = [0, *(match.end() for match in re.finditer("\r\n|\r|\n", text))]
    ordered = sorted(edits, key=lambda edit: tuple(edit[:4]))
    for line, column, end_line, end_column, new in reversed(ordered):
        text = (
            text[: starts[line - 1] + column - 1]
            + new
            + text[starts[end_line - 1] + end_column - 1 :]
        )
    return text


def meaning(text, template_source=True, docstrings=True):
    """The `ast`, less docstring whitespace, the u prefix and `del` parentheses."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tree = ast.parse(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant):
            node.kind = None
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            if isinstance(node.value.value, str):
                words = node.value.value.split() if docstrings else []
                node.value.value = " ".join(words)
        elif type(node).__name__ == "Interpolation" and not template_source:
            node.str = ""
        elif isinstance(node, ast.Delete):
            while len(node.targets) == 1 and isinstance(node.targets[0], ast.Tuple):
                node.targets = node.targets[0].elts
    return ast.dump(tree)


def comments(text):
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    joined = "".join(token.string for token in tokens if token.type == tokenize.COMMENT)
    return sorted("".join(joined.split()).split("#"))
