from datetime import UTC, datetime

import pandas as pd
import polars
import pyarrow as pa
import pytest

from recnav.catalog import Catalog
from recnav.io.inputs.events import count_shared, events_of
from recnav.io.inputs.load import gather_items, read_raw
from recnav.settings.inputs import ItemsFormat, TableFormat
from tests.refusals import refused

CATALOG = Catalog(pa.array(["a", "b"], pa.large_string()), pd.DataFrame({"item": ["a", "b"]}))
TIMES = [
    datetime(2024, *when, tzinfo=UTC) for when in [(2, 1, 9, 30), (1, 31, 14, 0), (3, 5, 0, 0)]
]
SECONDS = [time.timestamp() for time in TIMES]
ROWS = {"user": [9, 10, 9], "item": ["b", "a", "b"], "rating": [4, 5, 2]}


def read_events(name, source, form, catalog):
    return events_of(name, read_raw(name, source, None, "ratings", form), catalog.ids)


@pytest.fixture
def read(tmp_path):
    def read(times, **form):
        pd.DataFrame({**ROWS, "Date": times}).to_csv(tmp_path / "in.csv", index=False)
        return read_events("in", tmp_path / "in.csv", TableFormat(**form), CATALOG)[0]

    return read


@pytest.mark.parametrize(
    "spelling",
    [
        "%Y-%m-%d %H:%M:%S",
        "%Y-%m-%dT%H:%M:%S.000Z",
        "%Y-%m-%d %H:%M:%S UTC",
        "%Y/%m/%d %H:%M",
        "%d.%m.%Y %H:%M",
        "%d/%m/%Y %H:%M",
        "%m/%d/%y %I:%M %p",
        "%d-%b-%Y %H:%M",
        "%B %d, %Y %H:%M",
        "%a, %d %b %Y %H:%M:%S +0000",
    ],
)
def test_times_in_any_spelling(read, spelling):
    assert read([time.strftime(spelling) for time in TIMES]).times.tolist() == SECONDS


def test_mixed_spellings_and_zones(read):
    assert (
        read(["2024-02-01T10:30+01:00", "31/01/2024 14:00", "5/3/2024"]).times.tolist() == SECONDS
    )


def test_the_order_of_day_and_month_is_never_guessed(read):
    times = ["01/01/2024", "01/02/2024", "03/04/2024"]
    with refused("line 3.*'01/02/2024'.*--day-first or --no-day-first"):
        read(times)
    for day_first, month, day in [(True, 2, 1), (False, 1, 2)]:
        expected = datetime(2024, month, day, tzinfo=UTC).timestamp()
        assert read(times, day_first=day_first).times[1] == expected
    with refused("line 3.*day first"):
        read(["31/01/2024", "01/31/2024", "01/01/2024"])
    for bad in ("soon", "", "now"):
        with refused("line 4.*not a time"):
            read(["2024-01-01", "2024-01-02", bad])


@pytest.mark.parametrize("make", [pd.DataFrame, pa.table, polars.DataFrame])
@pytest.mark.parametrize("times", [TIMES, SECONDS])
def test_an_inputs_own_events(make, times):
    raw = read_raw("in", make({**ROWS, "timestamp": times}), None, None, TableFormat())
    events, _ = events_of("in", raw, CATALOG.ids)
    assert events.user_ids == ["10", "9"]
    assert [part.tolist() for part in events[1:]] == [[1, 0, 1], [1, 0, 1], [4, 5, 2], SECONDS]


def test_events_on_unknown_items_are_counted():
    frame = pd.DataFrame({"user": ["u", "v", "v", "w"], "item": ["x", "a", "x", "b"]})
    events, notes = read_events("in", frame, TableFormat(), CATALOG)
    assert (events.items.tolist(), events.times) == ([2, 0, 2, 1], None)
    assert notes == ("Events on items that no list knows: 2, such as 'x'.",)
    with refused("None of the items"):
        read_events("in", frame[:1], TableFormat(), CATALOG)


@pytest.mark.parametrize(("text", "value"), [("u::a::4::978300760\n", 4), ("u\ta\t978300760\n", 1)])
def test_without_a_header_the_time_comes_last(tmp_path, text, value):
    (tmp_path / "in").write_text(text)
    events, _ = read_events("in", tmp_path / "in", TableFormat(), CATALOG)
    assert (events.values.tolist(), events.times.tolist()) == ([value], [978300760])


@pytest.mark.parametrize(
    ("columns", "shared"), [(["user", "item", "time"], 1), (["user", "item"], 2)]
)
def test_events_that_two_tables_share(columns, shared):
    seen = pd.DataFrame({"user": [*"uvw"], "item": [*"aba"], "time": [1, 2, 3]})
    held = pd.DataFrame({"user": [*"vwwz"], "item": [*"baba"], "time": [2, 9, 3, 1]})
    both = (read_events("in", x[columns], TableFormat(), CATALOG)[0] for x in (held, seen))
    assert count_shared(*both, size=2) == shared


def test_real_events(real_data):
    path = real_data / "events/movietweetings-events.csv.gz"
    raw, frame = (
        read_raw("in", path, None, None, TableFormat()),
        pd.read_csv(path, dtype={"item": str}),
    )
    catalog = gather_items({"in": raw}, None, ItemsFormat())
    events, _ = events_of("in", raw, catalog.ids)
    assert events.times.tolist() == frame["timestamp"].tolist()
    assert catalog.ids.take(events.items).to_pylist() == frame["item"].tolist()


def test_a_date_and_a_time_of_day_make_one_time():
    frame = pd.DataFrame(ROWS).assign(time=[f"{time:%H:%M}" for time in TIMES])
    with refused("not a time"):
        read_events("in", frame, TableFormat(), CATALOG)
    frame["date"] = [f"{time:%Y-%m-%d}" for time in TIMES]
    assert read_events("in", frame, TableFormat(), CATALOG)[0].times.tolist() == SECONDS
