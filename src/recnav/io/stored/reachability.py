"""One network's measures as a Parquet table of items, with the summary in its metadata."""

import json
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from recnav.reachability.components import BOW_TIE_NAMES
from recnav.reachability.measures import Reachability


def write_reachability(measures: Reachability, ids: pa.Array, path: Path) -> None:
    """Store the measures of each item, and the summary."""
    columns = {
        "item": ids,
        "bow_tie": pa.array(BOW_TIE_NAMES).take(measures.bow_tie),
        "in_degree": measures.in_degree,
        "component": measures.component,
        "eccentricity": pa.array(measures.eccentricity, mask=measures.eccentricity < 0),
    }
    pq.write_table(pa.table(columns, metadata={"summary": json.dumps(measures.summary)}), path)


def read_reachability(path: Path) -> Reachability:
    """Load what `write_reachability` stored."""
    columns = ["component", "bow_tie", "in_degree", "eccentricity"]
    table = pq.ParquetFile(path).read(columns, use_threads=False)
    return Reachability(
        table["component"].to_numpy(),
        pc.index_in(table["bow_tie"], pa.array(BOW_TIE_NAMES)).cast(pa.int8()).to_numpy(),
        table["in_degree"].to_numpy(),
        table["eccentricity"].fill_null(-1).to_numpy(),
        json.loads(table.schema.metadata[b"summary"]),
    )
