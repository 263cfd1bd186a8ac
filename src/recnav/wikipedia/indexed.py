"""Pages from a dump with an index: Wikimedia's multistream, or one that a scan has indexed."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterable
from concurrent.futures import ThreadPoolExecutor

from tqdm import tqdm

from recnav.errors import InputError
from recnav.wikipedia.index import Index, Stream
from recnav.wikipedia.markup import parse_page, split_pages
from recnav.wikipedia.pages import Name, Page
from recnav.wikipedia.streams import Streams
from recnav.wikipedia.titles import fold, folded_forms

logger = logging.getLogger(__name__)


class IndexedDump:
    """Reads only the streams that hold a page that is asked for.

    The namesakes of all `expected` names are found in one pass over the index, and kept whenever
    their stream is unpacked, so that later rounds need neither again.
    """

    def __init__(self, index: Index, streams: Streams, expected: Iterable[str] = ()) -> None:
        self._index = index
        self._streams = streams
        self._namesakes: dict[str, list[str]] = {}
        self._places: dict[str, Stream | None] = {}
        self._elements: dict[str, bytes] = {}
        self._find_namesakes(expected)

    def namesakes(self, names: Collection[Name]) -> dict[Name, list[str]]:
        self._find_namesakes(name.text for name in names)
        return {name: sorted(self._namesakes[fold(name.text)]) for name in names}

    def pages(self, titles: Collection[str]) -> dict[str, Page]:
        if unknown := [title for title in titles if title not in self._places]:
            self._places |= dict.fromkeys(unknown) | self._index.locate(unknown)
        places = {title: place for title in titles if (place := self._places[title])}
        needed = defaultdict(list)
        for title, place in places.items():
            if title not in self._elements:
                needed[place].append(title)
        self._unpack(needed)
        return {
            title: parse_page(self._elements[title]) for title in places if title in self._elements
        }

    def _find_namesakes(self, texts: Iterable[str]) -> None:
        keys = {key for text in texts if (key := fold(text)) not in self._namesakes}
        if not keys:
            return
        self._namesakes |= {key: [] for key in keys}
        places = self._index.namesakes(keys)
        self._places |= places
        for title in places:
            for key in folded_forms(title) & keys:
                self._namesakes[key].append(title)

    def _unpack(self, needed: dict[Stream, list[str]]) -> None:
        def keep(stream: Stream) -> None:
            xml = self._streams.read(stream)
            for title, element in split_pages(xml):
                if title in self._places:
                    self._elements[title] = element
            for title in needed[stream]:
                # With a colon, it may belong to a namespace that we do not know.
                if title not in self._elements and ":" not in title:
                    raise InputError(
                        f"The index puts '{title}' in the stream at byte {stream.start}, and it "
                        "is not there. The index belongs to another dump."
                    )

        if not needed:
            return
        pool = ThreadPoolExecutor(self._streams.workers)
        try:
            done = pool.map(keep, sorted(needed))
            for _ in tqdm(done, "Wikipedia streams", len(needed), delay=2):
                pass
        finally:
            pool.shutdown(cancel_futures=True)
        sizes = self._streams.sizes
        logger.info("read %d streams so far, %d bytes", len(sizes), sum(sizes))
