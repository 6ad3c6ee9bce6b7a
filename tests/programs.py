"""Random valid programs, with random whitespace, comments and commas."""

import random

NAMES = ["a", "b", "value", "résumé", "漢字", "a_rather_long_name", "match", "type"]
LITERALS = [
    "1",
    "0XfF",
    "1.",
    "2E+3",
    "None",
    "...",
    "'s'",
    '"it\'s"',
    "'\\'\"'",
    "u'\\xAB'",
    "f'{a}'",
    "'a' 'b'",
    '"""x\n y"""',
    "()",
]
OPERATORS = [
    "+",
    "-",
    "*",
    "/",
    "%",
    "**",
    "|",
    "&",
    "<<",
    "==",
    "in",
    "not in",
    "is not",
    "and",
    "or",
]
COMMENTS = ["#c", "# a remark", "# type: ignore", "# type: int"]
DIRECTIVES = ["# fmt: skip", "# fmt: off", "# fmt: on"]


class Generator:
    def __init__(self, seed, with_directives=False):
        self.chance = random.Random(seed)
        self.comments = COMMENTS + DIRECTIVES * with_directives

    def pick(self, *choices):
        return self.chance.choice(choices)

    def maybe(self, probability):
        return self.chance.random() < probability

    def gap(self):
        """What may stand between two tokens inside brackets."""
        if self.maybe(0.06):
            return self.pick(" ", "\n") + self.pick(*self.comments) + "\n"
        return self.pick("", "", " ", "  ", "\n ")

    def listed(self, opener, closer, make, least=0):
        items = [make() for _ in range(self.chance.randint(least, 4))]
        body = ",".join(self.gap() + item + self.gap() for item in items)
        return (
            opener
            + body
            + ("," + self.gap() if items and self.maybe(0.25) else "")
            + closer
        )

    def atom(self, depth):
        def inner():
            return self.expression(depth - 1, True)

        if depth <= 0 or self.maybe(0.3):
            return self.pick(*NAMES) if self.maybe(0.6) else self.pick(*LITERALS)
        return self.pick(
            lambda: self.listed("[", "]", inner),
            lambda: self.listed("(", ")", inner, 1),
            lambda: self.listed(
                "{", "}", lambda: f"{self.atom(depth - 1)}:{self.gap()}{inner()}"
            ),
            lambda: f"({self.gap()}{inner()}{self.gap()})",
            lambda: f"[{inner()} for a,b in {self.atom(depth - 1)} {self.gap()}if {self.atom(depth - 1)}]",
            lambda: self.chain(depth),
            lambda: self.chain(depth),
        )()

    def chain(self, depth):
        text = self.pick(*NAMES[:6])
        for _ in range(self.chance.randint(1, 3)):
            lead = self.pick("", "", "key=", "*")
            text += self.pick(
                lambda: "." + self.pick(*NAMES),
                lambda lead=lead: self.listed(
                    "(", ")", lambda: lead + self.expression(depth - 1, True)
                ),
                lambda: self.listed(
                    "[",
                    "]",
                    lambda: self.atom(depth - 1) + self.pick("", ":", ":a+1"),
                    1,
                ),
            )()
        return text

    def expression(self, depth, in_brackets=False):
        def space():
            return " " + (
                self.gap() if in_brackets else self.pick("", "", "", " ", "\\\n ")
            )

        text = self.pick("", "", "", "-", "not ") + self.atom(depth)
        while self.maybe(0.3):
            text += f"{space()}{self.pick(*OPERATORS)}{space()}{self.atom(depth - 1)}"
        if self.maybe(0.1):
            text += f" if {self.atom(depth - 1)}{space()}else {self.expression(depth - 1, in_brackets)}"
        return f"lambda a,{space()}b=1: {text}" if self.maybe(0.05) else text

    def simple(self):
        value = self.expression(self.chance.randint(0, 3))
        template = self.pick(
            "x={}",
            "x = y = {}",
            "a,b = {}",
            "(a, b) = {}",
            "x[0] += {}",
            "x:int={}",
            "{}",
            "return {}",
            "assert {} , 'why'",
            "raise {}",
            "x = {},",
        )
        if self.maybe(0.1):
            return self.pick(
                "pass",
                "import a . b",
                "del (a),b",
                "'''Doc.  '''",
                "from a import " + self.listed("(", ")", lambda: "b", 1),
            )
        return template.format(value)

    def header(self):
        def parameter():
            return (
                self.pick(*NAMES)
                + self.pick("", ":" + self.atom(1))
                + "="
                + self.atom(1)
            )

        return self.pick(
            lambda: f"if {self.expression(2)}",
            lambda: f"while ({self.expression(2, True)})",
            lambda: f"for (a,b) in {self.expression(2)}",
            lambda: f"with {self.atom(2)} as a , {self.chain(1)}",
            lambda: f"def f{self.listed('(', ')', parameter)}{self.pick('', '->' + self.atom(1))}",
            lambda: f"class A{self.listed('(', ')', lambda: self.atom(1))}",
        )()

    def block(self, indent, depth):
        text = ""
        for _ in range(self.chance.randint(1, 3)):
            text += self.pick(
                "", "", "\n", "\n\n\n", f"{indent}{self.pick(*self.comments)}\n"
            )
            ending = self.pick("", "", "", " ", " " + self.pick(*self.comments)) + "\n"
            if depth and self.maybe(0.3):
                inner = indent + self.pick("  ", "    ", "    ")
                text += (
                    f"{indent}{self.header()}:{ending}{self.block(inner, depth - 1)}"
                )
            elif self.maybe(0.1):
                text += (
                    f"{indent}{self.header()}: {self.simple()};{self.simple()}{ending}"
                )
            else:
                text += indent + self.simple() + ending
        return text


def program(seed, with_directives=False):
    return Generator(seed, with_directives).block("", 2)
