"""Writes the STL files or the pictures."""

from argparse import ArgumentParser

from hardware.models import freshness, pictures, stl
from hardware.models.prints import PRINTS, on_bed


def main() -> None:
    parser = ArgumentParser(prog="python -m hardware.models", description=__doc__)
    parser.add_argument("what", choices=("stl", "renders"))
    if parser.parse_args().what == "stl":
        for name in PRINTS:
            (stl.FOLDER / f"{name}.stl").write_bytes(stl.encode(on_bed(name)))
    else:
        for name, scene in pictures.scenes().items():
            freshness.save(scene, pictures.FOLDER / f"{name}.png")


main()
