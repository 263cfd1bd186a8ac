"""Choose one traced walk to show, and list its pages."""

import numpy as np
import pandas as pd

from recnav.navigation.missions import Missions
from recnav.navigation.walker import Walks
from recnav.networks.network import Network
from recnav.reporting.figures.text import title_of


def example_walk(
    walks: Walks, missions: Missions, network: Network, items: pd.DataFrame, most_steps: int
) -> pd.DataFrame:
    """One row a step of the longest walk that completes its mission within `most_steps`.

    If none does, it is the walk that has found the largest share of its targets by then.
    """
    early = ((walks.finds > 0) & (walks.finds <= most_steps)).sum(axis=1) / missions.wanted
    mission = int(np.lexsort((-(walks.paths >= 0).sum(axis=1), -early))[0])
    path = walks.paths[mission]
    pages = [int(missions.starts[mission]), *path[path >= 0].tolist()]
    finds = set(walks.finds[mission].tolist())
    return pd.DataFrame(
        {
            "mission": mission,
            "step": range(len(pages)),
            "item": items["item"].iloc[pages].tolist(),
            "title": items["title"].iloc[pages].tolist(),
            "move": _moves(pages, finds, not missions.find_all, network),
            "goals": [_goals(missions, mission, items)] * len(pages),
        }
    )


def _moves(pages: list[int], finds: set[int], forgets: bool, network: Network) -> list[str]:
    moves, visited = ["start"], {pages[0]}
    for step, page in enumerate(pages[1:], 1):
        before = pages[step - 1]
        linked = page in network.targets[network.offsets[before] : network.offsets[before + 1]]
        plain = "back" if page in visited else "click" if linked else "search"
        moves.append("find" if step in finds else plain)
        visited = {page} if forgets and step in finds else visited | {page}
    return moves


def _goals(missions: Missions, mission: int, items: pd.DataFrame) -> list[str]:
    goals: list[str] = []
    for goal in missions.goals[mission]:
        members = items.iloc[missions.members_of(goal)]
        first = members.iloc[0]
        kind = f"{first['year']} {', '.join(first['genres'])}" if pd.notna(first["year"]) else ""
        if pd.notna(first.get("cluster")):
            kind = " ".join(first["cluster"].split())
        if len(members) == 1:
            wanted = title_of(first["item"], first["title"])
        elif missions.find_all:
            wanted = f"the other {len(members) - 1}: {kind}"
        else:
            wanted = f"any of {len(members)}: {kind}"
        goals.append(f"{'Then' if goals else 'Find'} {wanted.removesuffix(': ')}")
    return goals
