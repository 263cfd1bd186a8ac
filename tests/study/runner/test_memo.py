import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from recnav.study.runner.memo import remembered


def test_the_latest_results_are_kept():
    computed = []
    recall = remembered(2)(computed.append)
    for argument in "abacab":
        recall(argument)
    assert computed == list("abcb")


@pytest.mark.parametrize(
    "wrap",
    [lambda p: p, lambda p: (p, 1), lambda p: [p], lambda p: {"name": p}],
    ids=["alone", "tuple", "list", "dict"],
)
def test_a_replaced_file_is_read_again_even_with_the_same_size_and_time(tmp_path, wrap):
    path, other = tmp_path / "a", tmp_path / "b"
    for each in (path, other):
        each.write_text(each.name)
        os.utime(each, (1, 1))
    recall = remembered(4)(lambda files: path.read_text())
    assert recall(wrap(path)) == "a"
    other.replace(path)
    assert recall(wrap(path)) == "b"


def test_jobs_that_ask_together_share_one_computation():
    together, computed = threading.Barrier(4, timeout=60), []

    @remembered(1)
    def compute():
        computed.append(object())
        threading.Event().wait(0.05)
        return computed[-1]

    def job(_):
        together.wait()
        return compute()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(job, range(4))) == computed * 4


def test_a_failure_is_not_remembered():
    divisors = [1, 0]
    recall = remembered(1)(lambda: 6 // divisors.pop())
    with pytest.raises(ZeroDivisionError):
        recall()
    assert recall() == 6
