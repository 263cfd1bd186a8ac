"""The one exception that users are meant to read, and the options that its advice names.

A message holds an option as data, because the command line, Python and a study's config each
spell it their own way.
"""

import json
import re
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

Caller = Literal["python", "command", "config"]

# Characters of Unicode's private area set an option off from the words around it.
_OPTION = re.compile("\ue000(.*?)\ue001")
_ABOUT_FORMAT = {
    *("header", "columns", "where", "sheet", "separator", "quotes"),
    *("decimal", "encoding", "padding", "day_first"),
}
_FLAGS = {"entries": "entry"}


class Option(NamedTuple):
    """An option that a message advises. Put it into an f-string.

    >>> advice = f"Pass {Option('header', False)}."
    >>> spelled(advice, "command"), spelled(advice, "config")
    ('Pass --no-header.', 'Pass `header: false`.')
    """

    name: str
    value: str | bool | None = None
    table: str = ""
    """The table whose format it is about, unless that is the main input."""

    def __str__(self) -> str:
        return f"\ue000{json.dumps(self)}\ue001"

    def spelled(self, caller: Caller) -> str:
        """As this caller would write it."""
        name, value, table = self
        if caller == "command":
            flag = "no-" * (value is False) + _FLAGS.get(name, name).replace("_", "-")
            argument = f" {shlex.quote(value)}" if isinstance(value, str) else ""
            return f"--{f'{table}-' * bool(table)}{flag}{argument}"
        if caller == "config":
            return f"`{name}`" if value is None else f"`{name}: {json.dumps(value)}`"
        given = "..." if value is None else repr(value)
        if name not in _ABOUT_FORMAT:
            return f"{name}={given}"
        return f"{f'{table}_' * bool(table)}format={{{name!r}: {given}}}"


class InputError(ValueError):
    """A file, setting or service is at fault. The message names the cause and the cure.

    Attributes
    ----------
    options : list of str
        The names of the options that the message advises.

    Examples
    --------
    >>> import recnav
    >>> recnav.make_catalog()
    Traceback (most recent call last):
    recnav.errors.InputError: Give at least one of ratings, texts, embeddings and lists.
    """

    @property
    def message(self) -> str:
        """With the options not yet spelled, for quoting in another error."""
        return super().__str__()

    @property
    def options(self) -> list[str]:
        return [json.loads(found)[0] for found in _OPTION.findall(self.message)]

    def __str__(self) -> str:
        return spelled(self.message, "python")


def spelled(text: str, caller: Caller) -> str:
    """The text with its options as this caller would write them."""
    return _OPTION.sub(lambda found: Option(*json.loads(found[1])).spelled(caller), text)


def about_table(text: str, table: str) -> str:
    """The text with its options on format turned into those of another table."""

    def move(found: re.Match[str]) -> str:
        option = Option(*json.loads(found[1]))
        return str(option._replace(table=table) if option.name in _ABOUT_FORMAT else option)

    return _OPTION.sub(move, text)


@contextmanager
def reading_table(table: str) -> Iterator[None]:
    """Let errors advise the options of this table."""
    try:
        yield
    except InputError as error:
        raise InputError(about_table(error.message, table)) from None
