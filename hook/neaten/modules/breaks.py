"""The references that are broken in a snapshot, or that a change has broken."""

import re
from collections.abc import Callable, Iterable, Iterator
from posixpath import basename, dirname

from neaten.modules.references import Reference
from neaten.modules.resolver import Missing, Resolver, is_found
from neaten.modules.snapshot import Snapshot
from neaten.records import Record

# A line that may ask another module for a word in it: as an attribute, in a `from`
# import, or in the list of one. Most lines with `os`, say, are none of these.
MAY_ASK = (
    rb"(?<!self)(?<!cls)\.\s*(?:%b)\b|\bfrom\b.*\bimport\b"
    rb"|^(?!\s*import\b)[\w\s,)\\\x80-\xff]*(?:#.*)?$"
)

Search = Callable[[set[str]], Iterable[tuple[str, bytes]]]  # words to files and lines


class Break(Record):
    importer: str
    reference: Reference
    missing: Missing
    was_there: bool = False  # before the change


def breaks_in(resolver: Resolver, importers: Iterable[str]) -> Iterator[Break]:
    """Uncertain ones too."""
    for importer in importers:
        yield from _breaks(resolver, importer, resolver.snapshot.references(importer))


def _breaks(
    resolver: Resolver, importer: str, references: Iterable[Reference]
) -> Iterator[Break]:
    for reference in sorted(references):
        result = resolver.resolve(importer, reference)
        # A script named `redis.py` that imports `redis` means another.
        if isinstance(result, Missing) and not (
            result.within
            and result.within.file == importer
            and "." not in reference.module
            and not importer.endswith("__init__.py")
        ):
            yield Break(importer, reference, result)


class Change:
    """It costs by its own size: other files are read only if it removes something."""

    def __init__(
        self, old: Snapshot, new: Snapshot, paths: list[str], base: str | None
    ) -> None:
        self.base = base
        self.old, self.new = Resolver(old), Resolver(new)
        self.paths = [path for path in paths if path.endswith(".py")]
        self.others = [path for path in paths if not path.endswith(".py")]

    def breaks(self, mentioning: Search) -> Iterator[Break]:
        old, new = self.old.snapshot, self.new.snapshot
        before = {path: old.references(path) for path in self.paths}
        after = {path: new.references(path) for path in self.paths}
        suspects = {path: after[path] - before[path] for path in self.paths}
        gone = [path for path in self.paths if new.read(path) is None]
        if removed := {word for path in self.paths for word in self._removed(path)}:
            pattern = MAY_ASK % "|".join(removed).encode()
            may_ask = re.compile(pattern + rb"|\bimport\b" if gone else pattern).search
            for path in {path for path, line in mentioning(removed) if may_ask(line)}:
                suspects.setdefault(path, set()).update(
                    reference
                    for reference in after.get(path) or new.references(path)
                    if not removed.isdisjoint(_words(reference))
                )
        for path, references in suspects.items():
            for found in _breaks(self.new, path, references):
                reference = found.reference
                # A new file may be an old one that has moved, with its old faults.
                homes = [path] if reference in before.get(path, [reference]) else []
                if old.read(path) is None:
                    homes = [each for each in gone if reference in before[each]]
                if is_found(self.old.resolve(path, reference)):
                    yield found._replace(was_there=True)
                elif not homes:
                    yield found
                elif all(is_found(self.old.resolve(each, reference)) for each in homes):
                    yield found

    def _removed(self, path: str) -> set[str]:
        """The names and modules that are gone with this file's change."""
        old, new = self.old.snapshot, self.new.snapshot
        if old.read(path) is None:
            return set()
        was, now = old.exports(path), new.exports(path)
        words = was.names.keys() - now.names.keys()
        if now.lists_all and not was.lists_all:
            words |= was.names.keys() - now.listed
        words |= was.listed - now.listed
        for star in set(was.stars).difference(now.stars):
            words |= self.old.star_names(path, star)
        if new.read(path) is None:
            stem = path.removesuffix(".py").removesuffix("/__init__")
            if not self._has_successor(stem) and not path.endswith("__init__.py"):
                words = set()  # whoever asks for these names the module too
            words.add(basename(stem))
            while (stem := dirname(stem)) and not new.starting(f"{stem}/"):
                words.add(basename(stem))
        return {word for word in words if word.isidentifier()}

    def _has_successor(self, stem: str) -> bool:
        """As when `a.py` becomes `a/__init__.py`, or moves to another root."""
        ends = (f"/{basename(stem)}.py", f"/{basename(stem)}/__init__.py")
        return any(
            f"/{path}".endswith(ends) and self.new.snapshot.read(path) is not None
            for path in self.paths
        )

    def added(self) -> list[str]:
        return [path for path in self.paths if self.old.snapshot.read(path) is None]


def _words(reference: Reference) -> Iterable[str]:
    """Those whose absence this reference would show."""
    return reference.names[-1:] or reference.module.split(".")
