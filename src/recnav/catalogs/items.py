"""The tables that have one row an item."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

_TEXTS = pa.list_(pa.string())
_DESCRIPTION = {"item": pa.string(), "title": pa.string(), "year": pa.int64(), "genres": _TEXTS}

ITEMS = pa.schema({**_DESCRIPTION, "article": pa.string(), "ratings": pa.int64()})
"""A finished catalogue."""
RATED = pa.schema(
    {
        **_DESCRIPTION,
        "aliases": _TEXTS,
        "author": pa.string(),
        "series": pa.string(),
        "ratings": pa.int64(),
    }
)
"""What a source says of its rated items."""
ARTICLES = pa.schema({**_DESCRIPTION, "prose": pa.string(), "categories": _TEXTS, "links": _TEXTS})
"""What Wikipedia says of the matched items."""


def write_items(items: pd.DataFrame, path: Path, schema: pa.Schema = ITEMS) -> None:
    """Write the schema's columns, sorted by `item` as text. An absent column is all missing."""
    columns = [
        pa.array(items[field.name], field.type, from_pandas=True)
        if field.name in items and len(items)
        else pa.nulls(len(items), field.type)
        for field in schema
    ]
    table = pa.table(columns, schema=schema).sort_by("item")
    pq.write_table(table, path, compression="zstd")


def read_items(path: Path, columns: list[str] | None = None) -> pd.DataFrame:
    """Read such a table, with `year` as nullable Int64 and lists as Python lists."""
    table = pq.read_table(path, columns=columns)
    lists = [field.name for field in table.schema if pa.types.is_list(field.type)]
    items = table.drop_columns(lists).to_pandas()
    for name in lists:
        items[name] = pd.Series([cell or [] for cell in table[name].to_pylist()], dtype=object)
    if "year" in items:
        items["year"] = items["year"].astype("Int64")
    return items[table.column_names]
