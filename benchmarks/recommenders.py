"""Real events, and the lists that three common recommenders make of them."""

import tempfile
import zipfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import linalg, sparse

from recnav.accuracy.split import split_events
from recnav.events import Events
from recnav.network import Network
from recnav.settings.measures import POOL, HoldoutSettings
from recnav.similarity.similarities import Similarities

DATA = Path(__file__).parents[2] / "shared" / "data"
CACHE = Path(tempfile.gettempdir()) / "recnav-accuracy"
CATALOGS = ("ml-latest-small", "movietweetings", "beauty", "ml-1m")
ALGORITHMS = ("cosine", "als", "ease")


@dataclass(frozen=True, eq=False)
class Split:
    """The items that the training events have, with those events' counts as `weight`."""

    name: str
    seed: int
    items: pd.DataFrame
    training: Events
    held_out: Events

    def matrix(self) -> sparse.csr_array:
        """Items x users, with 1 where a user had the item."""
        events = self.training
        shape = len(self.items), len(events.user_ids)
        return sparse.csr_array((np.ones(len(events.items)), (events.items, events.users)), shape)

    def training_rows(self) -> pd.DataFrame:
        """As a user would bring them."""
        events = self.training
        items = self.items["item"].array.take(events.items)
        users = pd.array(events.user_ids).take(events.users)
        return pd.DataFrame({"user": users, "item": items, "time": events.times})

    def cosines(self) -> Similarities:
        """The true similarities of item-based collaborative filtering."""
        return Similarities.of_vectors(self.matrix(), self.items["item"], POOL, self.seed)


@cache
def load_split(name: str, seed: int) -> Split:
    """Hold out a fifth of the users. Items that only they have are left out."""
    rows, items = _read(name)
    users, user_ids = pd.factorize(rows["user"], sort=True)
    positions, ids = pd.factorize(rows["item"], sort=True)
    times = rows["timestamp"].to_numpy(float)
    events = Events(list(user_ids), users, positions, np.ones(len(rows), np.float32), times)
    training, held_out = split_events(events, HoldoutSettings(), seed)
    counts = np.bincount(training.items, minlength=len(ids))
    held_out = held_out.where(counts[held_out.items] > 0)
    places = (np.cumsum(counts > 0) - 1).astype(np.int32)
    items = items.drop_duplicates("item").set_index("item").reindex(ids[counts > 0])
    genres = items.pop("genres").fillna("").replace("(no genres listed)", "")
    items["genres"] = [cell.split("|") if cell else [] for cell in genres]
    if "title" in items:
        items["year"] = items["title"].str.extract(r"\((\d{4})\)\s*$")[0].astype("Int64")
    items = items.rename_axis("item").reset_index().assign(weight=counts[counts > 0])
    sides = (side._replace(items=places[side.items]) for side in (training, held_out))
    return Split(name, seed, items, *sides)


def scored_lists(split: Split, algorithm: str) -> Network:
    """Each item's top 50 with the recommender's own scores. They are kept on disk."""
    path = CACHE / f"{split.name}-{split.seed}-{algorithm}.npz"
    if not path.exists():
        if algorithm == "cosine":
            lists = split.cosines().nearest
        elif algorithm == "als":
            factors = _als(split.matrix(), np.random.default_rng(split.seed))
            lists = Similarities.of_vectors(factors, split.items["item"], POOL, split.seed).nearest
        else:
            lists = _ease(split.matrix())
        CACHE.mkdir(exist_ok=True)
        np.savez(path, lists.lengths, lists.targets, lists.similarity)
    with np.load(path) as stored:
        return Network.from_lengths(*stored.values())


def _read(name: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    if not name.startswith("ml-"):
        rows, items = (
            pd.read_csv(DATA / "events" / f"{name}-{part}.csv.gz", dtype=str)
            for part in ("events", "items")
        )
        return rows, items.rename(columns={"categories": "genres"})
    columns = {
        "ratings": ["user", "item", "rating", "timestamp"],
        "movies": ["item", "title", "genres"],
    }
    with zipfile.ZipFile(DATA / "mirror" / f"{name}.zip") as archive:

        def table(part: str) -> pd.DataFrame:
            if name != "ml-1m":
                file = archive.open(f"{name}/{part}.csv")
                return pd.read_csv(file, header=0, names=columns[part], dtype=str)
            lines = archive.read(f"{name}/{part}.dat").decode("latin-1").splitlines()
            return pd.DataFrame([line.split("::") for line in lines], columns=columns[part])

        return table("ratings"), table("movies")


def _als(matrix: sparse.csr_array, rng: np.random.Generator) -> NDArray[np.float64]:
    """The item factors of implicit ALS (Hu et al., 2008), by conjugate gradients."""
    dimensions, confidence, penalty = 64, 10.0, 10.0
    sides = [matrix, sparse.csr_array(matrix.T)]
    factors = [0.01 * rng.normal(size=(size, dimensions)).astype("f") for size in matrix.shape]
    for turn in range(1, 25):
        had, own, other = sides[turn % 2].astype("f"), factors[turn % 2], factors[1 - turn % 2]
        gram = other.T @ other + penalty * np.eye(dimensions, dtype="f")
        rows, partners = had.tocoo().row, other[had.indices]
        direction, residual = own, (1 + confidence) * (had @ other)
        for step in range(4):
            had.data = confidence * np.einsum("ij,ij->i", direction[rows], partners)
            product = direction @ gram + had @ other
            if step == 0:
                direction = residual = residual - product
                continue
            norm = (residual**2).sum(axis=1, keepdims=True) + 1e-20
            length = norm / ((direction * product).sum(axis=1, keepdims=True) + 1e-20)
            own += length * direction
            residual = residual - length * product
            direction = residual + (residual**2).sum(axis=1, keepdims=True) / norm * direction
    return factors[0].astype(np.float64)


def _ease(matrix: sparse.csr_array) -> Network:
    """The largest weights of EASE (Steck, 2019)."""
    single = matrix.astype("f")
    gram = (single @ single.T).toarray(order="F")
    gram[np.diag_indices_from(gram)] += 200
    upper = linalg.lapack.spotri(linalg.cholesky(gram, overwrite_a=True), overwrite_c=True)[0]
    diagonal = upper.diagonal().copy()
    slots, scores = np.empty((len(upper), POOL), np.int32), np.empty((len(upper), POOL))
    for item in range(len(upper)):
        weights = -(upper[item] + upper[:, item]) / diagonal
        best = np.argpartition(-weights, POOL)[:POOL]
        slots[item] = best[np.argsort(-weights[best], kind="stable")]
        scores[item] = weights[slots[item]]
    return Network.from_slots(slots, scores)
