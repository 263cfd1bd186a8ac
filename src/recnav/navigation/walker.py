"""The one walker of all scenarios.

At each step it clicks the unvisited link with the best score, or with none left goes back a page.
Either costs a step. It gives up when a goal's steps are spent, or when it cannot go back. Each
goal starts with a fresh history, and a missed goal ends the mission.

Chance depends on the mission and the step alone, so two networks meet the same luck.
"""

from typing import NamedTuple

import numpy as np

from recnav.compute.hashing import hash_ids
from recnav.compute.kernels import helper, inlined, kernel, signed, unsigned
from recnav.compute.sparse import add_row, clear_row, dot
from recnav.compute.threads import in_threads
from recnav.compute.ties import draw, draw_below, draw_share, millionths
from recnav.navigation import shortest
from recnav.navigation.habits import Habits
from recnav.navigation.missions import Missions
from recnav.navigation.scores import Scores
from recnav.networks.network import Links, Network
from recnav.settings.measures import WalkSettings

_VISITED, _WANTED = 1, 2
# Items are drawn for by their positions, so the other draws of a step use negative numbers.
_STRAY, _TELEPORT, _RESULTS = -1, -2, -3


class Walks(NamedTuple):
    """One row a mission. Steps count from the mission's start."""

    finds: np.ndarray
    """The step of each find, then zeros."""
    paths: np.ndarray
    """The page after each step, then -1. Empty unless traced."""


class _Task(NamedTuple):
    links: Links
    backlinks: Links
    starts: np.ndarray
    goals: np.ndarray
    members: Links
    find_all: bool
    steps: int
    recognize_targets: bool
    habits: Habits
    key: np.uint64


class _Mind(NamedTuple):
    """One thread's working memory."""

    marks: np.ndarray
    seen: np.ndarray
    history: np.ndarray
    candidates: np.ndarray
    profile: np.ndarray
    score: np.ndarray
    scored_for: np.ndarray
    forward: shortest.Search
    backward: shortest.Search


def walk(
    network: Network,
    missions: Missions,
    scores: Scores,
    settings: WalkSettings,
    habits: Habits,
    seed: int,
    threads: int = 1,
    trace: bool = False,
) -> Walks:
    """Walk every mission on the network."""
    count, goals = missions.goals.shape
    walks = Walks(
        np.zeros((count, missions.wanted.max()), dtype=np.int32),
        np.full((count * trace, goals * settings.steps), -1, dtype=np.int32),
    )
    task = _Task(
        network.links,
        network.backlinks if scores.knows_distances else network.links,
        missions.starts,
        missions.goals,
        missions.members,
        missions.find_all,
        settings.steps,
        settings.recognize_targets,
        habits,
        hash_ids(["walker"], seed)[0],
    )
    size, most_links = network.size, max(int(network.lengths.max()), habits.results)

    def work(first: int, stride: int) -> None:
        searched = size if scores.knows_distances else 0
        mind = _Mind(
            np.zeros(size, np.uint8),
            np.empty(settings.steps + 1, np.uint32),
            np.empty(settings.steps + 1, np.uint32),
            np.empty(most_links + 1, np.uint32),
            np.zeros(scores.width),
            np.empty(size, np.float32),
            np.full(size, -1, np.int32),
            shortest.search(searched, rise=0),
            shortest.search(searched, rise=1),
        )
        _walk_missions(task, scores, mind, walks, first, stride)

    in_threads(work, threads)
    return walks


@kernel
def _walk_missions(
    task: _Task, scores: Scores, mind: _Mind, walks: Walks, first: int, stride: int
) -> None:
    for mission in range(first, len(task.starts), stride):
        page, clock, found = unsigned(task.starts[mission]), 0, 0
        for goal in task.goals[mission]:
            members = task.members.targets[
                task.members.offsets[goal] : task.members.offsets[goal + 1]
            ]
            for member in members:
                mind.marks[member] = _WANTED
            if scores.width:
                add_row(scores.profiles, goal, mind.profile)
            mind.marks[page], mind.seen[0], mind.history[0] = _VISITED, page, page
            missing = len(members) - 1 if task.find_all else 1
            seen, depth, deadline, aimed_at = 1, 0, clock + task.steps, -1

            while missing and clock < deadline:
                if scores.knows_distances and aimed_at != missing:
                    _aim(mind, members)
                    aimed_at = missing
                key = draw(draw(task.key, mission), clock)
                choice = _choose(task, scores, mind, goal, page, key)
                if choice < 0 and depth == 0:
                    break
                clock += 1
                if choice < 0:
                    depth -= 1
                    page = mind.history[depth]
                else:
                    page, depth = unsigned(choice), depth + 1
                    if mind.marks[page] == _WANTED:
                        walks.finds[mission, found] = clock
                        found, missing = found + 1, missing - 1
                    mind.marks[page], mind.seen[seen], mind.history[depth] = _VISITED, page, page
                    seen += 1
                if len(walks.paths):
                    walks.paths[mission, clock - 1] = page

            for item in members:
                mind.marks[item] = 0
            for item in mind.seen[:seen]:
                mind.marks[item] = 0
            if scores.width:
                clear_row(scores.profiles, goal, mind.profile)
            if missing:
                break


@inlined
def _choose(task: _Task, scores: Scores, mind: _Mind, goal: int, page: int, key: np.uint64) -> int:
    """The item to go to, or -1 to go back."""
    marks, candidates, habits = mind.marks, mind.candidates, task.habits
    count, spotted = np.uint64(0), 0
    for link in range(np.uint64(task.links.offsets[page]), np.uint64(task.links.offsets[page + 1])):
        target = candidates[count] = task.links.targets[link]
        count += np.uint64(marks[target] != _VISITED)
        spotted |= marks[target]
    listed = signed(count)
    recognized = task.recognize_targets and spotted & _WANTED != 0
    if not recognized and habits.teleport and draw_share(key, _TELEPORT) < habits.teleport:
        listed, spotted = _search_results(habits.results, marks, candidates, listed, key)
        recognized = task.recognize_targets and spotted & _WANTED != 0
    if listed == 0:
        return -1
    if recognized:
        return _luckiest(candidates[: _keep_wanted(marks, candidates[:listed])], key)
    if habits.stray and draw_share(key, _STRAY) < habits.stray:
        return _luckiest(candidates[:listed], key)
    if scores.knows_distances:
        return _nearest(task, mind, candidates[:listed], key)
    if scores.width or len(scores.table):
        listed = _keep_best(scores, mind, goal, candidates[:listed])
    return _luckiest(candidates[:listed], key)


@helper
def _search_results(
    results: int, marks: np.ndarray, candidates: np.ndarray, listed: int, key: np.uint64
) -> tuple[int, int]:
    """Replace the candidates by the unvisited results of a search, if it has any."""
    count = spotted = 0
    for result in range(results):
        item = draw_below(key, _RESULTS - result, len(marks))
        if marks[item] != _VISITED:
            candidates[count] = item
            count, spotted = count + 1, spotted | marks[item]
    return count if count else listed, spotted


@helper
def _keep_wanted(marks: np.ndarray, candidates: np.ndarray) -> int:
    count = 0
    for candidate in candidates:
        if marks[candidate] == _WANTED:
            candidates[count] = candidate
            count += 1
    return count


@inlined
def _keep_best(scores: Scores, mind: _Mind, goal: int, candidates: np.ndarray) -> int:
    """Move the candidates that share the best score to the front, and count them."""
    row = unsigned(goal)
    best = np.float32(-np.inf)
    for candidate in candidates:
        if len(scores.table):
            mind.score[candidate] = scores.table[row, candidate]
        elif mind.scored_for[candidate] != goal:
            mind.scored_for[candidate] = goal
            mind.score[candidate] = millionths(dot(scores.features, candidate, mind.profile))
        best = max(best, mind.score[candidate])
    count = np.uint64(0)
    for candidate in candidates:
        candidates[count] = candidate
        count += np.uint64(mind.score[candidate] == best)
    return signed(count)


@inlined
def _luckiest(candidates: np.ndarray, key: np.uint64) -> int:
    """The candidate with the highest draw. Its position rides in the draw's low half."""
    best = np.uint64(0)
    for candidate in candidates:
        best = max(best, _luck(candidate, key))
    return signed(unsigned(best))


@helper
def _luck(item: int, key: np.uint64) -> np.uint64:
    return draw(key, item) & np.uint64(0xFFFFFFFF00000000) | np.uint64(item)


@helper
def _aim(mind: _Mind, members: np.ndarray) -> None:
    shortest.restart(mind.backward)
    for member in members:
        if mind.marks[member] == _WANTED:
            shortest.seed(mind.backward, member, 0)


@helper
def _nearest(task: _Task, mind: _Mind, candidates: np.ndarray, key: np.uint64) -> int:
    shortest.restart(mind.forward)
    # Shell's sort needs no room, and is not quadratic on a site map's list.
    gap = len(candidates)
    while gap > 1:
        gap = gap * 2 // 5 if gap > 32 else 1
        for place in range(gap, len(candidates)):
            candidate, luck = candidates[place], _luck(candidates[place], key)
            while place >= gap and _luck(candidates[place - gap], key) < luck:
                candidates[place] = candidates[place - gap]
                place -= gap
            candidates[place] = candidate
    for place, candidate in enumerate(candidates):
        shortest.seed(mind.forward, candidate, place)
    best = shortest.nearest_candidate(
        task.links, task.backlinks, mind.forward, mind.backward, task.steps
    )
    return signed(candidates[best])
