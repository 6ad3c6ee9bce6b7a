import pickle

import pytest

from neaten.records import Record


class Span(Record):
    start: int
    end: int = 9
    label: "str | None" = None


def test_fields_are_given_by_place_by_name_or_by_default():
    assert Span(1) == (1, 9, None)
    assert Span(1, label="a")._asdict() == {"start": 1, "end": 9, "label": "a"}
    assert Span(end=2, start=1).end == 2


@pytest.mark.parametrize(
    "values, named",
    [((), {"end": 2}), ((1, 2, 3, 4), {}), ((1,), {"start": 1}), ((1,), {"size": 1})],
)
def test_a_field_that_is_missing_spare_repeated_or_unknown_is_refused(values, named):
    with pytest.raises(TypeError):
        Span(*values, **named)


def test_a_field_is_changed_only_in_a_copy():
    span = Span(1)
    assert (span._replace(end=2), span) == (Span(1, 2), Span(1, 9))
    with pytest.raises(AttributeError):
        span.end = 2
    with pytest.raises(TypeError):
        span._replace(size=2)


def test_it_can_be_sent_to_a_spawned_worker():
    assert pickle.loads(pickle.dumps(Span(1, 2))).end == 2
