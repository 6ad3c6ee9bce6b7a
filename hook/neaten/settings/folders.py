"""What holds in one folder: which of its files count, and with what settings."""

from neaten.paths import slashed
from neaten.records import Record
from neaten.settings.documents import is_named_pyproject
from neaten.settings.layers import EVERY_JOB, FORMAT, LINT, Exclusion, Layer
from neaten.settings.merging import merged, settings_of
from neaten.settings.model import Settings
from neaten.settings.stacking import Nearest

PYTHON_SUFFIXES = (".py", ".pyi")
DOC_SUFFIXES = (".md", ".markdown", ".rst")
SUFFIXES = (*PYTHON_SUFFIXES, ".ipynb", *DOC_SUFFIXES)  # unless `include` names others


class Barred(Record):
    """The jobs that a path is excluded from."""

    jobs: int = 0
    reason: str = ""

    def plus(self, exclusion: Exclusion) -> "Barred":
        return Barred(self.jobs | exclusion.jobs, exclusion.reason)


class Rules:
    """What some layers come to. All folders down to the next config share it."""

    def __init__(
        self, layers: list[Layer], jobs: int, exclusions: list[Exclusion]
    ) -> None:
        self.layers = layers
        self.given = merged(layers)
        self.jobs = jobs  # those that are asked for
        self.exclusions = exclusions  # those of the configs above too
        self.for_files = [each for each in exclusions if each.covers_files]
        self.for_folders = [each for each in exclusions if each.covers_folders]
        self.includers = [layer for layer in reversed(layers) if layer.includes]
        self.takes_any_suffix = any(each.includes_any_suffix for each in self.includers)
        self.overrides = [pair for layer in layers for pair in layer.overrides]
        self.variants: dict[tuple[int | Layer, ...], Settings] = {}
        self.ruff_jobs = sum(layer.jobs for layer in layers if layer.is_ruffs) & jobs

    def follows_ruff(self) -> bool:
        """Does Ruff's config choose the files of every job?"""
        return bool(self.jobs) and self.ruff_jobs == self.jobs

    def value(self, key: str, default: object = None) -> object:
        return self.given[key].value if key in self.given else default

    def lints_pyproject(self, path: str) -> bool:
        return bool(self.jobs & LINT) and (
            "RUF200" in self.settings(path, LINT).lint.rules
        )

    def wanted(self, path: str) -> int:
        """The jobs for which a walk takes this kind of file."""
        if not path.endswith(PYTHON_SUFFIXES):
            if is_named_pyproject(path):
                is_left_out = any(
                    layer.includes and not layer.includes(slashed(path))
                    for layer in self.includers
                    if layer.is_ruffs and layer.jobs & LINT
                )
                return LINT if not is_left_out and self.lints_pyproject(path) else 0
            if path.endswith(DOC_SUFFIXES):
                return (
                    FORMAT & self.jobs
                    if self.value("docs") and "find" not in self.given
                    else 0
                )
            if path.endswith(".ipynb") and "notebooks" in self.given:
                return EVERY_JOB if self.value("notebooks") else 0
        jobs, undecided = 0, EVERY_JOB
        for layer in self.includers:
            if (
                layer.jobs & undecided
                and layer.includes
                and layer.includes(slashed(path))
            ):
                jobs |= layer.jobs & undecided
            undecided &= ~layer.jobs
        jobs |= undecided if path.endswith(PYTHON_SUFFIXES) else 0
        return jobs & self.jobs if self.jobs else jobs  # with no job, it is skipped

    def settings(self, path: str, jobs: int) -> Settings:
        """Files with equal settings get one and the same value."""
        key: tuple[int | Layer, ...] = (jobs,)
        if self.overrides:
            path = slashed(path)
            key += tuple(layer for matches, layer in self.overrides if matches(path))
        if key not in self.variants:
            layers = []
            for layer in self.layers:
                layers += [layer, *(each for _, each in layer.overrides if each in key)]
            # What Black is told to leave alone, only Ruff's config may have us fix.
            may_fix = jobs == self.jobs or bool(self.ruff_jobs & LINT)
            self.variants[key] = settings_of(layers, jobs, may_fix)
        return self.variants[key]


class Folder(Record):
    rules: Rules
    barred: Barred
    nearest: Nearest
    root: str | None  # the nearest folder with a config, or the repository's root
    flag_base: str | None  # what the patterns of flags are relative to

    def is_skipped(self) -> bool:
        return bool(self.barred.jobs) and not self.rules.jobs & ~self.barred.jobs

    def barring(self, path: str) -> Barred:
        """For one of its files."""
        barred = self.barred
        for exclusion in self.rules.for_files:
            if exclusion.jobs & ~barred.jobs and exclusion.matches(slashed(path)):
                barred = barred.plus(exclusion)
        return barred

    def entered(self, child: str) -> "Folder":
        """What holds in one of its folders, if that has no config."""
        barred = self.barred
        for exclusion in self.rules.for_folders:
            if exclusion.jobs & ~barred.jobs and exclusion.matches(
                slashed(child) + "/"
            ):
                barred = barred.plus(exclusion)
        return self if barred is self.barred else self._replace(barred=barred)
