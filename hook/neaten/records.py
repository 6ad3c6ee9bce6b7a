"""A `NamedTuple` for the classes that are defined as a run starts.

`NamedTuple` writes and compiles a constructor for each class, which came to a tenth of
a small run. A `Record` compiles nothing, and is slower to construct. So what is made in
bulk, or is public, stays a `NamedTuple`. To mypy and mypyc, the two are the same.
"""

from operator import itemgetter

__all__ = ["Record"]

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
            for index, name in enumerate(cls._fields):
                setattr(cls, name, property(itemgetter(index)))

        def __new__(cls, *values, **named):
            defaults = cls._field_defaults
            for name in cls._fields[len(values) :]:
                if name in named or name in defaults:
                    values += (named.pop(name, defaults.get(name)),)
            if named or len(values) != len(cls._fields):
                raise TypeError(f"{cls.__name__} takes {', '.join(cls._fields)}")
            return tuple.__new__(cls, values)

        def __getnewargs__(self):
            return tuple(self)

        def _asdict(self):
            return dict(zip(self._fields, self, strict=True))

        def _replace(self, **changes):
            values = tuple(map(changes.pop, self._fields, self))
            return type(self)(*values, **changes)  # any that are left are refused
