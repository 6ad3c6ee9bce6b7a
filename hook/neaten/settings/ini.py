"""Reading the INI files in which isort and flake8 keep their settings."""

from neaten.paths import path_from
from neaten.settings.documents import config_text, read_config
from neaten.settings.keys import UsageError

Sections = dict[str, dict[str, str]]


def read_ini(path: str, words: tuple[bytes, ...] = ()) -> Sections:
    """A file with none of `words` is taken for empty: it is other tools' business."""
    raw = read_config(path)
    if words and not any(word in raw.replace(b"\0", b"") for word in words):
        return {}
    import configparser

    lines = config_text(path, raw).splitlines()
    parser = configparser.RawConfigParser(strict=False)
    try:
        # An `.editorconfig` has keys above its first section.
        parser.read_file(["[ ]", *lines])
    except configparser.ParsingError as error:
        line = error.errors[0][0] - 1
        raise UsageError(f"{path_from(path)}:{line}: expected `key = value`") from None
    return {name: dict(parser[name]) for name in parser.sections()}


def ini_list(value: str) -> list[str]:
    """Commas or line breaks part the items."""
    items = value.replace("\n", ",").split(",")
    return [item.strip() for item in items if item.strip()]
