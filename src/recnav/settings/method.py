"""A method with its options filled in: what a rule hands to its stage."""

import inspect
import pkgutil
from collections.abc import Callable, Mapping
from typing import Any

from recnav.settings.base import Section
from recnav.settings.methods import DATA, TABLES

# What the stages offer to each kind of method. A function takes what it names.
OFFERED = {
    "algorithms": {"items", "seed", "threads", *DATA},
    "diversifiers": {"similarities", "n", "threads"},
    "scenarios": {"size", "clusters", "count", "rng"},
    "knowledge": {"items", "network", "similarities", *DATA},
    "walkers": set(),
}


class Method(Section):
    """A `module:function`, the options to call it with, and the data that it needs."""

    name: str
    function: str
    options: dict[str, Any]
    needs: tuple[str, ...] = ()
    optimises_similarity: bool = False
    base: str | None = None
    """The built-in method that this one is, or is a variant of."""

    def parameters(self) -> Mapping[str, inspect.Parameter]:
        """The function's parameters. This imports it."""
        return inspect.signature(self._function()).parameters

    def __call__(self, **offered: Any) -> Any:
        """Call the function with its options, and with whatever it names of what is offered."""
        parameters = self.parameters()
        taken = {name: value for name, value in offered.items() if name in parameters}
        return self._function()(**taken, **self.options)

    def _function(self) -> Callable[..., Any]:
        return pkgutil.resolve_name(self.function)


def method(kind: str, use: str, name: str | None = None, /, **options: Any) -> Method:
    """A built-in method by its name, or a user's own by `module:function`, with checked options.

    >>> method("diversifiers", "exprel", slots=2).options
    {'slots': 2}
    """
    if ":" in use:
        return _own_method(kind, Method(name=name or own_name(use), function=use, options=options))
    if use not in TABLES[kind]:
        known = ", ".join(TABLES[kind])
        raise ValueError(f"{use!r} is not known; choose from {known}, or give module:function")
    entry = TABLES[kind][use]
    return Method(
        name=name or use,
        function=entry.function,
        options=entry.options(**options).model_dump(),
        needs=(entry.needs,) if entry.needs else (),
        optimises_similarity=entry.optimises_similarity,
        base=use,
    )


def own_name(use: str) -> str:
    """The name in paths and tables: for `module:function`, the function's."""
    return use.rpartition(":")[2]


def _own_method(kind: str, own: Method) -> Method:
    try:
        parameters = own.parameters()
    except (ImportError, AttributeError, ValueError, TypeError) as error:
        raise ValueError(f"cannot load {own.function}: {error}") from error
    offered = dict.fromkeys(OFFERED[kind] & set(parameters))
    try:
        inspect.Signature(list(parameters.values())).bind(**offered, **own.options)
    except TypeError as error:
        choices = ", ".join(sorted(OFFERED[kind]))
        raise ValueError(f"{own.function}: {error}; it is offered {choices}") from error
    return own.model_copy(update={"needs": tuple(data for data in DATA if data in offered)})
