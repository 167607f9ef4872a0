"""Bodies of uploads, and a server to send them to."""

import io
import json
import zipfile
from pathlib import Path

from scripts.lib.server import Answer, Server
from tests.end_to_end.harness import SOUTH, WEST
from tests.end_to_end.rasters import RasterCase

TOKEN = "a-token"
FORM = "multipart/form-data; boundary=a-boundary"
SMALL = {"width": 32, "height": 24, "quality": "draft"}
PANEL = b"v -1 0 0\nv 1 0 0\nv 1 3 0\nv -1 3 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3 4/4\n"


def form(*parts):
    """Each part is a name and a text, or a name, a file's name and its bytes."""
    body = b""
    for name, *file_name, content in parts:
        head = f'Content-Disposition: form-data; name="{name}"' + "".join(
            f'; filename="{each}"' for each in file_name
        )
        content = content if isinstance(content, bytes) else str(content).encode()
        body += f"--a-boundary\r\n{head}\r\n\r\n".encode() + content + b"\r\n"
    return body + b"--a-boundary--\r\n"


def zipped(files):
    """From names, or ZipInfos, and their contents."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, content in files.items():
            writer.writestr(name, content)
    return archive.getvalue()


def plot(east=WEST, north=SOUTH, count=4):
    rows = (
        f"{east + 580 + 9 * tree},{north + 580 + 7 * (tree % 3)},pine,{12 + tree}\n" for tree in range(count)
    )
    return ("x,y,species,height\n" + "".join(rows)).encode()


def points(crs, count=3):
    features = [
        {
            "type": "Feature",
            "properties": {"species": "pine", "height": 15},
            "geometry": {"type": "Point", "coordinates": [WEST + 600 + 9 * tree, SOUTH + 600 + tree**2]},
        }
        for tree in range(count)
    ]
    return json.dumps({"type": "FeatureCollection", "crs": crs, "features": features}).encode()


class UploadCase(RasterCase):
    server: Server
    temporary: Path
    store: Path

    @classmethod
    def start(cls, arguments=""):
        cls.temporary, cls.store = cls.workspace.folder / "temporary", cls.workspace.folder / "store"
        cls.temporary.mkdir(exist_ok=True)
        cls.workspace.environment |= {"VERDURE_TOKEN": TOKEN, "TMPDIR": str(cls.temporary)}
        return cls.serve(f"hill.json --store store {arguments}")

    def send(self, method, target, *parts, server=None, **headers) -> Answer:
        headers = {"Authorization": f"Bearer {TOKEN}", "Content_Type": FORM} | headers
        return (server or self.server).ask(target, method, form(*parts) if parts else None, **headers)

    def draw(self, *parts, extension="png") -> Answer:
        return self.send("POST", f"/v1/render.{extension}", *parts, *SMALL.items())

    def put(self, scene, *parts, **options) -> Answer:
        return self.send("PUT", f"/v1/scenes/{scene}", *parts, **options)

    def files_in(self, folder):
        return sorted(str(path.relative_to(folder)) for path in folder.rglob("*"))
