"""Tables of ratings, orders and views, in which an item's vector has a place for each user."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from recnav.errors import Option
from recnav.io.inputs import names
from recnav.io.inputs.cells import explode, find_mark, is_printed
from recnav.io.inputs.raw import Log, RawMatrix, encode, refuse_totals
from recnav.io.tables.first_row import HEADER_OR_DATA
from recnav.io.tables.header import name_key
from recnav.io.tables.numbers import NUMBER
from recnav.io.tables.table import NULLS, Table, is_among
from recnav.io.tables.times import CLOCK
from recnav.ratings import collect_ratings

_UNDONE = r"(?i)^(return|refund|cancel|dislike|remove.?from)"


def read_interactions(table: Table, kind: str | None = "ratings") -> RawMatrix:
    """Without names, the columns are user, item, rating and time. Without ratings, a row is 1."""
    if not table.has_names:
        # No rating is as large as a Unix time.
        is_rated = (
            len(table.columns) > 2
            and table.matches(2, rf"(?:{NUMBER})?")
            and not table.matches(2, r"\d{8,}")
        )
        order = ["user", "item", *["rating"] * is_rated, "time", *[""] * len(table.columns)]
        table = replace(table, names=order[: len(table.columns)])
    if not (table.find_all(*names.USER) and table.find_all(*names.ITEM)):
        advice = [("To name them", table.option("columns", "user=A,item=B"))]
        raise table.question("it is not clear which columns hold the user and the item", advice)
    user, item = _user_column(table), table.require(*names.ITEM)
    table = _one_item_per_row(table, item)
    rating, timed = table.find(*names.RATING), table.find_all(*names.TIME)
    clocks = [at for at in timed if table.matches(at, CLOCK)]
    timed = [at for at in timed if at not in clocks][:1] + clocks[:1]
    notes = table.using(user, item, rating, *(timed * (not table.uneven)))
    _check_meaning(table, [user, item, rating], kind)
    refuse_totals(table, table.text(user))
    rows = pa.table(
        {
            "user": _encoded(table, user),
            "item": _encoded(table, item),
            "rating": np.ones(len(table), np.float32)
            if rating is None
            else table.numbers(rating).astype(np.float32),
        }
    )
    if table.is_bare and table.form.header is None and len(table) > 2:
        is_lone = (
            pc.sum(pc.equal(column.chunk(0).indices, 0)).as_py() == 1 for column in rows.columns[:2]
        )
        if table.matches(user, r"\D+", 1) and table.matches(item, r"\D+", 1) and all(is_lone):
            raise table.question("the values of the first row occur nowhere else", HEADER_OR_DATA)
    ratings = collect_ratings(rows)
    if repeats := len(table) - ratings.matrix.nnz:
        merged = "counted once" if rating is None else "averaged"
        notes += (f"Rows that repeat a pair were {merged}: {repeats:,}.",)
    times = None
    if timed:
        column = table.columns[timed[0]]
        if len(timed) > 1:  # a date, and the time of that day
            column = pc.binary_join_element_wise(
                *map(table.text, timed), pa.scalar(" ", pa.large_string())
            )
        times = replace(table, names=[table.names[timed[0]]], columns=[column])
    return RawMatrix(
        pa.array(ratings.items, pa.large_string()),
        f"{len(table):,} {'orders or views' if rating is None else 'ratings'}",
        ratings.matrix,
        notes=notes,
        id_type=table.id_type(item),
        users=ratings.users,
        log=Log(rows, times),
    )


def read_baskets(table: Table) -> RawMatrix:
    """Each row holds the items of one order."""
    chunks = [chunk for at in range(len(table.columns)) for chunk in table.text(at).chunks]
    rows = np.tile(np.arange(len(table)), len(table.columns))
    columns = [pa.chunked_array([rows]), pa.chunked_array(chunks, pa.large_string())]
    lines = Table(table.name, ["user", "item"], columns, table.lines_of(rows), table.unit)
    lines = replace(lines, notes=table.notes).take(np.flatnonzero(~is_among(columns[1], NULLS)))
    return replace(read_interactions(lines), id_type=table.id_type(0))


def _one_item_per_row(table: Table, item: int) -> Table:
    """A cell may hold a whole order or session."""
    singles = None
    if not table.is_nested(item):
        cells = table.head().text(item)
        has_mark = pc.match_substring_regex(cells, "[,|;]")
        singles = cells.filter(pc.invert(has_mark))
        is_joined = find_mark(cells.filter(has_mark), singles) not in (None, " ")
        if not (is_joined or is_printed(cells) or table.matches(item, r".+\|.+")):
            return table
    rows, entries = explode(table, item, singles)
    table = table.noting("Rows that each hold a list of items", len(table)).take(rows)
    return table.with_column(item, entries.columns[0])


def _encoded(table: Table, column: int) -> pa.DictionaryArray:
    ids, (codes,) = encode(table.text(column))
    nulls = NULLS if table.form.padding is None else ["", *table.form.padding.split(",")]
    if len(missing := np.flatnonzero(is_among(ids, nulls))):
        condition = f"{table.names[column]}!={ids[missing[0]].as_py()}"
        advice = f"To leave such rows out, pass {table.option('where', condition)}"
        raise table.error(
            int(np.argmax(codes == missing[0])), f"the value is missing. {advice}", column
        )
    if pc.any(pc.match_substring(ids, "\n")).as_py():
        table.ids(column)
    return pa.DictionaryArray.from_arrays(codes, ids)


def _user_column(table: Table) -> int:
    """Orders and customers group the rows differently, so only one may be given for every row."""
    found = table.find_all(*names.USER)
    whole = [at for at in found if len(found) == 1 or not is_among(table.text(at), NULLS).any()]
    groups = [encode(table.text(at))[1][0] for at in whole] if len(whole) > 1 else []
    if any(not np.array_equal(group, groups[0]) for group in groups):
        readings = [
            (f"Items with one {name!r} are alike", table.option("columns", f"user={name}"))
            for name in (table.names[at] for at in whole)
        ]
        raise table.question("several columns group the items", readings)
    return whole[0] if whole else table.require(*names.USER)


def _check_meaning(table: Table, used: list[int | None], kind: str | None) -> None:
    """Ask about an unused column that says that some rows are no purchases."""
    for column, name in enumerate(table.names):
        key, condition = name_key(name), None
        if column in used or table.is_nested(column):
            continue
        if key in names.QUANTITY and pc.any(pc.starts_with(table.text(column), "-")).as_py():
            doubt, condition = "has negative numbers, which may be returns", f"{name}>0"
        elif key.endswith(("status", "type", "event", "action")):
            values = pc.unique(table.text(column))
            if undone := "|".join(
                values.filter(pc.match_substring_regex(values, _UNDONE)).to_pylist()
            ):
                doubt, condition = f"says {undone}", f"{name}!={undone}"
        if condition:
            readings = [
                ("Such rows do not count", table.option("where", condition)),
                ("All rows count alike", table.option("columns", f"ignore={name}")),
            ]
            raise table.question(f"the column {name!r} {doubt}", readings)
        if key in ("rank", "est", "prediction") and kind is None:
            doubt = f"{name!r} says that these are lists for users, which do not link items"
            raise table.question(
                doubt, [("To link items that share users", Option("kind", "ratings"))]
            )
