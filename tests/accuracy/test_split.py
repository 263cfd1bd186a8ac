import pytest

from recnav.accuracy.split import split_events
from recnav.errors import InputError
from recnav.settings.measures import HoldoutSettings
from tests.accuracy.plain_accuracy import events_of, random_histories

EVENTS = events_of(random_histories(0, 2000, 50, 30))


def rows(events):
    users = (events.user_ids[user] for user in events.users)
    return list(zip(users, events.items, events.times, strict=True))


@pytest.mark.parametrize("by", ["users", "time"])
def test_each_event_is_on_one_side(by):
    training, held_out = split_events(EVENTS, HoldoutSettings(by=by), 0)
    assert sorted(rows(training) + rows(held_out)) == sorted(rows(EVENTS))
    assert len(held_out.items) / len(EVENTS.items) == pytest.approx(0.2, abs=0.03)
    if by == "users":
        assert not {*training.user_ids} & {*held_out.user_ids}
    else:
        assert training.times.max() < held_out.times.min()


def test_a_users_side_depends_on_the_seed_and_on_no_other_user():
    def held_out(events, seed):
        return {*split_events(events, HoldoutSettings(), seed)[1].user_ids}

    some = EVENTS.where(EVENTS.users % 3 == 1)
    assert held_out(some, 0) == held_out(EVENTS, 0) & {*some.user_ids}
    assert held_out(EVENTS, 0) != held_out(EVENTS, 1)


def test_a_split_that_cannot_be_made_is_refused():
    with pytest.raises(InputError, match="no times"):
        split_events(EVENTS._replace(times=None), HoldoutSettings(by="time"), 0)
    with pytest.raises(InputError, match="no event on one side"):
        split_events(events_of([[0, 1]]), HoldoutSettings(), 0)
