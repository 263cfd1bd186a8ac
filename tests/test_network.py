import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from recnav.errors import InputError
from recnav.io.stored.networks import read_network, write_network
from recnav.network import Network

IDS = pa.array(["007", "1e5", "7", "NA"])
NETWORK = Network.from_lengths(
    np.array([2, 0, 1, 1]),
    np.array([3, 1, 0, 0]),
    np.array([0.5, 0.25, 0.75, 0]),
    np.array([False, False, False, True]),
)


def test_views_of_a_network():
    assert NETWORK.in_degrees.tolist() == [2, 1, 0, 1]
    assert NETWORK.slots(3).tolist() == [[3, 1, -1], [-1, -1, -1], [0, -1, -1], [0, -1, -1]]
    assert NETWORK.list_similarity().tolist() == [0.75, 0, 0.75, 0]
    assert NETWORK.top(1).similarity.tolist() == [0.5, 0.75, 0]
    assert [part.tolist() for part in NETWORK.backlinks] == [[0, 2, 3, 3, 4], [2, 3, 0, 0]]


def test_sorting_the_adjacency_leaves_the_ranks_alone():
    NETWORK.adjacency().sort_indices()
    assert NETWORK.to_lists() == [[3, 1], [], [0], [0]]


def test_the_file_names_items_by_their_ids_as_typed(tmp_path):
    write_network(NETWORK, IDS, tmp_path / "top2.parquet")
    assert pq.read_table(tmp_path / "top2.parquet").to_pydict() == {
        "source": ["007", "007", "7", "NA"],
        "target": ["NA", "1e5", "007", "007"],
        "rank": [1, 2, 1, 1],
        "similarity": [0.5, 0.25, 0.75, 0],
        "bridge": [False, False, False, True],
    }


def test_a_file_is_read_in_any_row_order_and_row_groups(tmp_path):
    path = tmp_path / "top2.parquet"
    write_network(NETWORK, IDS, path)
    pq.write_table(pq.read_table(path).take([3, 1, 2, 0]), path, row_group_size=1)
    read = read_network(path, IDS)
    for part in ("offsets", "targets", "similarity", "bridge"):
        assert np.array_equal(getattr(read, part), getattr(NETWORK, part))


def test_a_network_without_links_survives_its_file(tmp_path):
    write_network(Network.from_lists([[]] * 4), IDS, tmp_path / "top2.parquet")
    assert read_network(tmp_path / "top2.parquet", IDS).to_lists() == [[]] * 4


def test_an_item_of_another_catalogue_is_named(tmp_path):
    write_network(NETWORK, IDS, tmp_path / "top2.parquet")
    with pytest.raises(InputError, match="'NA' is not among the items"):
        read_network(tmp_path / "top2.parquet", IDS[:3])
