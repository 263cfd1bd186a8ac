"""List every name that matching may look up, so that one pass over Wikipedia's titles will do."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from recnav.datasets.wikipedia.spellings import variants
from recnav.datasets.wikipedia.titles import split_qualifier
from recnav.datasets.works import read_overrides, read_works
from recnav.settings.catalogs import Kind


def list_names(rated_items: Path, names: Path, kind: Kind, overrides: Path | None = None) -> None:
    works = read_works(rated_items, kind)
    texts = {text for work in works for _, text in variants(work)}
    texts |= {split_qualifier(title)[0] for title in read_overrides(overrides, works).values()}
    pq.write_table(pa.table({"name": pa.array(sorted(texts - {""}), pa.string())}), names)
