"""One network's measures as a Parquet table of items, with the summary in its metadata."""

import json
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from recnav.reachability.components import BOW_TIE_NAMES
from recnav.reachability.measures import Reachability


def item_table(measures: Reachability, ids: pa.Array) -> pa.Table:
    """Columns `item`, `bow_tie`, `in_degree`, `component` and `eccentricity` (null if unknown)."""
    return pa.table(
        {
            "item": ids,
            "bow_tie": pa.array(BOW_TIE_NAMES).take(measures.bow_tie),
            "in_degree": measures.in_degree,
            "component": measures.component,
            "eccentricity": pa.array(measures.eccentricity, mask=measures.eccentricity < 0),
        }
    )


def write_reachability(measures: Reachability, ids: pa.Array, path: Path) -> None:
    """Store the measures of each item, and the summary."""
    metadata = {"summary": json.dumps(measures.summary)}
    pq.write_table(item_table(measures, ids).replace_schema_metadata(metadata), path)


def read_summary(path: Path) -> dict[str, Any]:
    """The stored summary, without reading the items."""
    return json.loads(pq.read_schema(path).metadata[b"summary"])
