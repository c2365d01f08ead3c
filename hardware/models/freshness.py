"""Each picture carries a note of what it shows, so that a stale one is found without drawing it again.

The note holds measurements and no hash, since another processor may cut the same shape into other triangles.
"""

import json
from pathlib import Path

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo
from trimesh.triangles import mass_properties

from hardware.models.drawing import Scene, draw, named_bodies
from hardware.models.solids import Array

_TOLERANCE_MM = 0.0005


def save(scene: Scene, path: Path) -> None:
    note = PngInfo()
    for key, value in zip(("view", "shapes"), _describe(scene), strict=True):
        note.add_text(key, json.dumps(value), zip=True)
    draw(scene).save(path, pnginfo=note, optimize=True)


def shows(path: Path, scene: Scene) -> bool:
    view, shapes = _describe(scene)
    with Image.open(path) as picture:
        note = picture.info
    return note.get("view") == json.dumps(view) and np.allclose(
        json.loads(note["shapes"]), shapes, rtol=0, atol=_TOLERANCE_MM
    )


def _describe(scene: Scene) -> tuple[object, list[list[float]]]:
    bodies = named_bodies(scene)
    view = scene._asdict() | {"items": [(name, body.colour) for name, body in bodies]}
    return view, [_measure(body.corners) for name, body in bodies if name not in scene.simulated]


def _measure(corners: Array) -> list[float]:
    """Its size, its centre and how its bulk is spread, all in millimetres."""
    mass = mass_properties(corners)
    spread = np.sqrt(np.diag(mass["inertia"]) / mass["volume"])
    return [round(float(length), 5) for length in (np.cbrt(mass["volume"]), *mass["center_mass"], *spread)]
