import pytest

from tests.rig.table import Players


@pytest.fixture
def players(home):
    with Players(home) as players:
        yield players
