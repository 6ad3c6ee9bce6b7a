"""What IPython adds to Python: magics, shell escapes and requests for help."""

import re
from collections.abc import Collection, Iterator

from neaten.sources.embedded import LeftAlone

# The cell magics whose body is Python.
PYTHON_CELL_MAGICS = {"capture", "prun", "pypy", "python", "python3", "time", "timeit"}
RUFFS_CELL_MAGICS = PYTHON_CELL_MAGICS | {"debug", "ipytest"}
# IPython's line magics, which also work without their `%`.
LINE_MAGICS = set(b"""
    alias alias_magic autoawait autocall automagic bookmark cd code_wrap colors conda
    config debug dhist dirs doctest_mode edit env gui history killbgscripts load
    load_ext loadpy logoff logon logstart logstate logstop lsmagic macro magic mamba
    matplotlib micromamba notebook page pastebin pdb pdef pdoc pfile pinfo pinfo2 pip
    popd pprint precision prun psearch psource pushd pwd pycat pylab quickref recall
    rehashx reload_ext rerun reset reset_selective run save sc set_env sx system tb time
    timeit unalias unload_ext who who_ls whos xdel xmode
""".split())
# With its aliases, and the programs that `%rehashx` most often makes into more.
COMMANDS = LINE_MAGICS | set(b"""
    cat clear copy cp ddir echo ed git hist ldir less lf lk ll ls lx man mkdir more mv
    pip3 python python3 ren rep rm rmdir uv
""".split())

# An operator with a space only before it starts an argument: `ls -la`, `cd /srv`.
COMMAND = rb"[ \t]*(\w+)(?:[ \t]+(?:[-+*/.%@<>|&]++[^\s=]|[(\[])|(?<=\bcd)/\w)"
# Ruff leaves a cell that starts with a magic's name, unless that is assigned to.
FIRST_WORD = rb"[ \t]*(\w+)(?!\S)(?![ \t]+(?:[-+*/%@&|^]|\*\*|//|<<|>>)?=\s)"
CELL_MAGIC = rb"[ \t]*%%(\w+)"
# Up to three line breaks after a cell magic stay, as in Black.
HEADER = rb"\s*%%(\w+)[^\r\n]*(?:\r\n?|\n){0,3}"
# `%magic`, `!shell`, `?help`, the escapes for calls, `x = !shell`, and `help?`.
MAGIC = (
    rb"[ \t]*+(?:(?P<line>[%!?/,;]LINE)"
    rb"|[\w.,:*()\[\] ]++=[ \t]*+(?P<value>(?:%\w|!)LINE)"
    rb"|(?P<help>[\w.*\[\]]++\?\??[ \t]*+)(?![^\r\n]))"
).replace(b"LINE", rb"(?:\\(?:\r\n?|\n)|[^\r\n])*+")
# All that decides whether a line break ends a statement.
LEXEME = (
    rb"(?s)#[^\r\n]*|\\(?:\r\n|.)"
    rb"|('''|\"\"\"|'|\")(?:\\.|(?!\1).)*+\1?"
    rb"|(?P<opener>[(\[{])|(?P<closer>[)\]}])|(?P<end>\r\n?|\n)"
)


def header_size(source: bytes, magics: Collection[str], as_ruff: bool) -> int:
    """How much of the cell is a cell magic, to be kept as it is. Raises LeftAlone.

    Ruff lays such a line out like any other statement, so there it is no header.
    """
    if as_ruff:
        first = re.match(FIRST_WORD, source)
        if first and first[1] in LINE_MAGICS:
            raise _command(first[1])
        for name in re.findall(b"(?m)^" + CELL_MAGIC, source):
            _check_cell_magic(name.decode(), {*magics, *RUFFS_CELL_MAGICS})
    elif header := re.match(HEADER, source):
        _check_cell_magic(header[1].decode(), {*magics, *PYTHON_CELL_MAGICS})
        return header.end()
    return 0


def _check_cell_magic(name: str, known: set[str]) -> None:
    if name not in known:
        raise LeftAlone(f"%%{name} is not among python-cell-magics")


def _command(name: bytes) -> LeftAlone:
    return LeftAlone(f"`{name.decode()}` looks like a magic without its %")


def magic_spans(code: bytes, as_ruff: bool) -> Iterator[tuple[int, int]]:
    """Only a statement can be a magic: a line in a string or a bracket is Python."""
    magics, commands = re.compile(MAGIC), re.compile(COMMAND)
    position = 0
    while position < len(code):
        if (command := commands.match(code, position)) and command[1] in COMMANDS:
            raise _command(command[1])
        if magic := magics.match(code, position):
            start, position = magic.span(magic.lastgroup or 0)
            text = code[start:position]
            if not as_ruff:
                _check_for_black(text)
            yield start, position if as_ruff else start + len(text.rstrip())
        position = _end_of_statement(code, position)


def _check_for_black(magic: bytes) -> None:
    """Black leaves these cells as they are, so its users expect that."""
    if magic.startswith(b"%%"):
        raise LeftAlone("a cell magic is not on its first line")
    if magic.startswith((b"/", b",", b";")):
        raise LeftAlone(f"a line starts with IPython's `{magic[:1].decode()}`")
    if len(magic.splitlines()) > 1:
        raise LeftAlone("a magic goes on over several lines")


def _end_of_statement(code: bytes, position: int) -> int:
    depth = 0
    for lexeme in re.compile(LEXEME).finditer(code, position):
        depth += (lexeme.lastgroup == "opener") - (lexeme.lastgroup == "closer")
        if lexeme.lastgroup == "end" and depth <= 0:
            return lexeme.end()
    return len(code)
