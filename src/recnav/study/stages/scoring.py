"""Turn a kind of knowledge into scores, once for all networks where it does not depend on one."""

from pathlib import Path

from recnav.errors import InputError
from recnav.io.stored.walks import read_missions
from recnav.navigation.missions import Missions
from recnav.navigation.scores import Scores, as_knowledge, scores_for
from recnav.network import Network
from recnav.settings.method import Method
from recnav.study.runner.memo import remembered
from recnav.study.stages.catalog_data import read_data
from recnav.study.stages.loaded import KEPT, load_ids, load_similarities


@remembered(KEPT)
def load_missions(catalog: Path, missions: Path) -> dict[str, Missions]:
    """The catalogue's missions, by scenario."""
    return read_missions(missions, load_ids(catalog))


def load_scores(
    knowledge: Method,
    network: Network,
    catalog: Path,
    missions: Path,
    similarities: tuple[Path, Path, int],
    **data: Path,
) -> dict[str, Scores]:
    """The scores by scenario. Empty if the catalogue cannot give this knowledge."""
    parameters = knowledge.parameters()
    source = similarities if "similarities" in parameters else None
    if "network" in parameters:
        return _scores(knowledge, network, catalog, missions, source, data)
    return _shared_scores(knowledge, None, catalog, missions, source, data)


def _scores(
    knowledge: Method,
    network: Network | None,
    catalog: Path,
    missions: Path,
    source: tuple[Path, Path, int] | None,
    data: dict[str, Path],
) -> dict[str, Scores]:
    similarities = load_similarities(catalog, *source) if source else None
    tables = read_data(knowledge, catalog, **data)
    returned = knowledge(network=network, similarities=similarities, **tables)
    if returned is None:
        return {}
    known = as_knowledge(returned)
    if (rows := known.features.shape[0]) != len(load_ids(catalog)):
        raise InputError(f"the knowledge {knowledge.name} returned {rows} rows, not one an item")
    return {
        name: scores_for(known, each) for name, each in load_missions(catalog, missions).items()
    }


_shared_scores = remembered(4 * KEPT)(_scores)
