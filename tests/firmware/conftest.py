import pytest

from tests.rig.programs import need
from tests.rig.tower_process import INSTALL_MICROPYTHON, TowerProcess


@pytest.fixture
def tower(tmp_path):
    need("micropython", INSTALL_MICROPYTHON)
    tower = TowerProcess(tmp_path / "tower", speed=10)
    yield tower
    tower.unplug()
