"""Which row of a table, if any, names its columns."""

import re
from collections.abc import Collection

from recnav.errors import InputError, Option

HEADER, NO_HEADER = Option("header", True), Option("header", False)
_LINES_ABOVE_HEADER = 20
_SEPARATOR = re.compile(r"[,;\t|]|::")
_SPACE = re.compile(r"[,;|\s]|::")


def name_key(name: str) -> str:
    """A column name without letter case, spaces and punctuation.

    >>> name_key(" Source-ID ")
    'sourceid'
    """
    return re.sub(r"[\W_]", "", name.casefold())


def is_known(name: str, known: Collection[str]) -> bool:
    """Whether the name is among the `known` keys, in which `#` stands for any number."""
    key = name_key(name)
    return key in known or re.sub(r"\d+", "#", key) in known


def find_header(
    lines: dict[int, str], known: Collection[str], header: bool | None, name: str, spaced: bool
) -> int | None:
    """The number of the header's line among the first non-empty `lines`, or None.

    Rows above it are a title only if they are narrower, or set off by an empty line or a comment.
    """
    if header is False:
        return None
    top = list(lines.items())[:_LINES_ABOVE_HEADER]
    marked = sum(bool(_SEPARATOR.search(line)) for _, line in top)
    separator = _SPACE if spaced and 2 * marked < len(top) else _SEPARATOR
    rows = {number: _split(line, separator) for number, line in top}
    above: list[int] = []
    for number, cells in rows.items():
        if not cells:
            continue
        names = sum(is_known(cell, known) for cell in cells)
        narrower = all(len(rows[other]) < len(cells) for other in above)
        # A lone word such as "Products" is a title, unless the table has one column.
        lone = len(cells) == 1 and any(len(row) > 1 for row in rows.values())
        if not lone and narrower and (names or _is_numbered(lines[number], cells)):
            if not any(_better(rows[later], cells, known) for later in rows if later > number):
                return number
        elif names >= 2 and above:
            if number - above[-1] > 1 or len(rows[above[-1]]) < len(cells) or header:
                return number
            if names == len(cells):
                raise InputError(
                    f"{name}, line {number}: this looks like the header, but the rows above it "
                    f"look like data. Pass {HEADER} to skip them, or {NO_HEADER} if all is data."
                )
        above.append(number)
    if header and above:
        return next((number for number in above if len(rows[number]) > 1), above[0])
    return None


def _split(line: str, separator: re.Pattern[str]) -> list[str]:
    """The filled cells of a line whose separator is not known yet."""
    return [cell for cell in (cell.strip(' "') for cell in separator.split(line)) if cell]


def _is_numbered(line: str, cells: list[str]) -> bool:
    """Whether this is `,0,1,2`, the header that pandas gives a bare array."""
    return line[0] in ",;\t" and cells == [str(number) for number in range(len(cells))]


def _better(later: list[str], cells: list[str], known: Collection[str]) -> bool:
    """Whether a later row is mostly names while this one, like "Product links 2024", is not."""

    def is_mostly_names(row: list[str]) -> bool:
        return len(row) > 1 and 2 * sum(is_known(cell, known) for cell in row) > len(row)

    return is_mostly_names(later) and not is_mostly_names(cells)
