"""Why a reference is broken, in words; or that it may not be."""

import re
from collections.abc import Iterable
from functools import cached_property
from posixpath import basename, splitext

from neaten.modules.breaks import Break, Change
from neaten.modules.resolver import Missing
from neaten.modules.snapshot import Snapshot
from neaten.project.versions import Versions

BUILD_FILES = ("setup.py", "setup.cfg", "pyproject.toml", "meson.build", "Cargo.toml")
MORE_BUILD_FILES = (
    r"(?:CMakeLists\.txt|Makefile|(?:setup|build)_?\w*\.py|requirements.*\.(?:txt|in))"
)
GENERATED = ("_pb2", "_pb2_grpc")  # by protoc


class Causes:
    def __init__(self, versions: Versions, change: Change | None) -> None:
        self.versions = versions
        self.current = versions.current
        self.change = change
        self.subject = "this commit" if versions.is_staged else "this change"

    def explain(self, breaks: list[Break]) -> dict[Break, str]:
        """Only those that nothing excuses."""
        messages = {each: text for each in breaks if (text := self._cause(each))}
        files = {each: _module_files(each.missing) for each in messages}
        ignored = self.versions.ignored(sorted(set().union(*files.values())))
        assigned = self._assigned(
            {each.missing.name for each in messages if each.missing.within}
        )
        return {
            each: text
            for each, text in messages.items()
            if ignored.isdisjoint(files[each])
            and (each.was_there or each.missing.name not in assigned)
        }

    def _cause(self, found: Break) -> str | None:
        missing = found.missing
        name, file = missing.name, missing.within.file if missing.within else ""
        if self.versions.is_staged and (unstaged := self._unstaged(found)):
            return unstaged
        quoted = _times_quoted(missing, self.current)
        if found.was_there and self.change:
            is_shimmed = quoted > _times_quoted(missing, self.change.old.snapshot)
            return None if is_shimmed else self._removal(found, self.change)
        if quoted or not missing.is_certain or (missing.stems and self._is_built(name)):
            return None
        if file and found.reference.names:
            return f"{file} has no `{name}`{_hint(name, self._offered(missing))}"
        hint = _hint(name, self._offered(missing))
        return f"there is no {missing.stems[0]}.py{hint}"

    def _unstaged(self, found: Break) -> str | None:
        """What is on the disk, but not in the index."""
        missing, disk = found.missing, self.versions.work_tree
        rest = found.reference.module.partition(f"{missing.name}.")[2].replace(".", "/")
        files = _module_files(missing)
        for stem in missing.stems:  # a new namespace package has only its modules
            for below in filter(None, [rest, *found.reference.names[:1]]):
                files += [f"{stem}/{below}.py", f"{stem}/{below}/__init__.py"]
        if missing.within and not missing.within.file:
            files.append(f"{missing.within.stem}/__init__.py")
        for file in files:
            if self.versions.is_on_disk(file) and not self.current.has(file):
                if not self.versions.ignored([file]):
                    return f"{file} is not in the commit: git add it"
        for file in missing.searched:
            if (
                missing.name
                in disk.exports(file).names.keys()
                - self.current.exports(file).names.keys()
            ):
                place = f"the unstaged part of {file}"
                return f"`{missing.name}` is only in {place}: git add it"
        return None

    def _removal(self, found: Break, change: Change) -> str | None:
        missing, old = found.missing, change.old.snapshot
        name = missing.name
        if missing.within is None and self._is_provided_anew(name, change):
            return None
        if missing.may_be_made and self._may_make_it_now(name, change):
            return None
        for file in missing.searched:
            had, has = old.exports(file).names, self.current.exports(file).names
            if name in had and name not in has:
                fresh = [each for each in has if each not in had]
                hint = _hint(name, fresh, 0.4) or _hint(name, list(has), 0.8)
                return f"{self.subject} removes `{name}` from {file}{hint}"
        for stem in missing.stems:
            gone = f"{stem}.py" if old.has(f"{stem}.py") else f"{stem}/"
            if old.starting(gone):
                added = change.added()
                moved = [
                    path
                    for path in added
                    if old.read(gone) == self.current.read(path) != b""
                ]
                stems = {splitext(basename(path))[0]: path for path in added}
                close = [stems[each] for each in _closest(name, stems, 0.6)]
                hint = "".join(
                    f"; did you mean {path}?" for path in (moved or close)[:1]
                )
                return f"{self.subject} removes {gone}{hint}"
        assert missing.within
        owner = missing.within.file or f"{missing.within.stem}/"
        return f"{self.subject} removes `{name}` from {owner}"

    def _is_provided_anew(self, name: str, change: Change) -> bool:
        """A top-level module may have moved to another root, or become a dependency."""
        if any(
            f"/{name}/" in f"/{path.removesuffix('.py')}/" for path in change.added()
        ):
            return True
        word = re.compile(rb"(?i)\b%b\b" % name.replace("_", "[-_]").encode())
        return any(
            len(word.findall(self.versions.text(path)))
            > len(word.findall(self.versions.text(path, change.base)))
            for path in change.others
            if _is_build_file(path)
        )

    def _may_make_it_now(self, name: str, change: Change) -> bool:
        """As when a module moves and `sys.modules` gets an alias, or is compiled."""
        return any(map(_is_build_file, change.others)) or any(
            self.current.exports(path).makes_modules or basename(path) == f"{name}.py"
            for path in change.paths
            if self.current.has(path)
        )

    def _is_built(self, name: str) -> bool:
        """An extension or a generated module is named by what builds it."""
        mention = rb"(?:[\"'(]|\w[./])%b(?:\.py)?(?:[\"']|\s)" % name.encode()
        return (
            name.endswith(GENERATED) or re.search(mention, self._build_text) is not None
        )

    @cached_property
    def _build_text(self) -> bytes:
        return b"\n".join(
            map(self.versions.text, filter(_is_build_file, self.current.files))
        )

    def _assigned(self, names: set[str]) -> set[str]:
        """Those that some file may put into a module, as in `config.debug = True`."""
        if not names:
            return set()
        words = "|".join(names).encode()
        sets = re.compile(
            rb"(?<!\bself)(?<!\bcls)\.(%b) *(?::[^=\n]+)?=[^=]"
            rb"|setattr\(.*[\"'](%b)[\"']" % (words, words)
        )
        return {
            (first or second).decode()
            for _, line in self.versions.mentioning(names)
            for first, second in sets.findall(line + b"\n")
        }

    def _offered(self, missing: Missing) -> list[str]:
        assert missing.within
        stem, file, _ = missing.within
        inside = (path[len(stem) + 1 :] for path in self.current.starting(f"{stem}/"))
        modules = {
            path.partition("/")[0].removesuffix(".py")
            for path in inside
            if path.endswith(".py")
        }
        return [*sorted(modules), *(self.current.exports(file).names if file else ())]


def _times_quoted(missing: Missing, snapshot: Snapshot) -> int:
    """A module may hand a name to a helper that makes it, as for a deprecated alias."""
    quoted = re.compile(rb"[\"']%b[\"']" % missing.name.encode())
    return sum(
        len(quoted.findall(snapshot.read(file) or b"")) for file in missing.searched
    )


def _module_files(missing: Missing) -> list[str]:
    return [stem + end for stem in missing.stems for end in (".py", "/__init__.py")]


def _is_build_file(path: str) -> bool:
    name = basename(path)
    return name in BUILD_FILES or re.fullmatch(MORE_BUILD_FILES, name) is not None


def _closest(name: str, known: Iterable[str], likeness: float) -> list[str]:
    from difflib import get_close_matches

    return get_close_matches(
        name, [each for each in known if each != name], 1, likeness
    )


def _hint(name: str, known: list[str], likeness: float = 0.7) -> str:
    close = _closest(name, known, likeness)
    return f"; did you mean `{close[0]}`?" if close else ""
