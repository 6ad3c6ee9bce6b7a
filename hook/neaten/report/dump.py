"""What `--dump` prints."""

import json
from collections.abc import Iterator

from neaten.engine.inspection import Node, build_tree, stream_tokens
from neaten.report.terminal import printable


def dump_tokens(name: str, text: bytes, as_json: bool) -> Iterator[str]:
    if as_json:
        tokens = [{"path": name, **token._asdict()} for token in stream_tokens(text)]
        yield json.dumps(tokens) + "\n"
        return
    for token in stream_tokens(text):
        span = f"{token.line}:{token.column}: {token.end_line}:{token.end_column}"
        yield f"{printable(name)}:{span} {token.kind} {token.text!r}\n"


def dump_tree(name: str, text: bytes, as_json: bool) -> Iterator[str]:
    """A loop, not recursion: a chain of calls is as deep as it is long."""
    waiting: list[tuple[Node, int] | str] = [(build_tree(text), 0)]
    while waiting:
        entry = waiting.pop()
        if isinstance(entry, str):
            yield entry
            continue
        node, depth = entry
        if as_json:
            fields: dict[str, object] = node._asdict()
            del fields["children"]
            fields["children"] = []
            # The closing `]}` waits until the children have been written.
            whole = json.dumps(fields if depth else {"path": name, **fields})
            yield whole.removesuffix("]}")
            waiting.append("]}" if depth else "]}\n")
        else:
            label = "" if node.text is None else f" {node.text!r}"
            remark = " trailing-comma" if node.trailing_comma else ""
            if node.context in ("store", "delete"):
                remark = f" {node.context}"
            span = f"{node.line}:{node.column}-{node.end_line}:{node.end_column}"
            yield f"{'  ' * min(depth, 200)}{node.kind}{label} {span}{remark}\n"
        for index, child in enumerate(reversed(node.children)):
            if as_json and index:
                waiting.append(", ")
            waiting.append((child, depth + 1))
