"""A server with scenes of a study's own, and its pictures as arrays."""

import io
import json
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from osgeo import gdal
from PIL import Image

from scripts.lib.server import PATIENCE_SECONDS, Answer, Server

Parameters = Mapping[str, Any]
Radiance = NDArray[np.float_]
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])


class Studio:
    def __init__(self, server: Server) -> None:
        self.server = server

    def render(self, subject: str, parameters: Parameters, extension: str = "png") -> Answer:
        """`subject` is `scenes/ID` or `species/NAME`."""
        answer = self.server.ask(f"/v1/{subject}/render.{extension}", "POST", json.dumps(parameters))
        if answer.status != 200:
            raise SystemExit(f"{subject}: {answer.json()['detail']}")
        return answer

    def picture(self, subject: str, parameters: Parameters) -> Any:
        return Image.open(io.BytesIO(self.render(subject, parameters).body)).convert("RGB")

    def floats(self, subject: str, parameters: Parameters) -> NDArray[np.float_]:
        """The bands of a layer that comes as a TIFF."""
        gdal.FileFromMemBuffer("/vsimem/layer.tif", self.render(subject, parameters, "tif").body)
        return np.asarray(gdal.Open("/vsimem/layer.tif").ReadAsArray(), dtype=float)

    def radiance(self, subject: str, parameters: Parameters) -> Radiance:
        return np.moveaxis(self.floats(subject, {**parameters, "layer": "radiance"}), 0, -1)


@contextmanager
def open_studio(
    scenes: Mapping[str, Parameters], files: Sequence[Path] = (), flags: Sequence[str] = ()
) -> Iterator[Studio]:
    """Serves `scenes`, each given as the members of its file, and the scene files named."""
    with tempfile.TemporaryDirectory(prefix="verdure-study-") as name:
        folder = Path(name)
        for scene, members in scenes.items():
            (folder / f"{scene}.json").write_text(json.dumps({"version": 1, **members}))
        paths = [*(f"{scene}.json" for scene in scenes), *(str(file.resolve()) for file in files)]
        server = Server(folder, [*paths, *flags, "--render-timeout", str(PATIENCE_SECONDS)])
        try:
            yield Studio(server)
        finally:
            server.stop()


def linear_luminance(srgb: NDArray[np.float_]) -> NDArray[np.float_]:
    """Of colours from 0 to 1, on the last axis."""
    linear = np.where(srgb > 0.04045, ((srgb + 0.055) / 1.055) ** 2.4, srgb / 12.92)
    return np.asarray(linear @ LUMINANCE)


def block_means(picture: Radiance, side_pixels: int) -> NDArray[np.float_]:
    """The mean luminance of each square block. The side must divide the picture's width and height."""
    blocks = (picture @ LUMINANCE).reshape(len(picture) // side_pixels, side_pixels, -1, side_pixels)
    return np.asarray(blocks.mean(axis=(1, 3)).ravel())


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*cells: str) -> None:
    print()
    print_row(*cells)
    print("|---" * len(cells) + "|")
