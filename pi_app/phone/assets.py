"""The page's files, read once into memory. They hold nothing of any game, so any visitor may have them."""

from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import NamedTuple
from zlib import crc32

import font_source_serif_pro

from pi_app.display.symbols import face_shape
from pi_app.faces import FACES
from pi_app.phone.limits import LARGEST_MESSAGE

PAGE = Path(__file__).with_name("static")
FONTS = ("Regular", "It", "Bold", "Black")
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}


class Asset(NamedTuple):
    content: bytes
    content_type: str
    etag: str


def load_assets(panels: Sequence[Path]) -> dict[str, Asset]:
    """By the path that asks for each. No request ever names a file on disk."""
    fonts = Path(font_source_serif_pro.font_directory)
    files = {f"/{path.name}": path for path in PAGE.iterdir() if path.suffix in _TYPES}
    files |= {f"/fonts/{weight}.ttf": fonts / f"SourceSerifPro-{weight}.ttf" for weight in FONTS}
    files |= {f"/{folder.name}/{path.name}": path for folder in panels for path in folder.glob("art/*.svg")}
    contents = {name: path.read_bytes() for name, path in files.items()}
    contents["/panels.css"] = b"".join(
        path.read_bytes() for each in panels for path in each.glob("panel.css")
    )
    index = Template(contents["/index.html"].decode())
    contents["/index.html"] = index.substitute(
        faces="".join(map(_symbol, FACES)), most=LARGEST_MESSAGE
    ).encode()
    assets = {
        name: Asset(content, _TYPES[Path(name).suffix], f'"{crc32(content):08x}"')
        for name, content in contents.items()
    }
    return assets | {"/": assets["/index.html"]}


def _symbol(face: str) -> str:
    outlines = (" ".join(f"{x * 100:.1f},{y * 100:.1f}" for x, y in each) for each in face_shape(face))
    polygons = "".join(f'<polygon points="{points}"/>' for points in outlines)
    return f'<symbol id="{face}" viewBox="-4 -4 108 108">{polygons}</symbol>'
