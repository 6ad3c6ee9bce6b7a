"""Strings, patterns, times and digests."""

import re

from neaten.lint.editing import at_level
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.definitions import last_name
from neaten.lint.questions.inference import truth_of, type_of_expression
from neaten.lint.questions.values import constant_value, is_same
from neaten.lint.registry import rule, since
from neaten.syntax.view import Call, Conditional, If, Node, Slice, String, Unary

FLAGS = {
    "re.A": "re.ASCII", "re.I": "re.IGNORECASE", "re.L": "re.LOCALE",
    "re.M": "re.MULTILINE", "re.S": "re.DOTALL", "re.T": "re.TEMPLATE",
    "re.U": "re.UNICODE", "re.X": "re.VERBOSE",
}  # fmt: skip
HASHES = frozenset("""
    blake2b blake2s md5 sha1 sha224 sha256 sha384 sha512 sha3_224 sha3_256 sha3_384
    sha3_512 shake_128 shake_256
    """.split())
WITHOUT_Z = (
    '$TEXT.replace("Z", $OFFSET)', '$TEXT.strip("Z") + $OFFSET',
    '$TEXT.rstrip("Z") + $OFFSET', "$TEXT[:-1] + $OFFSET", "$TEXT[:-1:] + $OFFSET",
)  # fmt: skip
TRIMMINGS = tuple(
    form.replace("METHOD", method)
    for method in ("startswith", "endswith")
    for form in (
        "$TEXT[$CUT] if $TEXT.METHOD($AFFIX) else $TEXT",
        "if $TEXT.METHOD($AFFIX):\n    $TEXT = $TEXT[$CUT]",
    )
)


@rule("fromisoformat-replace-z", "FURB162", fix=UNSAFE, only=since(11),
      match=tuple(f"datetime.datetime.fromisoformat({each})"
                  for each in WITHOUT_Z))  # fmt: skip
def fromisoformat_replace_z(file: File, call: Call, text: Node, offset: Node) -> None:
    """Since Python 3.11, `fromisoformat` takes `Z` for UTC.

    Flagged:
        from datetime import datetime
        sent = datetime.fromisoformat(stamp.replace("Z", "+00:00"))
    Fixed:
        from datetime import datetime
        sent = datetime.fromisoformat(stamp)
    Fine:
        from datetime import datetime
        sent = datetime.fromisoformat(stamp.replace("Z", "+01:00"))
    """
    if isinstance(offset, String) and re.fullmatch(r"[-+]00(?::?00)?", offset.value):
        argument = call.arguments[0]
        fix = rewrite(file, argument, "$TEXT", text=text)
        file.report(argument, "`fromisoformat` reads the `Z` itself", fix)


@rule("regex-flag-alias", "FURB167", names=tuple(FLAGS), fix=SAFE)
def regex_flag_alias(file: File, flag: Node) -> None:
    """A flag's full name says what it does; few remember what `re.S` is.

    Flagged:
        import re
        words = re.findall(pattern, text, re.I)
    Fixed:
        import re
        words = re.findall(pattern, text, re.IGNORECASE)
    Fine:
        import re
        words = re.findall(pattern, text, re.DOTALL)
    """
    name = FLAGS[file.resolve(flag)]
    file.report(flag, f"write `{name}`", rewrite(file, flag, name))


@rule("hashlib-digest-hex", "FURB181", match="$HASHED.digest($$$SIZE).hex()", fix=SAFE,
      replace="$HASHED.hexdigest($$$SIZE)", message="use `hexdigest`")  # fmt: skip
def hashlib_digest_hex(file: File, call: Call, hashed: Node) -> bool:
    """A hash gives its digest as text in one step.

    Flagged:
        import hashlib
        key = hashlib.sha256(data).digest().hex()
    Fixed:
        import hashlib
        key = hashlib.sha256(data).hexdigest()
    Fine:
        import hashlib
        key = hashlib.sha256(data).digest().hex(":")
    """
    module, _, name = type_of_expression(file, hashed).partition(".")
    return module == "hashlib" and name in HASHES


@rule(
    "slice-to-remove-prefix-or-suffix",
    "FURB188",
    match=TRIMMINGS,
    fix=SAFE,
    only=since(9),
)
def slice_to_remove_affix(
    file: File, choice: Node, text: Node, affix: Node, cut: Node
) -> None:
    """`removeprefix` and `removesuffix` need no test, and no length to keep in step.

    The fix is unsafe for a suffix that may be empty, where the slice leaves nothing.

    Flagged:
        stem = name[:-3] if name.endswith(".py") else name
        if url.startswith(base):
            url = url[len(base):]
    Fixed:
        stem = name.removesuffix(".py")
        url = url.removeprefix(base)
    Fine:
        stem = name[:-2] if name.endswith(".py") else name
    """
    assert isinstance(choice, If | Conditional)
    if not isinstance(cut, Slice):
        return
    start, stop, step = cut.bounds
    is_prefix = last_name(choice.test.first_part()) == "startswith"
    if is_prefix:
        length = None if stop else start
    else:
        is_negative = isinstance(stop, Unary) and stop.operator == "-" and not start
        length = stop.last_part() if stop and is_negative else None
    if not length or not _is_length_of(file, length, affix):
        return
    if step and constant_value(step) not in (1, None):
        return
    method = "removeprefix" if is_prefix else "removesuffix"
    template = "$TEXT = " * isinstance(choice, If) + f"$TEXT.{method}($AFFIX)"
    fix = rewrite(file, choice, template, text=text, affix=affix)
    level = SAFE if is_prefix or truth_of(file, affix) else UNSAFE
    file.report(choice, f"use `{method}`", at_level(fix, level))


def _is_length_of(file: File, length: Node, affix: Node) -> bool:
    if isinstance(length, Call) and file.resolve(length.function) == "len":
        return len(length.children) == 2 and is_same(length.last_part(), affix)
    return isinstance(affix, String) and constant_value(length) == len(affix.value)
