"""A network as a Parquet table of `source`, `target`, `rank`, `similarity` and `bridge`."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from recnav.errors import InputError
from recnav.networks.network import Network


def read_ids(items: Path) -> pa.Array:
    """The ids of a catalogue, in the order that positions refer to."""
    return pq.ParquetFile(items).read(["item"])["item"].combine_chunks().cast(pa.string())


def positions_of(names: pa.Array | pa.ChunkedArray, ids: pa.Array) -> np.ndarray:
    """The position of each name among the ids."""
    if isinstance(names, pa.ChunkedArray):
        names = names.combine_chunks()
    encoded = names.dictionary_encode()
    positions = pc.index_in(encoded.dictionary.cast(ids.type), ids).take(encoded.indices)
    if positions.null_count:
        stranger = names.filter(positions.is_null())[0].as_py()
        raise InputError(f"item {stranger!r} is not in the catalogue")
    return positions.to_numpy()


def network_table(network: Network, ids: pa.Array) -> pa.Table:
    """One row a link, by source and rank."""
    return pa.table(
        {
            "source": ids.take(network.sources),
            "target": ids.take(network.targets),
            "rank": network.ranks.astype(np.int32),
            "similarity": network.similarity,
            "bridge": network.bridge,
        }
    )


def write_network(network: Network, ids: pa.Array, path: Path) -> None:
    """Store a network under its items' ids."""
    pq.write_table(
        network_table(network, ids),
        path,
        use_dictionary=["source", "target", "rank"],
        write_statistics=False,
    )


def read_network(path: Path, ids: pa.Array) -> Network:
    """Load a stored network over the catalogue with these ids."""
    table = pq.ParquetFile(path, read_dictionary=["source", "target"]).read(use_threads=False)
    sources = positions_of(table["source"], ids)
    order = np.argsort(sources.astype(np.int64) << 32 | table["rank"].to_numpy(), kind="stable")
    return Network.from_lengths(
        np.bincount(sources, minlength=len(ids)),
        positions_of(table["target"], ids)[order],
        table["similarity"].to_numpy()[order],
        table["bridge"].to_numpy()[order],
    )
