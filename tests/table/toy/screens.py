from tests.table.toy.scenes import Keyhole

PAINTERS = {Keyhole: lambda scene, screen: screen.text(scene.caption, screen.top, screen.bottom, 30)}
