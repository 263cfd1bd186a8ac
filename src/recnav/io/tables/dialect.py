"""The encoding and the CSV dialect of a user's file, as chardet and CleverCSV find them."""

import codecs
import re
from dataclasses import dataclass

import numpy as np

from recnav.errors import InputError, Option

SEPARATORS = ("\t", ";", ",", "|", "::")
SAMPLE_BYTES = 16_384
# Unicode and the widely used Windows code pages. Rarer ones win by chance on short files.
_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "cp949", "gb18030", "big5"),
]
_NAMED = {"tab": "\t", "\\t": "\t", "space": " "}


@dataclass(frozen=True)
class Dialect:
    """A space as the separator stands for any run of spaces and tabs."""

    separator: str
    escape: str | None = None
    quotes: bool = True


def _find_encoding(data: bytes) -> str | None:
    """The encoding that chardet finds likeliest, or None if the bytes are not text."""
    if data.isascii() and b"\0" not in data:
        return "ascii"
    import chardet

    # Columns of ids and numbers mislead chardet, so it gets the cells that are not plain ASCII.
    if b"\0" not in data:
        accent = int(np.argmax(np.frombuffer(data, np.uint8) > 127))
        start, end = data.rfind(b"\n", 0, accent) + 1, data.find(b"\n", accent + (1 << 20))
        cells = re.split(rb'[,;\t"\r\n]', data[start : end if end >= 0 else None])
        cells = [cell for cell in cells if not cell.isascii()]
        # One foreign line must not garble the rest, so a mixture is left to fail as UTF-8.
        if 2 * sum(cell.decode(errors="ignore").encode() == cell for cell in cells) >= len(cells):
            return "utf-8"
        data = b" ".join(cells) + b"\n"
    return chardet.detect(data, prefer_superset=True, include_encodings=_ENCODINGS)["encoding"]


def to_utf8(data: bytes, name: str, stated: str | None) -> tuple[bytes, tuple[str, ...]]:
    """The text with Unix line ends, and no byte-order mark or NUL padding. A guess is noted."""
    encoding = stated or _find_encoding(data)
    if encoding is None:
        raise InputError(f"{name} is not a text file. Save it as CSV, TSV or Parquet.")
    if encoding != "ascii" or not data.isascii():
        try:
            data = data.decode(encoding).encode().removeprefix(codecs.BOM_UTF8)
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise InputError(
                f"{name}, line {line}: this cannot be read as {encoding}. Save all lines in one "
                f"encoding or, if they have one, name it with {Option('encoding')}."
            ) from None
    data = data.replace(b"\0", b"")
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data
    if stated or encoding.lower().startswith(("ascii", "utf")):
        return data, ()
    return data, (f"Read as {encoding}. If letters look wrong, pass {Option('encoding')}.",)


def find_dialect(
    lines: list[str], data: bytes, name: str, separator: str | None, spaced: bool
) -> Dialect:
    """The dialect of `data`, given its first `lines` that are neither comments nor a title."""
    if separator:
        candidates = [_NAMED.get(separator, separator)]
        if candidates[0] != "::" and (len(candidates[0].encode()) != 1 or separator in '"\r\n'):
            raise InputError(
                f"{Option('separator')} takes one character, tab or space, not {separator!r}."
            )
    else:
        bare = re.sub(r'"[^"]*"', "", "\n".join(lines)).split("\n")
        counts = {mark: sum(mark in line for line in bare) for mark in SEPARATORS}
        most = max(counts.values())
        if spaced and sum(" " in line.strip() for line in bare) > 2 * most:
            candidates = [" "]
        elif most and counts["\t"] == most and len({line.count("\t") for line in bare}) == 1:
            candidates = ["\t"]  # Text holds commas, but hardly a tab in every line.
        else:
            candidates = [mark for mark in SEPARATORS if counts[mark] == most] if most else [","]
    if "::" in candidates:
        return Dialect("::")
    # The first escaped quote can lie far into the file, so its line joins the sample.
    escaped = data.find(b'\\"')
    if escaped < 0 and len(candidates) == 1:
        return Dialect(candidates[0])
    if escaped >= 0:
        line = data[data.rfind(b"\n", 0, escaped) + 1 : data.find(b"\n", escaped)]
        lines = [*lines, line[:SAMPLE_BYTES].decode(errors="ignore")]

    import clevercsv

    found = clevercsv.Detector().detect("\n".join(lines), delimiters=candidates)
    escape = "\\" if found and found.escapechar == "\\" else None
    if len(candidates) == 1:
        return Dialect(candidates[0], escape)
    if not found or found.delimiter not in candidates:
        marks = " or ".join(map(repr, candidates))
        raise InputError(
            f"{name}: its values may be separated by {marks}. Say which with {Option('separator')}."
        )
    return Dialect(found.delimiter, escape)
