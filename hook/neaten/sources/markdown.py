"""Finding the Python in Markdown: CommonMark, and what MkDocs and MyST add to it."""

import re
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.token import Token

from neaten.sources.rst import after_options, language_of, rst_snippets
from neaten.sources.snippets import (
    CONSOLE,
    PYTHON,
    Row,
    Snippet,
    behind,
    joined,
    left_alone,
    minding_tabs,
    snippets_in,
)

# What MkDocs follows with an indented body: `!!! note`, `??? note`, `=== "Tab"`,
# a definition and a footnote.
BEFORE_INDENTED_BODY = r"""(?:!!!|\?\?\?\+?) *\w|===[!+]* +["']|:[ \t]|\[\^[^\]]+\]:"""
RAW_HTML = r"(?i)<(?:!--|(?:pre|script|style|textarea)\b)"
# MyST's `{code-block} python`, and Quarto's `{python}`.
DIRECTIVE = r"\{([\w:-]+)(?:\}|[ ,][^}]*\})\s*(\S*)"
# `python`, `python title="a.py"`, `python{1,3}`, `py:a.py` and `{ .python }`.
LANGUAGE = r"(?:\{[^.}]*\.)?([^\s,{}:]*)"
ANY_FENCE = rb"(?i)(?:```|~~~) *(?:%b)\b" % "|".join(sorted(PYTHON | CONSOLE)).encode()
FRONT_MATTER = rb"(?s)---\n.*?\n---"
DEEPEST = 20  # directives in directives


def markdown_snippets(rows: list[Row]) -> Iterator[Snippet]:
    """The last row only marks the end."""
    front_matter = re.match(FRONT_MATTER, joined(rows))
    settings = front_matter[0] if front_matter else b""
    # Jupytext keeps notebooks as Markdown, and says so at the top.
    languages = {"python": "ipython"} if b"\njupyter:" in settings else {}
    if re.search(rb"\n +(?:language|name): *['\"]?python", settings):
        languages["{code-cell}"] = "ipython"
    return _snippets(rows, languages, 0)


def _snippets(
    rows: list[Row], languages: dict[str, str], depth: int
) -> Iterator[Snippet]:
    for token in _parser().parse(joined(rows[:-1]).decode()):
        if token.map and token.type == "fence":
            yield from _fenced(token, rows, token.map[0] + 1, languages, depth)
        elif token.map and token.type in ("code_block", "html_block"):
            for row in rows[token.map[0] : token.map[1]]:
                if re.search(ANY_FENCE, row.code):
                    yield left_alone(row, "it is quoted in an indented or HTML block")


def _fenced(
    fence: Token, rows: list[Row], first: int, languages: dict[str, str], depth: int
) -> Iterator[Snippet]:
    content = fence.content.encode().split(b"\n")[:-1]
    *body, after = rows[first : first + len(content) + 1]
    pairs = list(zip(body, content, strict=True))
    split = {
        row.start for row, code in pairs if code.strip() and not row.code.endswith(code)
    }
    own = [behind(row, max(len(row.code) - len(code), 0)) for row, code in pairs]
    info = fence.info.strip().lower()
    return minding_tabs(_body(info, [*own, after], languages, depth), split)


def _body(
    info: str, rows: list[Row], languages: dict[str, str], depth: int
) -> Iterator[Snippet]:
    directive = re.match(DIRECTIVE, info)
    if not directive:
        language = re.findall(LANGUAGE, info)[0]
        return snippets_in(rows, languages.get(language, language))
    name, argument = directive.groups()
    if name == "eval-rst":
        return rst_snippets(rows)
    if name in PYTHON:
        return snippets_in(rows, "ipython")
    if name == "code-cell":
        language = "ipython" if argument in PYTHON else argument
        language = language or languages.get("{code-cell}")
        if not language:
            return iter(
                [left_alone(rows[0], "neither it nor the page names a language")]
            )
    elif (language := language_of(name, argument)) is None:
        if depth == DEEPEST:
            return iter([left_alone(rows[0], "its directives are nested too deeply")])
        return _snippets(rows, languages, depth + 1)
    return snippets_in(rows[_after_options(rows) :], language)


def _after_options(rows: list[Row]) -> int:
    """A directive's options are `:key: value` lines, or YAML between `---` lines."""
    rules = [
        index for index, row in enumerate(rows[:-1]) if row.code.rstrip() == b"---"
    ]
    start = rules[1] + 1 if len(rules) > 1 and rules[0] == 0 else 0
    return after_options(rows, start, len(rows) - 1)


# The rules that markdown-it is given. With `silent`, one only says if it applies.


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt(options_update={"maxNesting": 100}).disable("inline")
    ruler = parser.block.ruler
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    ruler.before("fence", "indented_body", _indented_body, {"alt": interrupts})
    ruler.before("fence", "colon_fence", _colon_fence, {"alt": interrupts})
    ruler.at("html_block", _raw_html, {"alt": interrupts})
    return parser


def _line(state: StateBlock, line: int) -> str:
    """Without its indentation; empty if that makes it code."""
    if state.is_code_block(line):
        return ""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _indented_body(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not re.match(BEFORE_INDENTED_BODY, _line(state, start)):
        return False
    if not silent:
        outer, state.blkIndent = state.blkIndent, state.sCount[start] + 4
        state.line = start + 1
        state.push("body_open", "", 1)
        state.md.block.tokenize(state, start + 1, end)
        state.push("body_close", "", -1)
        state.blkIndent = outer
    return True


def _colon_fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """MyST's `:::{name}` is a fence too."""
    opener = re.match(r"(:{3,}) *(\{[\w:-]+\}.*)", _line(state, start))
    if opener and not silent:
        stop = start + 1
        while stop < end and not re.fullmatch(rf"{opener[1]}:*\s*", _line(state, stop)):
            stop += 1
        token = state.push("fence", "", 0)
        token.info = opener[2]
        token.content = state.getLines(start + 1, stop, state.sCount[start], True)
        token.map = [start, stop]
        state.line = min(stop + 1, end)
    return bool(opener)


def _raw_html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Other tags, such as `<details>` and `<TabItem>`, may hold a fence."""
    is_raw = re.match(RAW_HTML, _line(state, start))
    return bool(is_raw) and html_block(state, start, end, silent)
