"""A dump's titles as a table, so that looking some up does not mean unpacking the index again.

The table has a row a page: its `title`, its `part` of the dump, and the `start` of its stream.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from recnav.errors import InputError
from recnav.wikipedia.markup import read_chunks, unescape
from recnav.wikipedia.titles import QUALIFIED, fold, is_article

SCHEMA = pa.schema([("title", pa.string()), ("part", pa.int32()), ("start", pa.int64())])
_BATCH_ROWS = 1 << 19
_ASCII_DROPPED = bytes(code for code in range(128) if not chr(code).isalnum() and code != 10)
_ASCII_LOWERED = bytes(range(256)).lower()


class Stream(NamedTuple):
    """Where a compressed run of pages lies. The last one of a part has no `end`."""

    part: int
    start: int
    end: int | None


def table_writer(path: Path) -> pq.ParquetWriter:
    return pq.ParquetWriter(
        path, SCHEMA, compression="zstd", use_dictionary=["part", "start"], write_statistics=False
    )


def convert_index(indexes: Sequence[Path], table: Path) -> int:
    """Write the `offset:id:title` lines of each part's index as one table, and count them."""
    count = 0
    with table_writer(table) as writer:
        for part, index in enumerate(indexes):
            last = 0
            for chunk in read_chunks(index, b"\n"):
                titles, starts = _parse(chunk, index)
                if (np.diff(starts, prepend=last) < 0).any():
                    raise InputError(f"{index}: its offsets do not ascend, so it is damaged")
                last = starts.max(initial=last)
                parts = np.full(len(starts), part, np.int32)
                writer.write_batch(pa.record_batch([titles, parts, starts], SCHEMA))
                count += len(starts)
    if not count:
        raise InputError(f"{indexes[0]}: the index is empty")
    return count


class Index:
    """Looks titles up, each time in one pass over the tables and in constant memory."""

    def __init__(self, tables: Sequence[Path]) -> None:
        self._tables = tables
        starts: dict[int, list[np.ndarray]] = {}
        for batch in self._batches(["part", "start"]):
            part, start = batch["part"].to_numpy(), batch["start"].to_numpy()
            for number in np.unique(part):
                starts.setdefault(int(number), []).append(pc.unique(start[part == number]))
        self._starts = {part: np.unique(np.concatenate(runs)) for part, runs in starts.items()}

    def locate(self, titles: Collection[str]) -> dict[str, Stream]:
        """The streams of those of the titles that exist."""
        wanted = pa.array(titles, pa.string())
        return self._streams(
            batch.filter(pc.is_in(batch["title"], wanted)) for batch in self._batches()
        )

    def namesakes(self, keys: Collection[str]) -> dict[str, Stream]:
        """The streams of all titles that fold to a key, with or without their qualifier."""
        wanted = pa.array(keys, pa.string())

        def keep(batch: pa.RecordBatch) -> pa.RecordBatch:
            titles = batch["title"]
            bracketed = pc.ends_with(titles, ")")
            bases = pc.replace_substring_regex(titles.filter(bracketed), QUALIFIED, r"\1")
            found = pc.is_in(fold_all(pa.concat_arrays([titles, bases])), wanted)
            by_base = pc.replace_with_mask(bracketed, bracketed, found[len(titles) :])
            return batch.filter(pc.or_(found[: len(titles)], by_base))

        return self._streams(map(keep, self._batches()))

    def _batches(self, columns: list[str] | None = None) -> Iterator[pa.RecordBatch]:
        for table in self._tables:
            with pq.ParquetFile(table, pre_buffer=False) as file:
                yield from file.iter_batches(_BATCH_ROWS, columns=columns, use_threads=False)

    def _streams(self, batches: Iterable[pa.RecordBatch]) -> dict[str, Stream]:
        found = {}
        for batch in batches:
            for title, part, start in zip(*batch.to_pydict().values(), strict=True):
                if is_article(title):
                    starts = self._starts[part]
                    after = starts.searchsorted(start, "right")
                    end = int(starts[after]) if after < len(starts) else None
                    found[title] = Stream(part, start, end)
        return found


def fold_all(titles: pa.StringArray) -> pa.StringArray:
    """`fold` of each title. ASCII, which is most of them, is folded all at once as bytes."""
    if not len(titles):
        return titles
    text = pc.binary_join(pa.ListArray.from_arrays([0, len(titles)], titles), "\n")[0].as_buffer()
    folded = _lines(
        text.to_pybytes().replace(b"&", b"and").translate(_ASCII_LOWERED, _ASCII_DROPPED)
    )
    others = pc.or_(pc.invert(pc.string_is_ascii(titles)), pc.equal(folded, ""))
    slowly = pa.array(map(fold, titles.filter(others).to_pylist()), pa.string())
    return pc.replace_with_mask(folded, others, slowly)


def _parse(chunk: bytes, index: Path) -> tuple[pa.StringArray, np.ndarray]:
    try:
        lines = _lines(unescape(chunk.replace(b"\r", b"")))
        fields = pc.split_pattern(lines.filter(pc.not_equal(lines, "")), ":", max_splits=2)
        return pc.list_element(fields, 2), pc.list_element(fields, 0).cast(pa.int64()).to_numpy()
    except pa.ArrowInvalid as error:
        raise InputError(f"{index}: not an index of offset:id:title lines ({error})") from None


def _lines(text: bytes) -> pa.StringArray:
    return pc.split_pattern(pa.array([text], pa.string()), "\n").flatten()
