"""A file's bytes as UTF-8 text, and edits to that text as edits to the bytes."""

import io
from codecs import BOM_UTF8
from itertools import pairwise

from neaten.text.edits import Edit, apply_edits
from neaten.text.errors import SourceError
from neaten.text.mapping import PositionMap
from neaten.text.positions import LineTable


def error_at(text: bytes, position: int, code: str, message: str) -> SourceError:
    return SourceError(code, message, *LineTable(text[:position]).locate(position))


def _encoding_error(message: str) -> SourceError:
    return SourceError("encoding", message, 1, 1)


class Document:
    def __init__(self, raw: bytes, is_python: bool) -> None:
        self.raw = raw
        self.bom = BOM_UTF8 if raw.startswith(BOM_UTF8) else b""
        self.encoding = _declared_encoding(raw) if is_python else "utf-8"
        self.text = raw[len(self.bom) :]
        if self.encoding != "utf-8" or not self.text.isascii():
            self.text = self._decode(self.text)

    def _decode(self, body: bytes) -> bytes:
        try:
            text = body.decode(self.encoding)
            return body if self.encoding == "utf-8" else text.encode()
        except UnicodeDecodeError as error:
            before = body[: error.start].decode(self.encoding, "replace").encode()
            message = f"byte 0x{body[error.start]:02x} is not valid {self.encoding}"
            if body.startswith((b"\xff\xfe", b"\xfe\xff")):
                message = "this is UTF-16, which Python does not read; save it as UTF-8"
            raise error_at(before, len(before), "encoding", message) from None
        except (LookupError, UnicodeError):
            raise _encoding_error(f"{self.encoding} is not a text encoding") from None

    def raw_edits(self, edits: list[Edit]) -> list[Edit]:
        """Bytes that no edit covers stay exactly as they are."""
        if not edits or (self.encoding == "utf-8" and not self.bom):
            return edits
        positions = self._encoding_map(edits)
        moved = [
            Edit(
                positions.forward(edit.start),
                positions.forward(edit.end),
                self._encode(edit.text),
                edit.cause,
            )
            for edit in edits
        ]
        edited = apply_edits(self.raw, moved)[len(self.bom) :]
        if self._decode(edited) != apply_edits(self.text, edits):
            raise _encoding_error(f"{self.encoding} cannot be edited in place")
        return moved

    def _encoding_map(self, edits: list[Edit]) -> PositionMap:
        """From the text to the bytes. It is exact only at the ends of these edits."""
        positions = PositionMap()
        positions.replace(0, 0, len(self.bom))
        bounds = [0, *(bound for edit in edits for bound in (edit.start, edit.end))]
        for start, end in pairwise(bounds):
            positions.replace(start, end, len(self._encode(self.text[start:end])))
        return positions

    def _encode(self, text: bytes) -> bytes:
        return text.decode().encode(self.encoding, "replace")


def _declared_encoding(raw: bytes) -> str:
    second_line_end = raw.find(b"\n", raw.find(b"\n") + 1)
    if b"coding" not in raw[: second_line_end + 1 or None]:
        return "utf-8"
    from tokenize import detect_encoding

    # Only the declaration is wanted here: bad bytes are reported later, in place.
    head = raw[:65536].removeprefix(BOM_UTF8).decode("ascii", "replace")
    lines = io.StringIO(head, newline=None)
    try:
        encoding = detect_encoding(lambda: lines.readline().encode())[0]
    except SyntaxError as error:
        raise _encoding_error(error.msg) from None
    except LookupError:  # a recent Python tries the codec here
        raise _encoding_error("the declared encoding is not one for text") from None
    if raw.startswith(BOM_UTF8) and encoding != "utf-8":
        raise _encoding_error(f"a file with a UTF-8 BOM cannot be {encoding}")
    return encoding
