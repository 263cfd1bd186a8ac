"""One random network, written in every layout and format, is read back as it was."""

import bz2
import json

import igraph
import networkx
import numpy as np
import pandas as pd
import polars
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import scipy.io
from scipy import sparse

from recnav.io.inputs.gather import load_inputs
from recnav.settings.inputs import InputSettings

SIZE, LONGEST = 14, 4
SPELLINGS = {
    "numbers": lambda item: 100 + item,
    "codes": lambda item: [f"0{item}7", f"#{item}", f"-x{item}", f"@w{item}", f"{item}e5"][
        item % 5
    ],
    "titles": lambda item: f"L'été, Part {item} (19{item:02})",
}


def network(seed, spell):
    """Each item's links and scores, best first. One list is empty, and one is full."""
    rng = np.random.default_rng(seed)
    lengths = rng.integers(2, LONGEST + 1, SIZE)
    lengths[[0, 5]] = LONGEST, 0
    lists = {}
    for item, length in enumerate(lengths):
        others = rng.permutation([other for other in range(SIZE) if other != item])[:length]
        scores = np.sort(rng.choice(np.arange(101, 999, 7), length, replace=False))[::-1] / 1000
        lists[spell(item)] = dict(zip(map(spell, others.tolist()), scores.tolist(), strict=True))
    lists[spell(0)] = {
        spell(5): 0.999,
        **{t: s for t, s in lists[spell(0)].items() if t != spell(5)},
    }
    return lists


def long(lists, names="source target rank score"):
    rows = [
        (source, target, rank, score)
        for source, links in lists.items()
        for rank, (target, score) in enumerate(links.items(), 1)
    ]
    return pd.DataFrame(rows, columns=names.split())


def shuffled(frame):
    return frame.sample(frac=1, random_state=0).reset_index(drop=True)


def cells(lists, cell, **further):
    columns = {"recommendations": cell, **further}
    made = {name: pd.Series([make(x) for x in lists.values()]) for name, make in columns.items()}
    return pd.DataFrame({"item_id": list(lists), **made})


def wide(lists, padding=None, scores=False):
    rows = [[*links, *[padding] * (LONGEST + 1 - len(links))] for links in lists.values()]
    frame = pd.DataFrame(rows).add_prefix("rec_")
    if scores:
        values = pd.DataFrame([dict(enumerate(links.values())) for links in lists.values()])
        frame = frame.join(values.reindex(columns=range(LONGEST + 1)).add_prefix("score_"))
    return frame.assign(item=list(lists))


def square(lists):
    frame = pd.DataFrame(0.0, list(lists), list(lists))
    for source, links in lists.items():
        for target, score in {source: 1.0, **links}.items():
            frame.loc[source, target] = score
    return frame


def crawl(lists):
    frame = long(lists, "Source Destination Position Size").drop(columns="Position")
    return frame.assign(Type="Hyperlink", Anchor="more", Target="_blank", Follow=True)


def records(links):
    return [{"rating": score, "item": target} for target, score in links.items()]


LAYOUTS = {
    "ranks": lambda lists: shuffled(long(lists).drop(columns="score")),
    "scores": lambda lists: shuffled(long(lists).drop(columns="rank")),
    "rectools": lambda lists: shuffled(long(lists, "target_item_id item_id rank score")),
    "left join": lambda lists: pd.DataFrame({"source": list(lists)}).merge(long(lists), "left"),
    "crawl": crawl,
    "wide": wide,
    "wide with scores": lambda lists: wide(lists, scores=True),
    "wide with NULL": lambda lists: wide(lists, "NULL"),
    "wide with -1": lambda lists: wide(lists, -1),
    "lists": lambda lists: cells(lists, list),
    "printed JSON": lambda lists: cells(lists, lambda links: json.dumps(list(links))),
    "joined": lambda lists: cells(lists, lambda links: "|".join(map(str, links))),
    "lines": lambda lists: cells(lists, lambda links: "\n".join(map(str, links))),
    "joined pairs": lambda lists: cells(
        lists, lambda links: ";".join(f"{target}:{score}" for target, score in links.items())
    ),
    "printed pairs": lambda lists: cells(lists, lambda links: str(list(links.items()))),
    "printed NumPy pairs": lambda lists: cells(
        lists, lambda links: str([(t, np.float32(s)) for t, s in links.items()])
    ),
    "printed mapping": lambda lists: cells(
        lists, lambda x: str(dict(reversed(x.items())) if len(x) % 2 else x)
    ),
    "printed rows": lambda lists: cells(
        lists, lambda x: f"[{', '.join(f'Row(item={t!r}, rating={s})' for t, s in x.items())}]"
    ),
    "records": lambda lists: cells(lists, records),
    "parallel scores": lambda lists: cells(
        lists, lambda x: list(x)[::-1], scores=lambda x: list(x.values())[::-1]
    ),
    "parallel distances": lambda lists: cells(
        lists, list, distances=lambda x: [round(1 - score, 3) for score in x.values()]
    ),
    "shop": lambda lists: (
        cells(lists, list)
        .set_axis(["SKU", "Zubehör"], axis=1)
        .assign(ID=range(7000, 7000 + SIZE), Type=["simple", "variable"] * 7, Price=3.5, Position=0)
    ),
}


def as_arrow(frame):
    mixed = [name for name in frame if pd.api.types.infer_dtype(frame[name]) == "mixed-integer"]
    return pa.Table.from_pandas(frame.astype(dict.fromkeys(mixed, "str")), preserve_index=False)


def parts(frame, path):
    path.mkdir()
    (path / "_SUCCESS").touch()
    table = as_arrow(frame)
    for number, part in enumerate([table[:5], table[5:]]):
        pq.write_table(part, path / f"part-{number}.parquet")


def titled(frame, path):
    text = frame.to_csv(index=False, sep="\t", lineterminator="\r\n")
    path.write_text(f"Export of March\r\n\r\n{text}", "utf-16", newline="")


def workbook(frame, path):
    with path.open("wb") as file:
        frame.to_excel(file, engine="xlsxwriter", index=False, startrow=2, startcol=1)


FILES = {
    "csv": lambda frame, path: frame.to_csv(path, index=False),
    "csv with row numbers": lambda frame, path: frame.to_csv(path, sep=";", decimal=","),
    "titled utf-16": titled,
    "bz2": lambda frame, path: path.write_bytes(
        bz2.compress(frame.to_csv(index=False).encode(), 1)
    ),
    "json lines": lambda frame, path: frame.to_json(path, orient="records", lines=True),
    "json": lambda frame, path: frame.to_json(path, orient="records", indent=1),
    "parquet": lambda frame, path: pq.write_table(as_arrow(frame), path),
    "parts": parts,
    "workbook": workbook,
}
IN_MEMORY = {
    "pandas": lambda x: x,
    "arrow": as_arrow,
    "polars": lambda x: polars.from_arrow(as_arrow(x)),
}


def read(source, ids=None, **options):
    return load_inputs({"in": source}, None, ids, InputSettings(**options), pool=5)


def assert_same(inputs, lists):
    ids = inputs.catalog.ids.to_pylist()
    found = inputs.lists[0].network.to_lists()
    assert {ids[item]: [ids[at] for at in links] for item, links in enumerate(found)} == {
        str(source): list(map(str, links)) for source, links in lists.items()
    }


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_in_every_format(layout, spelling, tmp_path):
    lists = network([len(layout), len(spelling)], SPELLINGS[spelling])
    frame = LAYOUTS[layout](lists)
    for name, write in FILES.items():
        write(frame, tmp_path / name)
        assert_same(read(tmp_path / name), lists)
    for convert in IN_MEMORY.values():
        inputs = read(convert(frame))
        assert_same(inputs, lists)
        assert set(inputs.catalog.items["item"]) == set(lists)


@pytest.mark.parametrize(
    "layout", ["records", "parallel scores", "printed pairs", "wide with scores"]
)
def test_scores_beside_lists_are_kept(layout):
    lists = network(0, SPELLINGS["numbers"])
    scores = read(LAYOUTS[layout](lists)).lists[0].network.similarity
    assert scores.tolist() == [score for links in lists.values() for score in links.values()]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_python_objects_and_json_of_any_shape(spelling, tmp_path):
    lists = network(1, SPELLINGS[spelling])
    for cell in (dict, tuple, lambda links: list(links.items()), lambda x: np.array(list(x))):
        assert_same(read(cells(lists, cell)), lists)
    shapes = {
        "pairs": lambda item, links: {"id": item, "similar": list(links.items())},
        "mapping": lambda item, links: {"id": item, "similar": links},
        "nested": lambda item, x: {"input": {"itemId": item}, "output": {"recommendedItems": [*x]}},
    }
    for name, shape in shapes.items():
        lines = (json.dumps(shape(*pair)) + "\n" for pair in lists.items())
        (tmp_path / name).write_text("".join(lines))
        assert_same(read(tmp_path / name), lists)
    for indent in (None, 2):
        (tmp_path / "all.json").write_text(json.dumps(lists, indent=indent))
        assert_same(read(tmp_path / "all.json"), lists)
    kind = pa.map_(pa.array(list(lists)).type, pa.float64())
    mapped = pa.array([list(links.items()) for links in lists.values()], kind)
    assert_same(read(pa.table({"item": list(lists), "similar": mapped})), lists)


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_labelled_square_matrices(spelling, tmp_path):
    lists = network(2, SPELLINGS[spelling])
    frame = square(lists)
    texts = [
        frame.to_csv(),
        frame.to_csv(index_label="item_id", sep=";", decimal=","),
        frame.to_csv(index_label=False, sep="\t"),
        frame.replace(0, np.nan).iloc[:, ::-1].to_csv(index_label="Film"),
        "Similarities\n\n" + frame.to_csv(),
    ]
    for text in texts:
        (tmp_path / "in.csv").write_text(text)
        assert_same(read(tmp_path / "in.csv"), lists)
    frame.rename(columns=str).to_parquet(tmp_path / "in.parquet")
    for source in (
        frame,
        tmp_path / "in.parquet",
        as_arrow(frame.rename(columns=str).reset_index()),
    ):
        assert_same(inputs := read(source), lists)
        assert set(inputs.catalog.items["item"]) == set(lists)


@pytest.mark.parametrize("seed", range(3))
def test_matrices_of_an_index_and_matrix_market(seed, tmp_path):
    lists = network(seed, SPELLINGS["numbers"])
    ids = list(lists)
    slots, scores = np.full((SIZE, LONGEST + 2), -1), np.full((SIZE, LONGEST + 2), -3.4e38, "f4")
    for row, (item, links) in enumerate(lists.items()):
        slots[row, : len(links) + 1] = [ids.index(target) for target in (item, *links)]
        scores[row, : len(links) + 1] = [1, *links.values()]
    np.save(tmp_path / "I.npy", slots)
    np.savez(tmp_path / "faiss.npz", D=1 - scores, I=slots)
    np.savez(tmp_path / "implicit.npz", ids=slots[:, 1:], scores=scores[:, 1:])
    scipy.io.mmwrite(tmp_path / "scores.mtx", sparse.coo_array(square(lists).to_numpy()))
    for source in (slots, (scores, slots), (slots, scores), *tmp_path.iterdir()):
        assert_same(inputs := read(source, ids), lists)
        assert inputs.catalog.items["item"].tolist() == ids


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_graphml_of_two_libraries(spelling, tmp_path):
    lists = {**network(3, SPELLINGS[spelling]), "alone": {}}
    frame = shuffled(long(lists)).astype({"source": str, "target": str})
    graph = networkx.from_pandas_edgelist(frame, edge_attr=True, create_using=networkx.DiGraph)
    graph.add_node("alone")
    networkx.write_graphml(graph, tmp_path / "networkx")
    other = igraph.Graph.DataFrame(frame, use_vids=False)
    other.add_vertex("alone")
    other.write_graphml(str(tmp_path / "igraph"))
    for path in tmp_path.iterdir():
        assert_same(read(path), lists)


def test_vectors_in_every_layout(tmp_path):
    vectors = np.random.default_rng(0).normal(size=(SIZE, 5)).round(4)
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    nearest = np.argsort(-unit @ unit.T)[:, 1:3]
    words = ["</s>", '"', ",", "#", "source", "NA", *(f"w{at}" for at in range(SIZE - 6))]
    lists = {word: [words[at] for at in row] for word, row in zip(words, nearest, strict=True)}
    lines = [" ".join(map(str, row)) for row in vectors]
    frame = pd.DataFrame(vectors)
    texts = [
        f"{SIZE} 5\n"
        + "".join(f"{word} {line} \n" for word, line in zip(words, lines, strict=True)),
        frame.to_csv(index=False),
        frame.to_csv(index=False, header=False, sep="\t"),
        frame.add_prefix("dim_").to_csv(index=False),
        pd.DataFrame({"embedding": vectors.tolist()}).to_json(orient="records", lines=True),
    ]
    for text in texts:
        (tmp_path / "in").write_text(text)
        assert_same(read(tmp_path / "in", words, top=2), lists)
    assert_same(read(frame, words, top=2), lists)
    for joint in ":\t":
        (tmp_path / "in").write_text("".join(f"{at}{joint}{x}\n" for at, x in enumerate(lines)))
        assert_same(read(tmp_path / "in", top=2), dict(enumerate(nearest.tolist())))
