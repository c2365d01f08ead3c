from pi_app.display.ring import ALL, BONE, EMBER
from tests.table.toy.scenes import Keyhole

PAINTERS = {Keyhole: lambda scene, ring: ring.light(ALL, BONE if scene.opened else EMBER)}
