"""Write pages as a multistream dump with its index and checksums, laid out like Wikimedia's."""

import bz2
import hashlib
from collections.abc import Sequence
from pathlib import Path
from xml.sax.saxutils import escape

from recnav.datasets.wikipedia.pages import Page

_HEADER = """\
<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <siteinfo>
    <sitename>Generated sample</sitename>
    <dbname>enwiki</dbname>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
    </namespaces>
  </siteinfo>
"""
_PAGE = """\
  <page>
    <title>{title}</title>
    <ns>0</ns>
    <id>{number}</id>{redirect}
    <revision>
      <id>{revision}</id>
      <timestamp>2000-01-01T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="{size}" xml:space="preserve">{text}</text>
    </revision>
  </page>
"""
_FOOTER = "</mediawiki>\n"


def dump_names(date: str) -> tuple[str, str, str]:
    """The file names of a dump's pages, index and checksums."""
    stem = f"enwiki-{date}-pages-articles-multistream"
    return f"{stem}.xml.bz2", f"{stem}-index.txt.bz2", f"enwiki-{date}-sha1sums.txt"


def write_dump(
    pages: Sequence[Page], date: str, xml: Path, index: Path, sums: Path, per_stream: int = 100
) -> None:
    """Write the three files. The checksums name the other two as `dump_names` does."""
    lines = []
    with xml.open("wb") as file:
        file.write(bz2.compress(_HEADER.encode()))
        for start in range(0, len(pages), per_stream):
            stream = list(enumerate(pages[start : start + per_stream], start + 1))
            lines += [f"{file.tell()}:{number}:{_escape(page.title)}\n" for number, page in stream]
            file.write(bz2.compress("".join(_element(*each) for each in stream).encode()))
        file.write(bz2.compress(_FOOTER.encode()))
    index.write_bytes(bz2.compress("".join(lines).encode()))
    sums.write_text(
        "".join(
            f"{hashlib.sha1(path.read_bytes()).hexdigest()}  {name}\n"
            for path, name in zip((xml, index), dump_names(date)[:2], strict=True)
        )
    )


def _element(number: int, page: Page) -> str:
    return _PAGE.format(
        title=_escape(page.title),
        number=number,
        redirect=f'\n    <redirect title="{_escape(page.redirect)}" />' if page.redirect else "",
        revision=page.revision,
        size=len(page.wikitext.encode()),
        text=_escape(page.wikitext),
    )


def _escape(text: str) -> str:
    return escape(text, {'"': "&quot;"})
