"""A rule's docstring: its explanation, then examples, which are also its tests.

Flagged:                         reported at least once
Fixed:                           what the example above becomes, with every fix
Fine [path="a.pyi", target=12]:  not reported

In the brackets, options go by their keys, and `beside="F401"` runs more rules.
What cannot be seen has a sign: ⇥ a tab, ␣ a space, ∎ an end with no line break,
and ⟨200B⟩ the character with that code.
"""

import re
from ast import literal_eval
from inspect import cleandoc
from textwrap import dedent
from typing import NamedTuple

from neaten.lint.registry import Rule

HEADING = r"(?m)^(Flagged|Fixed|Fine)(?: \[(.*)\])?:\n"


class Example(NamedTuple):
    heading: str
    settings: dict[str, object]
    code: str
    title: str  # the heading, with its settings

    @property
    def source(self) -> str:
        code = re.sub(r"⟨(\w+)⟩", lambda sign: chr(int(sign[1], 16)), self.code)
        return code.replace("⇥", "\t").replace("␣", " ").removesuffix("∎\n")


def explanation_of(rule: Rule) -> str:
    return re.split(HEADING, cleandoc(rule.check.__doc__ or ""))[0].strip()


def examples_of(rule: Rule) -> list[Example]:
    _, *fields = re.split(HEADING, cleandoc(rule.check.__doc__ or ""))
    triples = zip(fields[::3], fields[1::3], fields[2::3], strict=True)
    return [
        Example(
            heading,
            _settings(settings or ""),
            dedent(code).strip("\n") + "\n",
            f"{heading} [{settings}]" if settings else heading,
        )
        for heading, settings, code in triples
    ]


def _settings(text: str) -> dict[str, object]:
    quoted = re.sub(r"(^|, )([a-z][\w.-]*)=", r'\1"\2": ', text)
    return dict(literal_eval("{" + quoted + "}"))
