"""Following a reference through a snapshot, as Python would. In doubt: unknown."""

from enum import Enum
from posixpath import basename, dirname, join
from types import ModuleType

from neaten.modules.references import Reference
from neaten.modules.roots import Roots, is_standard
from neaten.modules.snapshot import Snapshot
from neaten.records import Record

ALWAYS_THERE = {*dir(ModuleType("")), "__file__", "__path__", "__cached__"}
ALWAYS_THERE |= {"__dict__", "__builtins__", "__annotations__", "__annotate__"}
NOT_SOURCES = (".py", ".md", ".rst", ".txt", ".json", ".toml", ".yaml", ".yml", ".html")
MOST_STEPS = 40  # through aliases and star imports


class Answer(Enum):
    VALUE = "it is there, and is no module of the project"
    UNKNOWN = "there is no telling"


class Module(Record):
    stem: str  # its path, less `.py` or `/__init__.py`
    file: str  # empty for a namespace package
    is_certain: bool  # else an installed package of the same name may be meant


class Missing(Record):
    """Unless it is certain, it counts only where we know that it was or should be."""

    name: str
    within: Module | None  # None at the top level
    stems: tuple[str, ...]  # where it would be, were it a module
    is_certain: bool
    searched: tuple[str, ...] = ()  # the files where it would be, were it a name
    may_be_made: bool = False  # at run time or by a build, with no source of its own


Result = tuple[Module, ...] | Missing | Answer  # several modules: it is one of them


class Resolver:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.roots = Roots(snapshot)
        self.known: dict[tuple[str, Reference], Result] = {}
        self.steps: list[tuple[str, str]] = []  # the look-ups that are under way

    def resolve(self, importer: str, reference: Reference) -> Result:
        """Only the last name can be missing: the others are references too."""
        key = dirname(importer), reference
        if (result := self.known.get(key)) is None:
            result = self._resolve(importer, reference)
            if not self.steps:
                self.known[key] = result
        return result

    def _resolve(self, importer: str, reference: Reference) -> Result:
        module, names = reference
        if not names:
            return self._import(dirname(importer), module)
        owners = self.resolve(importer, Reference(module, names[:-1]))
        if isinstance(owners, Missing | Answer):
            return Answer.UNKNOWN
        return _best([self._attribute(owner, names[-1]) for owner in owners])

    def _import(self, folder: str, module: str) -> Result:
        dotted = module.lstrip(".")
        words = dotted.split(".") if dotted else []
        if dotted == module:
            result = self._top_level(folder, words.pop(0))
        else:
            for _ in range(len(module) - len(dotted) - 1):
                if not folder:
                    return Answer.UNKNOWN
                folder = dirname(folder)
            init = join(folder, "__init__.py")
            result = (Module(folder, init if self.snapshot.has(init) else "", True),)
        for word in words:
            if isinstance(result, Missing | Answer):
                break
            result = _best([self._submodule(package, word) for package in result])
        return result

    def _top_level(self, folder: str, name: str) -> Result:
        if is_standard(name):
            return Answer.UNKNOWN
        near = self.roots.around(folder)
        portions: list[Module] = []  # of a namespace package
        for roots in (near, dict.fromkeys(self.roots.of_projects, True)):
            modules: list[Module] = []
            has_rival = False  # such as a link or a script of this name
            for root, is_project in roots.items():
                stem = join(root, name)
                found = self._at(
                    stem, is_project or f"{folder}/".startswith(f"{stem}/")
                )
                has_rival = has_rival or found is Answer.UNKNOWN
                if isinstance(found, Module):
                    if not found.file:
                        portions.append(found._replace(is_certain=False))
                    elif roots is near or _is_package(found):
                        modules.append(found)
                    else:
                        modules.append(found._replace(is_certain=False))
            if has_rival:
                uncertain = [each._replace(is_certain=False) for each in modules]
                return tuple(uncertain) or Answer.UNKNOWN
            if modules:
                return tuple(modules)
        places = dict.fromkeys([*near, *self.roots.of_projects])
        stems = tuple(join(root, name) for root in places)
        return tuple(dict.fromkeys(portions)) or Missing(name, None, stems, False)

    def _at(self, stem: str, is_certain: bool) -> Module | Answer | None:
        snapshot = self.snapshot
        if snapshot.has(init := f"{stem}/__init__.py"):
            return Module(stem, init, is_certain)
        if snapshot.has(f"{stem}.py"):
            return Module(stem, f"{stem}.py", is_certain)
        # A link, a git submodule, or the source of an extension.
        others = snapshot.starting(f"{stem}.") + snapshot.starting(f"{stem}/__init__.")
        if snapshot.lists(stem) or any(
            path != f"{stem}.pyi" and not path.endswith(NOT_SOURCES) for path in others
        ):
            return Answer.UNKNOWN
        is_folder = any(map(snapshot.has, snapshot.starting(f"{stem}/")))
        return Module(stem, "", is_certain) if is_folder else None

    def _submodule(self, package: Module, name: str) -> Result:
        if package.file and not _is_package(package):
            return self._inside_plain_module(package, name)
        stem = join(package.stem, name)
        found = self._at(stem, package.is_certain)
        if isinstance(found, Module):
            # In a namespace package, a regular one is ours alone.
            is_own = not package.file and _is_package(found)
            return (found._replace(is_certain=True) if is_own else found,)
        if found:
            return found
        if self.snapshot.lists(f"{stem}.pyi") or self._may_make_modules(package.stem):
            return Missing(name, package, (stem,), False, may_be_made=True)
        # Another distribution may add to a namespace package.
        is_closed = bool(package.file) or self.roots.is_in_package(package.stem)
        return Missing(name, package, (stem,), package.is_certain and is_closed)

    def _inside_plain_module(self, module: Module, name: str) -> Result:
        """`import a.b` with only an `a.py`: most likely, another `a` is meant."""
        if self.snapshot.exports(module.file).makes_modules:
            return Answer.UNKNOWN
        return Missing(name, module, (join(module.stem, name),), False)

    def _may_make_modules(self, folder: str) -> bool:
        while folder:
            init = f"{folder}/__init__.py"
            if self.snapshot.has(init) and self.snapshot.exports(init).makes_modules:
                return True
            folder = dirname(folder)
        return False

    def _attribute(self, module: Module, name: str) -> Result:
        step = module.stem, name
        if name in ALWAYS_THERE:
            return Answer.VALUE
        if len(self.steps) > MOST_STEPS:
            return Answer.UNKNOWN
        if not module.file or step in self.steps:  # as with `from . import name`
            return self._submodule(module, name)
        self.steps.append(step)
        try:
            return self._defined(module, name)
        finally:
            self.steps.pop()

    def _defined(self, module: Module, name: str) -> Result:
        exports = self.snapshot.exports(module.file)
        origin = exports.names.get(name)
        if origin == "":
            return Answer.VALUE
        if origin is not None:
            result = self.resolve(module.file, _reference_to(origin))
            if isinstance(result, Missing) and result.stems == (
                join(module.stem, name),
            ):
                return Answer.UNKNOWN if exports.makes_names else result
            # If that import is broken, it is reported there.
            return Answer.VALUE if isinstance(result, Missing | Answer) else result
        results: list[Result] = [
            self._from_star(module, each, name) for each in exports.stars
        ]
        own: Result = Missing(name, module, (), module.is_certain)
        if _is_package(module):
            own = self._submodule(module, name)
        if isinstance(own, Missing):
            own = own._replace(searched=(module.file,))
        result = _best([own, *results])
        if not isinstance(result, Missing):
            return result
        stub = module.file + "i"
        is_declared = (
            self.snapshot.has(stub) and name in self.snapshot.exports(stub).names
        )
        if exports.makes_names:
            return Answer.UNKNOWN
        # A name that it claims to have may be put there from elsewhere.
        is_claimed = is_declared or name in exports.listed
        return result._replace(is_certain=False) if is_claimed else result

    def _from_star(self, importer: Module, star: str, name: str) -> Result:
        modules = self.resolve(importer.file, Reference(star))
        if isinstance(modules, Missing | Answer):
            return Answer.UNKNOWN
        return _best(
            [
                (
                    self._attribute(module, name)
                    if not module.file
                    or self.snapshot.exports(module.file).gives_to_star(name)
                    else Missing(name, module, (), True)
                )
                for module in modules
            ]
        )

    def star_names(self, importer: str, star: str) -> set[str]:
        """All that `from star import *` may bring."""
        names: set[str] = set()
        pending, seen = [(importer, star)], set()
        while pending:
            importer, star = pending.pop()
            modules = self.resolve(importer, Reference(star))
            for module in () if isinstance(modules, Missing | Answer) else modules:
                if module.file and module.file not in seen:
                    seen.add(module.file)
                    exports = self.snapshot.exports(module.file)
                    names.update(exports.names)
                    pending += [(module.file, each) for each in exports.stars]
        return names


def is_found(result: Result) -> bool:
    return result is not Answer.UNKNOWN and not isinstance(result, Missing)


def _is_package(module: Module) -> bool:
    return basename(module.file) == "__init__.py"


def _reference_to(origin: str) -> Reference:
    """`..a.b` is the name `b` of `..a`, and `..a` the name `a` of `..`."""
    dotted = origin.lstrip(".")
    dots = origin[: len(origin) - len(dotted)]
    module, _, name = dotted.rpartition(".")
    return Reference(dots + module, (name,)) if dots or module else Reference(name)


def _best(results: list[Result]) -> Result:
    """It is missing only if it is so wherever it might be."""
    missing = [each for each in results if isinstance(each, Missing)]
    if len(missing) == len(results):
        return missing[0]._replace(
            stems=tuple(stem for each in missing for stem in each.stems),
            may_be_made=any(each.may_be_made for each in missing),
            searched=tuple(file for each in missing for file in each.searched),
            is_certain=all(each.is_certain for each in missing),
        )
    if Answer.VALUE in results:
        return Answer.VALUE
    modules = [
        module
        for each in results
        if not isinstance(each, Missing | Answer)
        for module in each
    ]
    return tuple(dict.fromkeys(modules)) or Answer.UNKNOWN
