"""Which row of a table, if any, names its columns."""

import re
from collections.abc import Collection
from functools import lru_cache

from recnav.errors import InputError, Option

HEADER, NO_HEADER = Option("header", True), Option("header", False)
_LINES_ABOVE_HEADER = 20
_TYPE = r"(?<=\w):(?:token|float|string|int|long|double)(?:_seq|\[\])?"
_SEPARATOR = re.compile(r"[,;\t|]|::")
_SPACE = re.compile(r"[,;|\s]|::")


@lru_cache(maxsize=1 << 14)
def name_key(name: str) -> str:
    """A column name without letter case, spaces, punctuation and a type after a colon.

    >>> name_key(" Source-ID "), name_key("item_id:token")
    ('sourceid', 'itemid')
    """
    return re.sub(rf"{_TYPE}$|[\W_]", "", name.casefold())


def is_known(name: str, known: Collection[str]) -> bool:
    """Whether the name is among the `known` keys, in which `#` stands for any number."""
    key = name_key(name)
    return key in known or re.sub(r"\d+", "#", key) in known


def count_comments(lines: list[str], known: Collection[str]) -> int:
    """How many of the first lines are comments. A row, or the header, may start with # too."""
    marked = next((at for at, line in enumerate(lines) if line[0] not in "#%"), len(lines))
    model = lines[min(marked, len(lines) - 1)]
    separator = _SEPARATOR if _SEPARATOR.search(model) else _SPACE
    below = _split(model, separator)
    if marked < len(lines) and _is_mostly_names(below, known):
        return marked
    for at, line in enumerate(lines[:marked]):
        cells = _split(line.lstrip("#%"), separator)
        fits = len(separator.split(line.strip())) == len(separator.split(model.strip()))
        if at == marked - 1 and _is_mostly_names(cells, known) and len(cells) >= len(below) - 1:
            if fits or len(cells) == len(below):
                return at
        elif fits and re.match(r"#\d" if below[0].isdigit() else r"[#%][^\s#%]", line):
            return at
    return marked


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
        # pandas leaves the cell above its index empty.
        corners = [line[0] in ",;\t" for at, line in top if at >= number]
        if not lone and narrower and (names or corners[:2] == [True, False]):
            # "Product links 2024" holds a name too, but a later row has more of them.
            later = (_is_mostly_names(rows[other], known) for other in rows if other > number)
            if _is_mostly_names(cells, known) or not any(later):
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


def first_under_title(lines: dict[int, str]) -> int:
    """The number of the first line of a table that has no header of known names."""
    first = next((at for at, line in lines.items() if len(_split(line, _SEPARATOR)) > 1), 0)
    return (
        first
        if min(lines) < first <= _LINES_ABOVE_HEADER and first - 1 not in lines
        else min(lines)
    )


def _split(line: str, separator: re.Pattern[str]) -> list[str]:
    """The filled cells of a line whose separator is not known yet."""
    return [cell for cell in (cell.strip(' "') for cell in separator.split(line)) if cell]


def _is_mostly_names(row: list[str], known: Collection[str]) -> bool:
    return len(row) > 1 and 2 * sum(is_known(cell, known) for cell in row) > len(row)
