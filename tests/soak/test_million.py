from functools import partial
from random import Random

import pytest

from pi_app.display.rings import ring_frame
from pi_app.display.screens import picture
from pi_app.sides import SIDES
from tests.rig.adventure import with_own_challenges
from tests.rig.chaos import check_history, mash
from tests.rig.phone import PhoneAtTable
from tests.rig.table import Players
from tests.rig.tower import TowerRig

BETWEEN_RESTARTS = 5000


def use(phone, rng):
    phone.any_offer(rng)
    if rng.random() < 0.05:
        phone.draw()


def watch(players, rng):
    drawn = [0]

    def show(view):
        now = players.clock.now + rng.random()
        assert len(ring_frame(view, now)[0]) == 144
        # Each state that is reached is drawn, and some of the views in between.
        if players.table.shown.id != drawn[0] or rng.random() < 0.02:
            drawn[0] = players.table.shown.id
            for side in SIDES:
                picture(view, side, now, round=rng.random() < 0.5)

    players.table.on_view = show


@pytest.mark.timeout(3600)
def test_random_inputs_from_everywhere_at_once_leave_a_history_that_replays(home, size, caplog):
    rng, tower, state, commands = Random(1), None, None, 0
    inputs = size(1_000_000, 15_000)
    with_own_challenges(home / "challenges")
    for _ in range(inputs // BETWEEN_RESTARTS):
        with Players(home) as players, PhoneAtTable(players) as phone:
            assert state in (None, players.game)
            if tower:
                tower.seat(players)
            tower = tower or TowerRig(players)
            watch(players, rng)
            mash(players, rng, BETWEEN_RESTARTS, (tower.mischief, partial(use, phone)))
            check_history(players.session)
            state, commands = players.game, commands + players.session.revision
    print(f"{inputs} inputs made {commands} changes")
    assert not [record for record in caplog.records if record.name.startswith("pi_app.display")]
    assert commands > inputs / 50
