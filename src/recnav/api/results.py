"""Tables of several networks, and the study's figures of them."""

from collections.abc import Mapping
from typing import Any, Literal

import pandas as pd

from recnav.api.networks import frames_as_html
from recnav.errors import InputError
from recnav.report.figures.canvas import Figure, drawing
from recnav.settings.figures import FIGURES, Shown

FigureName = Literal[
    "piece", "reachability", "shares", "bow_tie", "flows", "walks",
    "point_to_point", "berrypicking", "foraging", "tradeoff",
]  # fmt: skip


class Results:
    """What `compare` returns: tidy tables with the columns of a study's, and its figures.

    Attributes
    ----------
    reachability : pandas.DataFrame
        One row per network.
    navigability : pandas.DataFrame
        One row per network, scenario, knowledge and walker, with the paired `difference`.
    accuracy : pandas.DataFrame
        One row per network, if events were held out.
    tables : mapping
        These and all others, by name.

    Examples
    --------
    >>> import networkx, recnav
    >>> results = recnav.compare({"ring": recnav.as_network(networkx.cycle_graph(9))})
    >>> results.reachability[["network", "largest_scc", "diameter"]]
      network  largest_scc  diameter
    0    ring            9         4
    """

    def __init__(self, name: str, tables: Mapping[str, pd.DataFrame], shown: Shown) -> None:
        self.name, self.tables, self._shown = name, tables, shown

    @property
    def reachability(self) -> pd.DataFrame:
        return self.tables["reachability"]

    @property
    def navigability(self) -> pd.DataFrame:
        return self.tables["navigability"]

    @property
    def accuracy(self) -> pd.DataFrame:
        if "accuracy" not in self.tables:
            raise InputError("Accuracy needs held-out events: see hold_out, or a study's holdout.")
        return self.tables["accuracy"]

    def plot(
        self,
        figure: FigureName | str = "point_to_point",
        n: int | None = None,
        network: str | None = None,
    ) -> Figure:
        """Draw one of the study's figures.

        Parameters
        ----------
        figure : str
            In the order of the study's numbers: `piece`, `reachability`, `shares`, `bow_tie`,
            `flows`, `walks`, `point_to_point`, `berrypicking`, `foraging` or `tradeoff`. Or the
            name of your own scenario.
        n : int, optional
            The list length to show. Unless given, that nearest to the study's default.
        network : str, optional
            For a figure of one network: its name, or in a study its diversifier. Unless given,
            the baseline.

        Returns
        -------
        matplotlib.figure.Figure
        """
        from recnav.report.figures.draw import draw

        shown = self._shown
        if figure not in (
            known := {**FIGURES, **dict.fromkeys(shown.scenarios, FIGURES["foraging"])}
        ):
            raise InputError(f"There is no figure {figure!r}. Choose from {', '.join(known)}.")
        if network is not None:
            if network not in shown.bases:
                raise InputError(
                    f"There is no network {network!r}. Choose from {', '.join(shown.bases)}."
                )
            shown = shown._replace(bases={network: shown.bases[network], **shown.bases})
        kind, tables = known[figure]
        lengths = shown.simulated_n if "navigability" in tables or kind == "walks" else shown.n
        if n is not None and n not in lengths:
            raise InputError(f"This figure can show n = {', '.join(map(str, lengths))}, not {n}.")
        arguments = (shown if n is None else shown._replace(n=[n], simulated_n=[n])).arguments(
            figure
        )
        if kind in ("piece", "walks"):
            data = self._example(kind, next(iter(shown.bases)), arguments["n"])
        else:
            data = [self._figure_table(name) for name in shown.tables(figure)]
        with drawing():
            drawn = draw(kind, data, arguments)
            drawn.draw_without_rendering()  # Ticks take their style when they are first drawn.
        return drawn

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}: {len(self.reachability)} networks>"

    def _repr_html_(self) -> str:
        reachability = self.reachability.loc[:, :"relevance"]
        navigability = self.navigability.drop(columns=["missions", "completed"])
        return frames_as_html(self.name, reachability=reachability, navigability=navigability)

    def _figure_table(self, name: str) -> pd.DataFrame:
        return self.tables[name]

    def _example(self, kind: str, network: str, n: int) -> list[Any]:
        """What figure 1 or 6 is drawn from."""
        raise NotImplementedError
