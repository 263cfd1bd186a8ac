"""Figures 2 to 5 and 7 to 9, on made-up tables of many shapes."""

from itertools import pairwise, product
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from matplotlib.patches import Circle, Polygon

from recnav.report.figures.bow_tie import bow_tie_figure
from recnav.report.figures.canvas import save
from recnav.report.figures.flows import flows_figure
from recnav.report.figures.looks import diversifier_looks
from recnav.report.figures.reachability import reachability_figure
from recnav.report.figures.shares import shares_figure
from recnav.report.figures.success import best_runs, success_figure
from recnav.report.palette import BOW_TIE_COLORS, DIVERSIFIER_COLORS
from recnav.settings.figures import PAPER_KNOWLEDGE, Panel

PARTS = list(BOW_TIE_COLORS)
MANY = {name: name for name in DIVERSIFIER_COLORS} | {
    f"{base}-{slots}": base for base in ["random", "diversify", "exprel", "mine"] for slots in "23"
}
SHAPES = {
    "least": (1, {"none": "none"}, [1], 2),
    "odd": (3, {"none": "none", "random": "random"}, [1, 3, 50], 1_000_000),
    "extended": (2, MANY, [2, 5], 3640),
}


def study(count, bases, lengths, items, kinds=("title", "neighbors", "random", "optimal")):
    rng = np.random.default_rng(0)
    label = "A catalogue of $5 and $6 goods with a very long name, CF"
    panels = [Panel(f"d{i}", "cf", label if i else "Films, CF", i == 1) for i in range(count)]
    rows = {name: [] for name in ["reachability", "eccentricities", "membership", "runs", "curves"]}
    for panel, name in product(panels, bases):
        ns = [n for n in lengths if n > 1 or name == "none"]
        sizes = {n: rng.multinomial(items - 1, rng.dirichlet([0.3] * 7)) for n in ns}
        for n, next_n in pairwise([*ns, None]):
            key = {"dataset": panel.dataset, "algorithm": "cf", "diversifier": name, "n": n}
            parts = dict(zip(PARTS, sizes[n] + np.eye(7, dtype=int)[0], strict=True))
            for part, size in parts.items():
                move = {"next_n": next_n, "bow_tie": part, "next_bow_tie": "scc", "items": size}
                rows["membership"].append(key | move)
            core = parts.pop("scc")
            measures = {"items": items, "largest_scc": core, "components": items - core + 1}
            measures |= {"clustering": rng.random() * (n > 1), "eccentricity_sampled": items > 1e5}
            rows["reachability"].append(key | measures | parts)
            rows["eccentricities"].append(key | {"eccentricity": min(core - 1, 30), "items": core})
            for kind in kinds:
                end = {"random": 0, "optimal": 1}.get(kind, rng.uniform(0.1, 0.9))
                run = key | {"knowledge": kind, "walker": "greedy", "missions": 1200}
                final = {"success": end, "ci_low": end * 0.9, "ci_high": min(1, end * 1.1)}
                rows["runs"].append(run | final | {"circular": kind == "metadata"})
                rows["curves"] += [run | {"step": s, "success": end * s / 10} for s in range(11)]
    tables = {name: pd.DataFrame(each) for name, each in rows.items()}
    return SimpleNamespace(**tables, panels=panels, looks=diversifier_looks(bases), n=lengths)


def success(s):
    return success_figure(s.runs, s.curves, "foraging", s.panels, s.looks, PAPER_KNOWLEDGE, 0.95)


FIGURES = {
    2: lambda s: reachability_figure(s.reachability, s.eccentricities, s.panels, s.looks, s.n[-1]),
    3: lambda s: shares_figure(s.reachability, s.panels),
    4: lambda s: bow_tie_figure(s.reachability, s.panels, s.n[-1]),
    5: lambda s: flows_figure(s.reachability, s.membership, s.panels, s.n),
    9: success,
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("number", "shape"), list(product(FIGURES, SHAPES)))
def test_every_shape_of_study_is_legible_and_marks_what_is_synthetic(number, shape, words_of):
    tables = study(*SHAPES[shape])
    words = words_of(FIGURES[number](tables))
    assert any(word.startswith("Films, CF") for word in words)
    assert ("synthetic data" in words) == any(panel.synthetic for panel in tables.panels)


def test_equal_figures_are_equal_files_with_embedded_fonts(tmp_path):
    for name in "ab":
        figure = success(study(*SHAPES["least"]))
        save(figure, tmp_path / f"{name}.pdf", tmp_path / f"{name}.png", 60)
    for kind in "pdf", "png":
        assert (tmp_path / f"a.{kind}").read_bytes() == (tmp_path / f"b.{kind}").read_bytes()
    pdf = (tmp_path / "a.pdf").read_bytes()
    assert b"/FontFile2" in pdf
    assert b"/Type3" not in pdf
    assert b"CreationDate" not in pdf


def test_no_two_diversifiers_look_alike_and_variants_keep_their_colour():
    looks = diversifier_looks(MANY)
    assert len({(look.color, look.linestyle) for look in looks.values()}) == len(MANY)
    assert looks["exprel-2"].color == looks["exprel"].color == DIVERSIFIER_COLORS["exprel"]


def test_the_curves_over_n_are_the_table():
    tables = study(*SHAPES["odd"])
    core, components, clustering = FIGURES[2](tables).axes[4:7]
    rows = tables.reachability.query("dataset == 'd1' and diversifier == 'random'")
    expected = [rows["largest_scc"] / 10_000, rows["components"], rows["clustering"]]
    for axes, values in zip([core, components, clustering], expected, strict=True):
        (line,) = (x for x in axes.lines if x.get_color() == DIVERSIFIER_COLORS["random"])
        assert np.allclose(line.get_xydata(), np.column_stack([[3, 50], values]))


def test_the_bow_ties_areas_follow_the_items():
    tables = study(*SHAPES["least"])
    sizes = dict(zip(["largest_scc", *PARTS[1:]], [40, 25, 15, 8, 6, 4, 2], strict=True))
    tables.reachability = tables.reachability.assign(items=100, **sizes)
    areas = []
    for shape in FIGURES[4](tables).axes[0].patches:
        if isinstance(shape, Circle):
            areas.append(np.pi * shape.radius**2)
        elif isinstance(shape, Polygon) and shape.get_zorder() == 3:
            areas.append(abs(np.linalg.det(shape.xy[1:3] - shape.xy[0])) / 2)
    assert np.allclose(sorted(100 * np.array(areas) / sum(areas)), sorted(sizes.values()))


@pytest.mark.parametrize(
    ("successes", "best"),
    [
        ({"title": 0.2, "neighbors": 0.3, "similarity": 0.8, "optimal": 1}, "neighbors"),
        ({"title": 0.2, "neighbors": 0.2}, "title"),
        ({"metadata": 0.9, "similarity": 0.4, "optimal": 1}, "similarity"),
        ({"metadata": 0.1, "random": 0.2}, "metadata"),
    ],
)
def test_the_best_knowledge_is_one_of_the_papers_if_there_is_any(successes, best):
    runs = study(*SHAPES["least"], kinds=successes).runs.assign(success=list(successes.values()))
    assert best_runs(runs, PAPER_KNOWLEDGE)["knowledge"].tolist() == [best]


def test_success_shows_the_best_run_and_names_its_knowledge(words_of):
    tables = study(*SHAPES["least"])
    best = tables.runs.iloc[:2].sort_values("success").iloc[-1]
    figure = success(tables)
    assert {best["knowledge"], f"{100 * best['success']:.0f}"} <= set(words_of(figure))
    drawn = [list(line.get_ydata()) for line in figure.axes[0].lines]
    assert pytest.approx(np.linspace(0, 100 * best["success"], 11)) == drawn[0]
    assert [100 * best["ci_low"], 100 * best["ci_high"]] in drawn


def test_a_circular_pairing_is_marked(words_of):
    words = words_of(success(study(*SHAPES["least"], kinds=["metadata"])))
    assert "metadata†" in words
    assert any("† Circular" in word for word in words)


def test_a_missing_scenario_is_named(words_of):
    tables = study(*SHAPES["odd"])
    tables.runs = tables.runs[tables.runs["dataset"] != "d0"]
    assert "No such missions on Films, CF" in " ".join(" ".join(words_of(success(tables))).split())
    tables.runs = tables.runs[:0]
    assert words_of(success(tables))[0].startswith("Foraging was not simulated")
