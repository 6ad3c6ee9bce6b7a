"""Put the imports of a module out of order."""

import ast
import itertools
import random
import warnings


def shuffle_imports(source, seed):
    """Statements move with the comments above them, and names within a statement."""
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):
        return source
    chance = random.Random(seed)
    lines = source.splitlines(True)
    for node in ast.walk(module):
        for field in ("body", "orelse", "finalbody"):
            body = getattr(node, field, None)
            if not isinstance(body, list):
                continue
            for moves, run in itertools.groupby(body, lambda s: _can_move(s, lines)):
                if moves:
                    _shuffle_run(list(run), lines, chance)
    return b"".join(lines)


def _can_move(statement, lines):
    if not isinstance(statement, ast.Import | ast.ImportFrom):
        return False
    before = lines[statement.lineno - 1][: statement.col_offset]
    after = lines[statement.end_lineno - 1][statement.end_col_offset :]
    is_alone = not before.strip() and b";" not in after and after.endswith(b"\n")
    return is_alone and getattr(statement, "module", "") != "__future__"


def _shuffle_run(statements, lines, chance):
    first = start = statements[0].lineno - 1
    chunks = []
    for statement in statements:
        _shuffle_names(statement.names, lines, chance)
        chunks.append(lines[start : statement.end_lineno])
        start = statement.end_lineno
    chance.shuffle(chunks)
    lines[first:start] = itertools.chain.from_iterable(chunks)


def _shuffle_names(aliases, lines, chance):
    aliases = [alias for alias in aliases if alias.lineno == alias.end_lineno]
    texts = [lines[at.lineno - 1][at.col_offset : at.end_col_offset] for at in aliases]
    chance.shuffle(texts)
    for at, text in zip(reversed(aliases), texts, strict=True):
        line = lines[at.lineno - 1]
        lines[at.lineno - 1] = line[: at.col_offset] + text + line[at.end_col_offset :]
