import numba
import numpy as np

from recnav._kernels.hashing import hash_ids
from recnav._kernels.ties import draw, millionths, rounded
from tests.kernels import plain_chance

# Only kernels may call a helper.
compiled_draw = numba.njit(lambda key, number: draw(key, number))
compiled_millionths = numba.njit(lambda value: millionths(value))


def test_draws_are_splitmix64():
    published = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert [compiled_draw(0, step) for step in (1, 2, 3)] == published
    assert [plain_chance.draw(0, step) for step in (1, 2, 3)] == published


def test_an_exact_half_rounds_up_whichever_way_its_last_bit_falls():
    halves = np.nextafter(1 / 128, [0, 1 / 128, 1])
    assert rounded(halves).tolist() == [0.007813] * 3
    assert [compiled_millionths(half) for half in halves] == [7813] * 3


def test_a_hash_depends_on_the_id_as_typed_and_the_seed():
    hashes = [*hash_ids(["7", "007"], 0), *hash_ids(["7"], 1)]
    assert len(set(hashes)) == 3
    assert hash_ids(["007"], 0)[0] == hashes[1]
