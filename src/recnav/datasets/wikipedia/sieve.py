"""Rule out, for many titles at once, those that cannot be namesakes of any name.

Folding works character by character. So if each character weighs what its folded letters weigh,
texts that fold alike have the same total, and totals are cheap to take over a whole array.
"""

import hashlib
from collections.abc import Collection

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from recnav.datasets.wikipedia.titles import fold_character

_SLOT_BITS = 23
_CODE_POINTS = 0x110000
_TEXTS_AT_ONCE = 1 << 14


class Sieve:
    """Lets every namesake of the names pass, and a few other titles, such as anagrams.

    >>> Sieve(["Salt & Ash"]).passes(pa.array(["Sált and ash (film)", "Salt"])).tolist()
    [True, False]
    """

    def __init__(self, names: Collection[str]) -> None:
        self._weights = np.zeros(_CODE_POINTS, np.uint32)
        self._weighed = np.zeros(_CODE_POINTS, bool)
        self._weigh(np.arange(128))
        texts = pa.array(names, pa.string())
        starts = range(0, max(len(texts), 1), _TEXTS_AT_ONCE)
        totals = [self._totals(texts[start : start + _TEXTS_AT_ONCE])[0] for start in starts]
        self._wanted = np.sort(np.concatenate(totals))
        self._slots = np.zeros(1 << _SLOT_BITS, bool)
        self._slots[self._wanted >> (32 - _SLOT_BITS)] = True

    def passes(self, titles: pa.StringArray) -> np.ndarray:
        """A mask of the titles that are worth folding."""
        whole, bracketed, bases = self._totals(titles)
        passed = self._is_wanted(whole)
        passed[bracketed] |= self._is_wanted(bases)
        return passed

    def _totals(self, texts: pa.StringArray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each text's total; and the texts that end in a bracket, with their totals before it."""
        joined = pc.binary_join(pa.ListArray.from_arrays([0, len(texts)], texts), "")[0].as_py()
        codes = np.frombuffer(joined.encode("utf-32-le"), np.uint32)
        self._weigh(codes[codes > 127])
        running = np.zeros(len(codes) + 1, np.uint32)
        np.cumsum(self._weights.take(codes), out=running[1:])
        lengths = pc.utf8_length(texts).to_numpy()
        ends = lengths.cumsum()
        before = running[ends - lengths]
        bracketed = np.flatnonzero(pc.ends_with(texts, ")"))
        openings = np.append(0, np.flatnonzero(codes == ord("(")))
        last = openings[openings.searchsorted(ends[bracketed]) - 1]
        return running[ends] - before, bracketed, running[last] - before[bracketed]

    def _weigh(self, codes: np.ndarray) -> None:
        for code in np.unique(codes[~self._weighed[codes]]).tolist():
            digests = (hashlib.sha256(part.encode()).digest() for part in fold_character(code))
            self._weights[code] = sum(int.from_bytes(each[:4]) for each in digests) % 2**32
            self._weighed[code] = True

    def _is_wanted(self, totals: np.ndarray) -> np.ndarray:
        wanted = self._slots[totals >> (32 - _SLOT_BITS)]
        likely = totals[wanted]
        wanted[wanted] = self._wanted.take(self._wanted.searchsorted(likely), mode="clip") == likely
        return wanted
