"""Games written on one line, with `;` between their commands."""

import pytest

from pi_app.errors import Refusal
from tests.rig.rules import replay, report

THREE = "party Smith Tanner Cook; "
HOUND = "companion Hound 2 m m mc c w ww; "


def steps(lines):
    return list(replay(lines.replace(";", "\n")))


def played(lines):
    return steps(lines)[-1].game


def state(lines):
    return report(played(lines))


def hp(lines):
    return [member["hp"] for member in state(lines)["party"].values()]


def told(lines):
    return [(event.kind, event.who, event.amount, event.reason) for event in steps(lines)[-1].events]


def kinds(lines):
    return [kind for kind, *_ in told(lines)]


def check_refusal(lines, cause):
    with pytest.raises(Refusal, match=f"line {lines.count(';') + 1}: .*{cause}"):
        played(lines)
