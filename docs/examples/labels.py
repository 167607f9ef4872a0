"""Asks a Verdure server for a picture and its labels, as NumPy arrays: python3 labels.py SERVER SCENE"""

import io
import json
import operator
import sys
import zipfile
from typing import Any
from urllib.request import urlopen

import numpy as np
from PIL import Image


def labelled_picture(server: str, scene: str, **view: Any) -> dict[str, Any]:
    """The keywords are view parameters. One render gives all the layers, so they agree to the pixel."""
    request = json.dumps({"layers": "color,depth,class,instance", **view}).encode()
    with urlopen(f"{server}/v1/scenes/{scene}/render.zip", request) as answer:
        archive = zipfile.ZipFile(io.BytesIO(answer.read()))

    def layer(name: str) -> Any:
        return np.asarray(Image.open(io.BytesIO(archive.read(name))))

    return {
        "color": layer("color.png"),
        "depth": layer("depth.tif"),  # Metres, and NaN for the sky.
        "class": layer("class.png"),
        "instance": layer("instance.png")[..., :3] @ np.array([65536, 256, 1]),
        "plants": json.loads(archive.read("render.json"))["plants"],
    }


if __name__ == "__main__":
    picture = labelled_picture(sys.argv[1], sys.argv[2], width=320, height=180)
    largest = max(picture["plants"], key=operator.itemgetter("pixels"))
    mask = picture["instance"] == largest["index"]
    metres = np.median(picture["depth"][mask])
    print(f"The largest tree, a {largest['species']}, has {mask.sum()} pixels and is {metres:.0f} m away")
