"""The names under which people usually import some libraries."""

from neaten.lint.file import File
from neaten.lint.registry import Option

Pairs = tuple[tuple[str, str], ...]

ALIASES = Option[Pairs]("flake8-import-conventions.aliases", (
    ("altair", "alt"), ("datetime", "dt"), ("holoviews", "hv"), ("matplotlib", "mpl"),
    ("matplotlib.pyplot", "plt"), ("networkx", "nx"), ("numpy", "np"),
    ("numpy.typing", "npt"), ("pandas", "pd"), ("panel", "pn"),
    ("plotly.express", "px"), ("polars", "pl"), ("pyarrow", "pa"), ("seaborn", "sns"),
    ("tensorflow", "tf"), ("tkinter", "tk"), ("xml.etree.ElementTree", "ET"),
))  # fmt: skip
MORE_ALIASES = Option[Pairs]("flake8-import-conventions.extend-aliases", ())


def usual_aliases(file: File) -> dict[str, str]:
    """By the dotted name of what is imported."""
    return dict(file.option(ALIASES) + file.option(MORE_ALIASES))
