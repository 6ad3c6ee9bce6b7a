"""A `NamedTuple` for the classes that are defined as a run starts.

`NamedTuple` writes and compiles a constructor for each class, which came to a tenth of
a small run. A `Record` compiles nothing, and is slower to construct. So what is made in
bulk, or is public, stays a `NamedTuple`. To mypy and mypyc, the two are the same.
"""

from operator import itemgetter

__all__ = ["Record"]

MISSING = object()

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NamedTuple as Record
else:

    class Record(tuple):
        def __init_subclass__(cls):
            cls._fields = tuple(cls.__annotations__)
            cls._field_defaults = {
                name: vars(cls)[name] for name in cls._fields if name in vars(cls)
            }
            cls._fallbacks = [
                cls._field_defaults.get(name, MISSING) for name in cls._fields
            ]
            for index, name in enumerate(cls._fields):
                setattr(cls, name, property(itemgetter(index)))

        def __new__(cls, *values, **named):
            fields, given = cls._fields, len(values)
            values += tuple(map(named.pop, fields[given:], cls._fallbacks[given:]))
            if named or given > len(fields) or MISSING in values:
                raise TypeError(f"{cls.__name__} takes {', '.join(fields)}")
            return tuple.__new__(cls, values)

        def __getnewargs__(self):
            return tuple(self)

        def _asdict(self):
            return dict(zip(self._fields, self, strict=True))

        def _replace(self, **changes):
            values = tuple(map(changes.pop, self._fields, self))
            return type(self)(*values, **changes)  # any that are left are refused
