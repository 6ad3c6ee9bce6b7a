"""Prefixes and encodings that Python 3 assumes."""

import re

from neaten.lint.editing import delete, replace, respell
from neaten.lint.file import File
from neaten.lint.options import SAFE
from neaten.lint.registry import rule
from neaten.lint.sieves.text import strings_with_prefix
from neaten.syntax.view import Attribute, Call, FString, Node, Span, String

CODING = rb"[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)"
UTF_8 = ("utf-8", "utf8", "utf_8", "u8", "utf", "cp65001")
NOT_IN_BYTES = r"(?<!\\)(?:\\\\)*\\[NuU]"  # these escapes


@rule("utf8-encoding-declaration", "UP009", fix=SAFE)
def utf8_encoding_declaration(file: File) -> None:
    """Python 3 reads source as UTF-8 unless it is told otherwise.

    Flagged:
        # -*- coding: utf-8 -*-
        greeting = "grüezi"
    Fixed:
        greeting = "grüezi"
    Fine:
        greeting = "grüezi"  # its coding: utf-8
    """
    source = file.source
    start = 0
    for _ in range(2):  # only these lines can declare it
        end = source.find(b"\n", start) + 1
        line = source[start:end].lstrip()
        if line and not line.startswith(b"#"):
            return
        if b"coding" in line and (found := re.match(CODING, line)):
            if found[1] in (b"utf-8", b"utf8") and not _other_follows(file, start, end):
                fix = delete(Span(start, end))
                fix.drops_comments = True
                comment = Span(end - len(line), end - 1)
                file.report(comment, "UTF-8 needs no declaration", fix)
            return
        start = end


def _other_follows(file: File, start: int, end: int) -> bool:
    """Would another declaration move up, and come into force?"""
    lines = file.source[end:].split(b"\n", 2)[: 1 if start else 2]
    for line in lines:
        if found := re.match(CODING, line):
            return found[1] not in (b"utf-8", b"utf8")
        if line.strip() and not line.lstrip().startswith(b"#"):
            break
    return False


@rule("unicode-kind-prefix", "UP025", fix=SAFE)
def unicode_kind_prefix(file: File) -> None:
    """Every string is Unicode, so the prefix `u` means nothing.

    Flagged:
        greeting = u"grüezi"
    Fixed:
        greeting = "grüezi"
    Fine:
        greeting = "u"
    """
    for string in strings_with_prefix(file, b"u"):
        fix = respell(file, string, string.text[1:])
        file.report(string, "the prefix 'u' is needless", fix)


@rule("unnecessary-encode-utf8", "UP012", methods="encode", fix=SAFE)
def unnecessary_encode_utf8(file: File, call: Call) -> None:
    """UTF-8 is the default of `encode`, and ASCII text can be a bytes literal.

    Flagged:
        send("ping".encode("utf-8"), f"to {name}".encode("utf-8"))
    Fixed:
        send(b"ping", f"to {name}".encode())
    Fine:
        send("grüezi".encode(), "ping".encode("utf-16"))
    """
    method, *arguments = call.children
    assert isinstance(method, Attribute)
    string = method.value
    if not isinstance(string, String | FString) or len(arguments) > 1:
        return
    if arguments:
        encoding = call.argument("encoding", 0)
        if not isinstance(encoding, String) or encoding.value.lower() not in UTF_8:
            return
    parts = string.parts
    if isinstance(string, String) and all(map(_can_be_bytes, parts)):
        fix = delete(Span(string.outer.end, call.end))
        for part in parts:
            fix += respell(file, part, "b" + part.text.lstrip("uU"))
        file.report(call, "write a bytes literal", fix)
    elif arguments and not (isinstance(string, FString) and string.is_template):
        fix = replace(call.parentheses, "()")
        file.report(call, "UTF-8 is the default encoding", fix)


def _can_be_bytes(part: Node) -> bool:
    assert isinstance(part, String)
    is_raw = part.prefix.lower() == "r"
    return part.value.isascii() and (is_raw or not re.search(NOT_IN_BYTES, part.text))
