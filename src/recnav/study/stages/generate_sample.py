"""Write the sample's two rating archives and its Wikipedia dump."""

import random
from pathlib import Path

from recnav.datasets.sample.dump import write_dump
from recnav.datasets.sample.encyclopedia import article_titles, write_pages
from recnav.datasets.sample.ratings import write_books, write_films
from recnav.datasets.sample.works import invent_works


def generate_sample(
    films: Path, books: Path, pages: Path, listing: Path, sums: Path, date: str, seed: int
) -> None:
    rng = random.Random(f"sample {seed}")
    works = invent_works(rng)
    titles = article_titles(works, rng)
    write_dump(write_pages(works, titles, rng), date, pages, listing, sums)
    write_films([work for work in works if work.kind == "film"], rng, films)
    write_books([work for work in works if work.kind == "book"], rng, books)
