"""How many blank lines stand between logical lines."""

from typing import Final, final

from mypy_extensions import i64

from neaten.style.emit.overload_groups import OverloadGroups
from neaten.style.gates import style_of
from neaten.style.options import Options
from neaten.syntax.tree import Tree
from neaten.text.columns import NONE, Stack

# What a line is.
PLAIN: Final[i64] = 0
COMMENT: Final[i64] = 1  # a verbatim span counts too
DECORATOR: Final[i64] = 2
DEF: Final[i64] = 4
CLASS: Final[i64] = 8
IMPORT: Final[i64] = 16
DOCSTRING: Final[i64] = 32
OPENS_BLOCK: Final[i64] = 64
STUB: Final[i64] = 128  # ends in `...`
STARTS_COMPOUND: Final[i64] = 256  # unlike `else` or `except`, which carry one on
VERBATIM: Final[i64] = 512
VERBATIM_IMPORT: Final[i64] = 1024
UNSELECTED: Final[i64] = 2048  # outside the line ranges
SWITCHES_ON: Final[i64] = 4096
VERBATIM_CLASS: Final[i64] = 8192
OVERLOADED_NEXT: Final[i64] = 16384  # a function that another of its group follows


@final
class BlankLines:
    """Sees each line in turn. Comments stick to the definition below them, so a
    definition can raise the count before the first of them: see `moved_comment`.
    """

    def __init__(self, tree: Tree, options: Options) -> None:
        self.style: Final = style_of(options)
        self.is_stub_file = options.pyi
        self.has_groups = options.pyi and self.style.separates_overload_groups
        self.groups: Final = OverloadGroups(tree)
        self.token: i64 = NONE  # the first of the current line; NONE for a comment
        self.previous: i64 = NONE
        self.previous_depth: i64 = 0
        self.owed: i64 = 0  # blank lines that the previous line wants after it
        self.definitions: Final = Stack()  # those still open, and their depths
        self.definition_depths: Final = Stack()
        self.seen_code = False
        self.after_module_docstring = False
        # The comments that a definition would take along: the first one's place
        # in the current run of comments, and the blank lines to stand before it.
        self.run_length: i64 = 0
        self.leading_comment: i64 = NONE
        self.comment_lines: i64 = 0
        self.may_move_comment = False
        self.moved_comment: i64 = NONE  # the one whose count the last line raised

    def before(
        self, line: i64, token: i64, depth: i64, found: i64, has_form_feed: bool
    ) -> i64:
        """How many blank lines precede this line. The source has `found`."""
        owed = self.owed
        self.owed = 0
        self.moved_comment = NONE
        self.token = token
        if self.has_groups and line & DEF and self.groups.goes_on(token):
            line |= OVERLOADED_NEXT
        count: i64 = max(
            self.wanted(line, depth, self.capped(line, depth, found)), owed
        )
        if self.after_module_docstring and not line & (DEF | CLASS):
            count = 1
        if has_form_feed and owed:  # it takes a line of its own
            count = max(count, owed + 1)
        if line & COMMENT:
            self.note_comment(count, owed)
        else:
            self.run_length = 0
            self.leading_comment = NONE
            if self.has_groups and not line & DECORATOR:
                self.groups.see(token, depth)
        self.after_module_docstring = (
            line & DOCSTRING != 0 and not depth and not self.seen_code
        )
        self.seen_code = self.seen_code or not line & COMMENT
        self.previous = line
        self.previous_depth = depth
        return count

    def note_comment(self, count: i64, owed: i64) -> None:
        """A comment after a blank line starts the block that a definition may own."""
        previous = self.previous
        if previous == NONE or (
            not previous & DECORATOR and (count > owed or not previous & COMMENT)
        ):
            self.leading_comment = self.run_length
            self.comment_lines = count
            self.may_move_comment = (
                previous != NONE
                and not previous & (CLASS | OPENS_BLOCK)
                and count - owed <= 1
            )
        self.run_length += 1

    def capped(self, line: i64, depth: i64, found: i64) -> i64:
        if line & (VERBATIM | UNSELECTED) or (
            line & SWITCHES_ON and self.previous & VERBATIM
        ):
            return found
        return min(found, 1 if depth or self.is_stub_file else 2)

    def wanted(self, line: i64, depth: i64, found: i64) -> i64:
        ended: i64 = NONE
        ended_depth: i64 = 0
        while self.definition_depths.top() >= depth:
            ended = self.definitions.pop()
            ended_depth = self.definition_depths.pop()
        if line & (DEF | CLASS):
            self.definitions.push(line)
            self.definition_depths.push(depth)
        previous = self.previous
        if previous == NONE:
            return 0
        if line & DOCSTRING and previous & CLASS:
            self.owed = 1
            return 0
        if line & DOCSTRING and previous & DEF and previous & OPENS_BLOCK:
            return 0
        count = found
        if ended != NONE:
            count = self.after_definition(line, depth, found, ended, ended_depth)
        if line & (DECORATOR | DEF | CLASS):
            return self.before_definition(line, depth, count, found > 0)
        if depth == self.previous_depth and not line & (IMPORT | VERBATIM_IMPORT):
            if previous & IMPORT:
                if line & VERBATIM_CLASS and self.style.separates_verbatim_class:
                    if not depth and not line & UNSELECTED:
                        return 2
                return 1 if not depth and not line & VERBATIM else max(count, 1)
            if (
                previous & VERBATIM_IMPORT
                and previous & UNSELECTED
                and not line & COMMENT
            ):
                return max(count, 1)
        return count

    def after_definition(
        self, line: i64, depth: i64, found: i64, ended: i64, ended_depth: i64
    ) -> i64:
        """The line is the first after the body of the definition `ended`."""
        if not self.is_stub_file:
            # An `else:` or `except:` after a nested definition takes one, not two.
            carries_on = (
                ended_depth and line & OPENS_BLOCK and not line & STARTS_COMPOUND
            )
            return 1 if depth or carries_on else 2
        if ended & CLASS and not ended & STUB:
            return 1
        groups = self.groups
        token = self.token
        if self.has_groups and not line & COMMENT:
            if groups.is_later_branch(token):
                if groups.opens_conditional_member(token):
                    return 0
            elif groups.has_several and self.previous_depth >= depth:
                is_inside = groups.is_member(token, depth) or groups.opens_member(token)
                return 0 if is_inside else 1
        if (
            self.style.separates_after_docstring_body
            and ended & (DEF | OVERLOADED_NEXT) == DEF
            and self.previous & DOCSTRING
            and self.previous_depth == ended_depth + 1
        ):
            return 1
        if depth and self.previous & DEF and not line & DEF:
            if self.has_groups and line & OPENS_BLOCK and self.previous_depth <= depth:
                if groups.opens_conditional_member(token):
                    return 1
            return min(found, 1)
        if line & COMMENT and groups.depth == depth:  # it may lead the next overload
            return min(found, 1)
        return 0 if depth else 1

    def before_definition(
        self, line: i64, depth: i64, count: i64, had_any: bool
    ) -> i64:
        previous = self.previous
        if previous & DECORATOR:
            if self.is_stub_file and line & CLASS and line & STUB:
                self.owed = 1
            return 0
        if self.previous_depth < depth and previous & (DEF | CLASS):
            return 1 if had_any and not self.is_stub_file else 0
        if self.is_stub_file:
            wanted = self.before_stub(line, depth, count)
        elif (
            previous & DEF
            and previous & STUB
            and not had_any
            and (
                self.previous_depth == depth
                or not self.style.separates_after_nested_stub
            )
        ):
            wanted = 0  # overloads may stay together
        else:
            wanted = 1 if depth else 2
        if not previous & COMMENT or self.previous_depth != depth or count:
            return wanted
        if self.leading_comment != NONE and self.may_move_comment:
            self.comment_lines = max(self.comment_lines, wanted)
            self.moved_comment = self.leading_comment
        return 0

    def before_stub(self, line: i64, depth: i64, count: i64) -> i64:
        previous = self.previous
        groups = self.groups
        token = self.token
        if (line | previous) & CLASS:
            if self.previous_depth != depth:
                return 1 if self.previous_depth > depth else 0
            return 0 if line & previous & CLASS and line & previous & STUB else 1
        if self.has_groups and groups.is_member(token, depth):
            return 0
        if self.previous_depth > depth:
            return 1
        if self.has_groups and self.previous_depth == depth:
            if groups.has_several or (line & DECORATOR and groups.starts_group(token)):
                return 1
        if previous & DEF:
            is_apart = self.style.separates_decorated_class and line & DECORATOR != 0
            return 1 if is_apart and groups.decorates_class(token) else 0
        if self.has_groups and line & DECORATOR and previous & COMMENT:
            if groups.is_conditional_member(token):
                return 0
        return min(count, 1) if depth else 1
