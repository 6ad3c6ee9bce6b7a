"""Ways to disturb a valid module that leave it valid, to reach the style's corners."""

import ast
import io
import random
import tokenize

CLOSERS = {")", "]", "}"}
COMMENTS = ["# note", "# a longer remark on this", "# type: ignore", "# noqa: E501"]


def _tokens(text):
    """With each token, the brackets that are open after it. F-strings count as one."""
    brackets = []
    strings = 0
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        name = tokenize.tok_name[token.type]
        strings += name.endswith("STRING_START") - name.endswith("STRING_END")
        if strings or token.type in (tokenize.NL, tokenize.COMMENT):
            continue
        if token.type == tokenize.OP and token.string in "([{":
            brackets.append(token.string)
        elif token.type == tokenize.OP and token.string in CLOSERS:
            brackets.pop()
        yield token, len(brackets)


def _rewrite(text, changes):
    """Each change is (line, column, how many characters to drop, what to insert)."""
    lines = text.split("\n")
    for line, column, dropped, inserted in sorted(changes, reverse=True):
        old = lines[line - 1]
        lines[line - 1] = old[:column] + inserted + old[column + dropped :]
    return "\n".join(lines)


def unparse(text, chance):
    return ast.unparse(ast.parse(text)) + "\n"


def add_commas(text, chance):
    changes = []
    for node in ast.walk(
        ast.parse(text.encode("ascii", "replace").replace(b"?", b"x"))
    ):
        if isinstance(node, ast.Call):
            items = node.args + node.keywords
        elif isinstance(node, ast.List | ast.Set):
            items = node.elts
        elif isinstance(node, ast.Dict):
            items = node.values
        else:
            continue
        if items and not isinstance(items[0], ast.GeneratorExp):
            changes.append((node.end_lineno, node.end_col_offset))
    ends = set(changes)
    tokens = [token for token, _ in _tokens(text)]
    return _rewrite(
        text,
        [
            (*before.end, 0, ",")
            for before, token in zip(tokens, tokens[1:], strict=False)
            if token.end in ends and token.string in CLOSERS and before.string != ","
            if chance.random() < 0.3
        ],
    )


def remove_commas(text, chance):
    tokens = [token for token, _ in _tokens(text)]
    return _rewrite(
        text,
        [
            (*before.start, 1, "")
            for before, token in zip(tokens, tokens[1:], strict=False)
            if before.string == "," and token.string in CLOSERS
        ],
    )


def slide_comments(text, chance):
    """Put comments, trailing and on their own lines, between tokens in brackets."""
    changes = []
    for token, depth in _tokens(text):
        if depth and chance.random() < 0.04:
            lead = chance.choice(["  ", "\n"])
            changes.append((*token.end, 0, f"{lead}{chance.choice(COMMENTS)}\n"))
    return _rewrite(text, changes)


def add_parentheses(text, chance):
    changes = []
    tree = ast.parse(text.encode("ascii", "replace").replace(b"?", b"x"))
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        if not isinstance(node, ast.JoinedStr | ast.pattern):
            waiting.extend(ast.iter_child_nodes(node))
        if isinstance(node, ast.expr) and not isinstance(node, ast.Starred | ast.Slice):
            if chance.random() < 0.1:
                changes.append((node.lineno, node.col_offset, 0, "("))
                changes.append((node.end_lineno, node.end_col_offset, 0, ")"))
    return _rewrite(text, changes)


def add_directives(text, chance):
    """End some lines with `# fmt: skip`, and switch formatting off for others."""
    lines = text.split("\n")
    changes = []
    starts_line = True
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        row = token.start[0]
        ends_line = token.type in (tokenize.NEWLINE, tokenize.NL)
        if ends_line and token.string and token.line.strip() and chance.random() < 0.03:
            changes.append((*token.start, 0, "  # fmt: skip"))
        elif starts_line and token.type == tokenize.NAME and chance.random() < 0.05:
            indent = lines[row - 1][: token.start[1]]
            switch = chance.choice(["off", "on", "on"])
            changes.append((row, 0, 0, f"{indent}# fmt: {switch}\n"))
        if token.type not in (tokenize.INDENT, tokenize.DEDENT):
            starts_line = ends_line
    return _rewrite(text, changes)


DISTURBANCES = {
    "none": lambda text, chance: text,
    "unparse": unparse,
    "add-commas": add_commas,
    "remove-commas": remove_commas,
    "comments": slide_comments,
    "parentheses": add_parentheses,
    "directives": add_directives,
}


def disturb(text, name, seed):
    """The disturbed text, or None if the host's Python cannot parse it."""
    try:
        disturbed = DISTURBANCES[name](text, random.Random(seed))
        if name != "none":
            ast.parse(disturbed)
        return disturbed
    except (SyntaxError, ValueError, RecursionError, tokenize.TokenError):
        return None
