"""Which section a module belongs in. A section is known by its rank: its place."""

from typing import final

from neaten.lint.imports.options import (
    FIRST_PARTY,
    FUTURE,
    LOCAL_FOLDER,
    STANDARD_LIBRARY,
    ImportOptions,
)
from neaten.lint.imports.standard_library import standard_modules


@final
class Sections:
    def __init__(self, options: ImportOptions) -> None:
        self.options = options
        self.standard = standard_modules(options.target_version)
        self.known = [(text, _is_glob(text), name) for text, name in options.known]
        self.places = {name: place for place, name in enumerate(options.section_order)}
        self.ranks: dict[str, tuple[int, int]] = {}
        # What is forced apart follows the rest: each group with all the sections again.
        order = options.section_order
        names = order * (1 + len(options.forced_separate))
        headings = dict(options.headings)
        self.headings = [headings.get(name, "") for name in names]
        # Blank lines stand between two sections if their bands differ.
        self.bands = [0]
        for rank, name in enumerate(names[1:], 1):
            is_apart = name not in options.no_lines_before or rank % len(order) == 0
            self.bands.append(self.bands[-1] + is_apart)

    def ranks_of(self, module: str) -> tuple[int, int]:
        """Its rank if the project has no such module, and its rank if it has."""
        if module not in self.ranks:
            group = 0 if module == "__future__" else self._forced_group(module)
            section = self._settled_section(module)
            if group and self.options.dialect == "isort":
                section = self.options.default_section  # its groups have no sections
            self.ranks[module] = (
                self._rank(group, section or self.options.default_section),
                self._rank(group, section or FIRST_PARTY),
            )
        return self.ranks[module]

    def _rank(self, group: int, section: str) -> int:
        listed = section if section in self.places else self.options.default_section
        return group * len(self.places) + self.places[listed]

    def _forced_group(self, module: str) -> int:
        for group, prefix in enumerate(self.options.forced_separate, 1):
            if self.options.dialect == "isort":
                if _matches(module, f"{prefix}*") or _matches(module, f".{prefix}*"):
                    return group
            elif module.partition(".")[0].startswith(prefix):
                return group
        return 0

    def _settled_section(self, module: str) -> str | None:
        """None if it depends on the project's files."""
        package = module.partition(".")[0]
        if package == "__future__":
            return FUTURE
        if self.options.no_sections:
            return FIRST_PARTY
        if not package:
            return LOCAL_FOLDER
        name = module
        while name and self.known:  # the longest name that is listed decides
            for pattern, is_glob, section in self.known:
                if name == pattern or (is_glob and _matches(name, pattern)):
                    return section
            name = name.rpartition(".")[0]
        if package in self.standard and self.options.knows_standard_library:
            return STANDARD_LIBRARY
        if module == "__main__" and self.options.dialect == "ruff":
            return FIRST_PARTY
        return None


def _is_glob(pattern: str) -> bool:
    return "*" in pattern or "?" in pattern or "[" in pattern


def _matches(name: str, pattern: str) -> bool:
    from fnmatch import fnmatchcase

    return fnmatchcase(name, pattern)
