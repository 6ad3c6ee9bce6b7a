"""Strings: single ones, those in several parts, and f-strings that may split."""

from mypy_extensions import i64

from neaten.style.line.lines import TOO_LONG
from neaten.style.spelling.fields import pads_field
from neaten.style.spelling.strings import end_of_field_code, is_recorded_field
from neaten.style.split.groups import elements as el
from neaten.style.split.groups.brackets import BracketWriter
from neaten.style.split.groups.shapes import is_broken_fstring, is_triple_quoted
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.text.characters import LF
from neaten.text.columns import NONE


class StringWriter(BracketWriter):
    def literal(self, node: i64) -> None:
        """A number, or a string of one part."""
        tree = self.tree
        token = tree.first(node)
        kind = self.tokens.kind(token)
        if kind == tk.NUMBER:
            text = self.respeller.number(token)
        elif is_broken_fstring(tree, node):
            self.broken_fstring(node)
            return
        else:
            text = self.respeller.string(token)
        if text is None:
            self.source(tree.start(node), tree.end(node), kind)
        else:
            self.spelled(tree.start(node), tree.end(node), kind, text)

    # Strings in several parts.

    def joined_text(self, node: i64) -> bytes | None:
        """Their text as one string, unless they have to stay apart."""
        first = self.tree.first(node)
        last = self.tree.last(node)
        if self.has_comments(first, last) or self.has_commented_last_part(node):
            return None
        if self.has_magic_comma_in_field(node):
            return None
        return self.respeller.joined(first, last)

    def has_commented_last_part(self, node: i64) -> bool:
        """In an assigned or returned value, a comment beside that part stays there."""
        tree = self.tree
        closer = tree.last(node) + 1
        if not self.has_comments(closer - 1, closer):
            return False
        if self.is_on_own_line(self.owners.rank(closer)):
            return False
        outer = node
        while tree.kind(outer + 1) == nk.PARENTHESES:
            outer += 1
        return (
            outer != node
            and nk.ASSIGNMENT <= tree.kind(outer + 1) <= nk.RETURN
            and self.tokens.follows_line_break(tree.first(node - 1))
        )

    def has_magic_comma_in_field(self, node: i64) -> bool:
        tree = self.tree
        for string in range(tree.subtree_start(node), node + 1):
            if is_broken_fstring(tree, string):
                for field in tree.children(string):
                    if self.has_magic_comma(field):
                        return True
        return False

    def join(self, node: i64, text: bytes) -> None:
        tree = self.tree
        self.respeller.join(tree.first(node), tree.last(node), text)
        self.spelled(tree.start(node), tree.end(node), tk.STRING, text)

    def joined_strings(self, node: i64) -> None:
        """One string in a flat frame, and one part for each line in an expanded one."""
        document = self.document
        text = self.joined_text(node)
        if text is None:
            self.string_parts(node, keeps_breaks=True)
        else:
            previous = self.previous
            when = document.begin_when(document.frame, el.EXPANDED, False)
            self.join(node, text)
            document.end_when(when)
            self.previous = previous
            when = document.begin_when(document.frame, el.EXPANDED, True)
            self.string_parts(node, keeps_breaks=False)
            document.end_when(when)

    def string_parts(self, node: i64, keeps_breaks: bool) -> None:
        tree = self.tree
        self.push_children(node)
        self.literal(self.nodes.pop())
        while (part := self.next_node(tree.last(node) + 1)) != NONE:
            first = tree.first(part)
            if keeps_breaks and self.tokens.follows_line_break(first):
                self.document.force(TOO_LONG)
            self.trail(first)
            self.add_operator_break()
            self.before(first)
            self.literal(part)

    # An f-string with a line break in one field may split in all of them.

    def broken_fstring(self, node: i64) -> None:
        first = self.tree.first(node)
        last = self.tree.last(node)
        self.piece(first, tk.FSTRING_START)
        self.texts_and_fields(node, first + 1, last)
        self.piece(last, tk.DOT)
        self.previous = tk.STRING

    def piece(self, token: i64, kind: i64) -> None:
        """Pieces are spaced like a dot: on neither side."""
        tokens = self.tokens
        text = self.respeller.record_piece(token)
        self.spelled(tokens.start(token), tokens.end(token), kind, text)
        self.previous = tk.DOT

    def texts_and_fields(self, parent: i64, token: i64, stop: i64) -> None:
        fields = [
            child
            for child in reversed(self.tree.children(parent))
            if self.tree.kind(child) == nk.FIELD
        ]
        while token < stop:
            if self.tokens.kind(token) == tk.FSTRING_TEXT:
                self.piece(token, tk.DOT)
            else:
                self.field(fields.pop())
            token = self.tokens.after(token)

    def has_magic_comma(self, field: i64) -> bool:
        """Not if the line break that it asks for would need a newer Python."""
        tree = self.tree
        first = tree.first(field)
        has_comma = self.tokens.has_kind(tk.TRAILING_COMMA, first, tree.last(field))
        if not has_comma or not self.honours_magic_commas:
            return False
        string = tree.parent(field)
        while tree.kind(string) != nk.FSTRING:
            string = tree.parent(string)
        return (
            self.version >= 12
            or is_triple_quoted(tree, string)
            or LF in tree.text_of(field)
        )

    def field(self, node: i64) -> None:
        tree = self.tree
        tokens = self.tokens
        document = self.document
        opener = tree.first(node)
        closer = tree.last(node)
        if is_recorded_field(tokens, opener):
            self.skip_comments(closer)
            text = self.respeller.recorded_field(opener)
            self.spelled(tree.start(node), tree.end(node), tk.DOT, text)
            return
        token = end_of_field_code(tokens, opener)
        colon = token + 2 if tokens.kind(token) == tk.BANG else token
        is_padded = pads_field(tree, opener)
        self.word(opener)
        enclosure = document.enclosure
        document.enclosure = el.ROOT
        # A break after a format spec would become a part of it.
        flags = el.BRACKETS | el.HANGS if colon < closer else el.BRACKETS
        honours_magic_commas = self.honours_magic_commas
        self.honours_magic_commas = self.has_magic_comma(node)
        self.open_content(opener + 1, flags)
        if is_padded:
            self.previous = tk.NAME
        self.expression(tree.first_child(node))
        self.honours_magic_commas = honours_magic_commas
        if self.commented <= colon < closer:
            self.trail_all(colon)
            self.hard_break()
        self.trail_all(colon)
        for suffix in range(token, min(colon + 1, closer)):
            self.word_as(suffix, tk.DOT)
        if colon < closer:
            self.texts_and_fields(node, colon + 1, closer)
        document.close()
        document.enclosure = enclosure
        self.word_as(closer, tk.NAME if is_padded and token == closer else tk.DOT)
        self.previous = tk.DOT
