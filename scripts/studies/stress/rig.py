"""The server that the trials load."""

from collections.abc import Iterator
from contextlib import contextmanager

from scripts.lib.server import Server
from scripts.studies.studio import open_studio

SIDE_METRES = 3000
WOOD = "/v1/scenes/wood"
SMALL = f"{WOOD}/render.png?width=160&height=90&quality=draft&eye=0,0,60&pitch=-25"
SCENE = {
    "size_m": SIDE_METRES,
    "elevation": {"noise": {"low_m": 500, "high_m": 700, "wavelength_m": 1500}},
    "forest": {
        "cover": {"noise": {"fraction": 0.6, "wooded_share": 0.6, "patch_m": 300}},
        "species": [{"name": "spruce", "share": 2}, {"name": "beech", "share": 1}],
    },
}


@contextmanager
def warm_server(*flags: str) -> Iterator[Server]:
    """It serves a small wood, and has drawn it once."""
    with open_studio({"wood": SCENE}, flags=flags) as studio:
        if studio.server.ask(SMALL).status != 200:
            raise SystemExit(studio.server.log())
        yield studio.server
