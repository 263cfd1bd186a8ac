import json

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from recnav import audit_links, repair_links
from tests.refusals import refused


def lists_of(links):
    return links.sort_values("rank").groupby("source")["target"].agg(list).to_dict()


def rated_catalog(inequality):
    """Ratings in taste clusters, their true cosines and the top 5 with scores."""
    rng = np.random.default_rng(0)
    likes = rng.gamma(0.3, size=(1200, 15)) @ rng.gamma(0.3, size=(15, 2000))
    popularity = rng.lognormal(0, inequality, (1200, 1)) / likes.mean(axis=1, keepdims=True)
    rated = rng.random(likes.shape) < 0.1 * likes * popularity
    unit = rated / np.sqrt(np.maximum(rated.sum(axis=1), 1))[:, None]
    truth = unit @ unit.T - np.eye(1200)
    targets = np.argsort(-truth, axis=1)[:, :5].ravel()
    sources = np.arange(1200).repeat(5)
    links = pd.DataFrame({"source": sources, "target": targets, "score": truth[sources, targets]})
    return unit, truth, links[links["score"] > 0]


@pytest.fixture(scope="module")
def catalog():
    return rated_catalog(0.2)


def true_relevance(repair, truth, links):
    ends = repair.links[["source", "target"]].to_numpy(dtype=int).T
    return np.maximum(truth[*ends], 0).sum() / links["score"].sum()


def test_a_small_shop_by_hand(shop, shop_items):
    repair = repair_links(shop, shop_items, fewest_swaps=True)
    after, swaps = lists_of(repair.links), repair.swaps
    assert audit_links(repair.links).summary["largest_scc"] == 9
    lengths = {"a": 2, "b": 2, "c": 1, "in": 2, "tube": 1, "t": 1, "u": 1, "end": 1, "alone": 1}
    assert {item: len(links) for item, links in after.items()} == lengths
    replayed = shop.groupby("source")["target"].agg(set).to_dict() | {"end": set(), "alone": set()}
    for swap in swaps.itertuples():
        replayed[swap.source] = replayed[swap.source] - {swap.removed} | {swap.added}
        assert after[swap.source][swap.rank - 1] == swap.added
        assert (swap.source_title, swap.added_title) == (
            f"Title of {swap.source}",
            f"Title of {swap.added}",
        )
    assert replayed == {item: set(links) for item, links in after.items()}
    assert set(swaps.loc[swaps["added"] == "alone", "evidence"]) == {"description"}
    assert repair.summary["links_without_evidence"] == (swaps["evidence"] == "none").sum()


@pytest.mark.parametrize("columns", [["source", "target", "score"], ["source", "target"]])
def test_from_a_link_table_the_true_relevance_meets_the_floor(catalog, columns):
    _, truth, links = catalog
    repair = repair_links(links[columns], click_floor=0)
    summary = repair.summary
    assert summary["relevance_is_estimate"]
    assert "an estimated" in " ".join(repair.findings)
    assert true_relevance(repair, truth, links) >= 0.95
    assert summary["after"]["components"] == 1
    assert summary["after"]["success"] > 1.5 * summary["before"]["success"]


def test_from_vectors_or_a_whole_matrix_relevance_is_exact(catalog):
    unit, truth, links = catalog
    for source in (unit, sparse.csr_array(np.maximum(truth, 0))):
        repair = repair_links(source, top=5, kind="embeddings" if source is unit else None)
        assert not repair.summary["relevance_is_estimate"]
        assert repair.summary["relevance"] == pytest.approx(
            true_relevance(repair, truth, links), abs=1e-5
        )
        assert repair.summary["relevance"] >= 0.95


def test_where_hubs_take_nearly_all_links_the_floor_holds_or_the_output_says_so():
    unit, truth, links = rated_catalog(1)
    exact = repair_links(unit, top=5, kind="embeddings", fewest_swaps=True)
    assert exact.summary["before"]["orphans"] > 800
    assert true_relevance(exact, truth, links) >= 0.95
    estimated = repair_links(links)
    assert estimated.summary["relevance"] < true_relevance(estimated, truth, links) < 0.95
    assert "Relevance is below its floor of 95%." in " ".join(estimated.findings)


def test_row_order_and_threads_change_nothing(catalog):
    links = catalog[2]
    shuffled = links.sample(frac=1, random_state=0)
    assert repair_links(links, threads=1).links.equals(repair_links(shuffled, threads=2).links)


def test_links_past_the_top_are_evidence(catalog):
    repair = repair_links(catalog[2], top=3)
    assert repair.links["rank"].max() == 3
    assert "listed" in set(repair.swaps["evidence"])


@pytest.mark.parametrize("from_vectors", [False, True])
def test_rules_come_first_and_what_they_cut_off_is_named(catalog, from_vectors):
    shelves = ["own", *(["left", "right", ""] * 400)[1:]]
    items = pd.DataFrame({"item": range(1200), "shelf": shelves})
    options = {"top": 5, "kind": "embeddings"} if from_vectors else {}
    source = catalog[0 if from_vectors else 2]
    repair = repair_links(source, items, within="shelf", exclude=[5, "6"], **options)
    sources, targets = repair.links[["source", "target"]].to_numpy(dtype=int).T
    assert (np.take(shelves, sources) == np.take(shelves, targets)).all()
    assert not {5, 6} & set(targets)
    reasons = dict(zip(repair.unreachable["item"], repair.unreachable["reason"], strict=True))
    assert reasons == {0: "alone", 5: "excluded", 6: "excluded"}
    assert repair.summary["after"]["components"] == 3 + 3
    assert not repair.summary["floors_met"]
    if from_vectors:
        assert repair.summary["links_without_evidence"] < 10
    else:
        assert "The rules alone leave" in " ".join(repair.findings)


def test_pins_stay_and_explain_what_they_trap(shop):
    repair = repair_links(shop, pin=1)
    before, after = shop.groupby("source")["target"].first(), lists_of(repair.links)
    assert all(after[item][0] == target for item, target in before.items())
    reasons = dict(zip(repair.unreachable["item"], repair.unreachable["reason"], strict=True))
    assert reasons == {"t": "pinned_trap", "u": "pinned_trap", "tube": "pinned_trap"}
    fan = pd.DataFrame({"source": list("abcd"), "target": list("baaa")})
    assert repair_links(fan, pin=1).summary["unreachable_by_reason"] == {"no_free_slot": 2}


def test_a_group_without_an_entry_page_is_named(shop, shop_items):
    items = shop_items.assign(aisle=[1, 1, 1, 1, 2, 2, 1, 1, 1])
    unreachable = repair_links(shop, items, within="aisle", entries=["a"]).unreachable
    assert unreachable[["item", "reason"]].to_numpy().tolist() == [
        ["t", "no_entry"],
        ["u", "no_entry"],
    ]


def test_fill_lengthens_short_lists_and_keeps_their_links(shop):
    after = lists_of(repair_links(shop, fill=4, fewest_swaps=True).links)
    assert {len(set(links)) for links in after.values()} == {4}
    assert all(target in after[source] for source, target in shop.to_numpy())
    assert repair_links(shop, fill=20).summary["lists_too_short"] == 8


def test_the_files_open_again_and_keep_text_as_text(shop, shop_items, tmp_path):
    names = {"a": "007", "b": "=1+1", "c": "NA"}
    repair = repair_links(shop.replace(names), shop_items.replace(names).assign(title="=<b>x</b>"))
    repair.write(tmp_path)
    again = audit_links(tmp_path / "links.csv")
    assert set(names.values()) < set(again.items["item"])
    assert again.summary["components"] == 1
    assert ",=" not in (tmp_path / "swaps.csv").read_text()
    assert "<b>x" not in (tmp_path / "report.html").read_text()
    assert json.loads((tmp_path / "summary.json").read_text()) == repair.summary
    with refused("is an input"):
        repair_links(tmp_path / "links.csv").write(tmp_path)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"floor": 95}, "floor"),
        ({"exclude": ["z"]}, "'z' is not among the items"),
        ({"exclude": "a"}, "list of ids"),
        ({"exclude_file": ["y", "z"]}, "None of the ids"),
        ({"within": "shelf"}, "needs a table of items"),
        ({"flor": 0.9}, "flor"),
    ],
)
def test_bad_options_are_named(shop, options, message):
    with refused(message):
        repair_links(shop, **options)


FILMS = pd.DataFrame(
    {"source": ["Up", "Big Fish", "Léon"], "target": ["Big Fish", "Léon", "Big Fish"]}
)


@pytest.mark.parametrize(
    "text",
    [
        "Big Fish\n",
        "id\nBig Fish\nBig Fish\nNo Such Film\n",
        "# Do not link to these\n\nsku\nBig Fish\n",
        "sku;reason\nBig Fish;old\nBig Fish;sold out\n",
    ],
)
def test_ids_to_exclude_may_hold_spaces_and_repeat(text, tmp_path):
    (tmp_path / "gone.txt").write_text(text)
    repair = repair_links(FILMS, exclude_file=tmp_path / "gone.txt")
    assert set(repair.links["target"]) == {"Up", "Léon"}


def test_ids_to_exclude_come_as_a_frame_or_with_accents_apart():
    for options in ({"exclude_file": FILMS[2:][["source"]]}, {"exclude": ["Le\u0301on"]}):
        assert repair_links(FILMS, **options).unreachable["item"].tolist() == ["Léon"]


@pytest.mark.parametrize("text", ["Up,old\nLéon,gone\n", ",a\nUp,b\n", "id,Up\nUp,a\n"])
def test_an_unclear_file_of_ids_names_no_option_of_another_file(text, tmp_path):
    (tmp_path / "gone.txt").write_text(text, encoding="utf-8")
    with refused(r"one id per line or with a column named id\.$") as error:
        repair_links(FILMS, exclude_file=tmp_path / "gone.txt")
    assert " --" not in str(error.value)


@pytest.mark.parametrize("unit", [1e-300, 1e-9, 1e15, 1e305])
@pytest.mark.parametrize("as_matrix", [False, True])
def test_the_unit_of_the_scores_does_not_matter(catalog, unit, as_matrix):
    _, truth, links = catalog
    source = links.assign(score=links["score"] * unit)
    if as_matrix:
        source = sparse.csr_array(
            (source["score"], (links["source"], links["target"])), truth.shape
        )
    repair = repair_links(source, click_floor=0, missions=10)
    assert repair.summary["before"]["links"] == len(links)
    assert repair.summary["relevance"] == pytest.approx(0.9525, abs=0.002)
    assert true_relevance(repair, truth, links) >= 0.95


def test_rules_that_leave_no_link_are_refused():
    with refused("No link is allowed within any value of 'item'"):
        repair_links(FILMS, pd.DataFrame({"item": FILMS["source"]}), within="item")


def test_a_site_map_loses_only_its_excluded_links():
    pages = np.arange(1, 6001)
    links = pd.DataFrame({"source": np.r_[0 * pages, pages], "target": np.r_[pages, 0 * pages]})
    repair = repair_links(links, exclude=pages[::2], missions=10)
    assert lists_of(repair.links)[0] == list(pages[1::2])


@pytest.mark.parametrize("pin", [0, 1])
def test_groups_are_said_to_be_apart_only_if_no_pin_joins_them(pin):
    links = pd.DataFrame({"source": list("aabbccdde"), "target": list("cbabadcac")})
    items = pd.DataFrame({"item": list("abcde"), "aisle": [1, 1, 2, 2, 2]})
    repair = repair_links(links, items, within="aisle", pin=pin, exclude=["e"])
    assert repair.summary["after"]["largest_scc"] == (4 if pin else 2)
    assert ("apart" in repair.findings[0]) == (not pin)


@pytest.mark.parametrize("fewest_swaps", [False, True])
def test_pages_that_a_site_map_lacks_are_connected(fewest_swaps):
    pages = np.arange(1, 3001)
    listed = pages[:1500]
    links = pd.DataFrame({"source": np.r_[0 * listed, pages], "target": np.r_[listed, 0 * pages]})
    repair = repair_links(links, fewest_swaps=fewest_swaps, missions=10)
    assert repair.summary["after"]["components"] == 1
    assert repair.links["source"].value_counts().tolist() == [1500] + [1] * 3000


def test_an_entry_page_that_pins_trap_is_not_blamed_on_a_column(shop):
    repair = repair_links(shop, pin=1, entries=["t"])
    assert "5 that no entry page leads to" in repair.findings[1]
    assert not repair.unreachable["explanation"].str.contains("column").any()
