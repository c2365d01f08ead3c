import asyncio
import json
from contextlib import suppress
from random import Random
from types import SimpleNamespace

import pytest

from pi_app.errors import Refusal
from pi_app.library.challenges import CHALLENGES
from pi_app.remote.desk import Desk
from pi_app.remote.messages import read_request
from pi_app.remote.mirror import Mirror
from pi_app.rules.dice import FACES
from pi_app.rules.game import SIDES
from pi_app.show.rings import ring_frame
from pi_app.show.screens import picture
from tests.rig.chaos import check_history, mash
from tests.rig.table import Players
from tests.rig.tower import TowerRig

BETWEEN_RESTARTS = 5000


def any_request(game, rng):
    name, other = (rng.choice(game.names or ["Nobody"]) for _ in range(2))
    side, entry = rng.choice(SIDES).word, rng.choice(list(CHALLENGES.built_in))
    action = rng.choice(["repair", "climb", "cure", "dig", "disable", "jump", "reduce-escalation"])
    lines = [
        *("undo", "redo", "reset", "spare", "round", "wait 1 hour", "overcome", "hero Ada 8", "hero Bo 2"),
        *(f"mechanism {name} {other}", f"replace {name}", f"hp {name} {rng.randrange(12)}"),
        *(f"roll {rng.choice(FACES)} {rng.choice(FACES)}", f"{rng.choice(['place', 'grant'])} {side} m"),
        *(
            f"challenge {entry}",
            f"challenge {entry} {name}",
            f"spring {name}",
            f"answer {rng.randrange(1, 14)}",
        ),
        "companion Hound 2 m m mm c w w",
    ]
    requests = [
        {"ask": "throw", "reroll": rng.choice([None, 0, 1])},
        {"ask": "party", "names": rng.sample(["Smith", "Cook", "Abbot", "Miller"], rng.randint(2, 4))},
        {
            "ask": "roll",
            "attempt": {"verb": "check", "hero": name, "action": action, "score": rng.randint(2, 9)},
        },
        {"ask": "prefer", "changes": {"dice": rng.choice(["prop", "own", "tower", "tower"])}},
    ]
    return rng.choice([*({"ask": "do", "command": line} for line in lines), *requests])


def phone_on(players, runner):
    """The server's own desk and mirror, without the socket: that would not keep to the virtual clock."""

    async def open_desk():
        mirror = Mirror(players.table, edition=0)
        return mirror, Desk(SimpleNamespace(table=players.table, session=players.session), mirror)

    def tap(rng):
        message = json.dumps({"stamp": mirror.stamp} | any_request(players.game, rng))
        with suppress(Refusal):
            runner.run(desk.take(read_request(message)))

    mirror, desk = runner.run(open_desk())
    return tap


def watch(players, rng):
    def show(view):
        now = players.clock.now + rng.random()
        assert len(ring_frame(view, now)[0]) == 144
        if rng.random() < 0.02:
            picture(view, rng.choice(SIDES), now, round=rng.random() < 0.5)

    players.table.on_view = show


@pytest.mark.timeout(3600)
def test_random_inputs_from_everywhere_at_once_leave_a_history_that_replays(home, size, caplog):
    rng, tower, state, commands = Random(1), None, None, 0
    inputs = size(1_000_000, 15_000)
    for _ in range(inputs // BETWEEN_RESTARTS):
        with Players(home) as players, asyncio.Runner() as runner:
            assert state in (None, players.game)
            if tower:
                tower.seat(players)
            tower = tower or TowerRig(players)
            watch(players, rng)
            mash(players, rng, BETWEEN_RESTARTS, (tower.mischief, phone_on(players, runner)))
            check_history(players.session)
            state, commands = players.game, commands + players.session.revision
    print(f"{inputs} inputs made {commands} changes")
    assert not [record for record in caplog.records if record.name.startswith("pi_app.show")]
    assert commands > inputs / 50
