"""A scene's revision changes with every file that it reads, and with the build."""

import functools
import hashlib
import http.server
import io
import json
import re
import shutil
import signal
import subprocess
import threading
import zipfile
from collections.abc import Callable
from pathlib import Path

from osgeo import gdal, osr

from scripts.lib.server import until
from tests.end_to_end.harness import CRS, WorkspaceCase

ROOT = Path(__file__).parents[2]
STORED = Path(__file__).parent / "stored/0.1.0"

gdal.UseExceptions()


class RangedFiles(http.server.SimpleHTTPRequestHandler):
    """Files under /tagged/ have an ETag, and the others say nothing of when they changed."""

    def send_head(self):
        path = Path(self.translate_path(self.path))
        if not path.is_file():
            return self.send_error(404)
        whole = path.read_bytes()
        wanted = re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", ""))
        first, last = (int(wanted[1]), min(int(wanted[2]), len(whole) - 1)) if wanted else (0, len(whole) - 1)
        self.send_response(206 if wanted else 200)
        self.send_header("Content-Length", str(last + 1 - first))
        if wanted:
            self.send_header("Content-Range", f"bytes {first}-{last}/{len(whole)}")
        if self.path.startswith("/tagged/"):
            self.send_header("ETag", f'"{hashlib.sha256(whole).hexdigest()}"')
        self.end_headers()
        return io.BytesIO(whole[first:][: last + 1 - first])

    def log_message(self, *arguments) -> None:
        pass


class Revisions(WorkspaceCase):
    def path(self, name: str) -> Path:
        (self.workspace.folder / name).parent.mkdir(exist_ok=True)
        return self.workspace.folder / name

    def write_dem(self, name: str, flipped: bool = False, **options) -> None:
        """Flipping keeps the file's size and its mean height."""
        dem = gdal.Translate("", str(self.path("dem.asc")), format="MEM", outputSRS=CRS)
        dem.WriteArray(dem.ReadAsArray().round()[:: -1 if flipped else 1].copy())
        gdal.Translate(str(self.path(name)), dem, **options)

    def assert_revision_follows(self, dem: str, change: Callable[[], object]) -> None:
        self.workspace.write_scene("watched.json", crs=CRS, elevation={"file": dem})

        def revision_of(server) -> str:
            return server.ask("/v1/scenes/watched").json()["revision"]

        running, replica = self.serve("watched.json"), self.serve("watched.json")
        before = revision_of(running)
        self.assertEqual(revision_of(replica), before)
        change()
        restarted = self.serve("watched.json")
        self.assertNotEqual(revision_of(restarted), before)
        running.process.send_signal(signal.SIGHUP)
        until(lambda: "eloaded" in running.log())
        self.assertEqual(revision_of(running), revision_of(restarted))
        for server in (running, replica, restarted):
            server.stop()

    def test_the_world_file_of_a_tile(self) -> None:
        self.write_dem("placed/a.tif", creationOptions=["PROFILE=BASELINE", "TFW=YES"])
        self.path("placed/a.tif.aux.xml").unlink(missing_ok=True)
        world = self.path("placed/a.tfw")
        moved = world.read_text().replace("325", "326")
        self.assert_revision_follows("placed", lambda: world.write_text(moved))

    def test_the_crs_file_of_a_tile(self) -> None:
        self.write_dem("zoned/a.asc", format="AAIGrid")
        other = osr.SpatialReference()
        other.ImportFromEPSG(32613)
        sidecar = self.path("zoned/a.prj")
        self.assert_revision_follows("zoned", lambda: sidecar.write_text(other.ExportToWkt()))

    def test_the_name_of_a_tile_that_says_where_it_lies(self) -> None:
        tile = self.path("srtm/N42E000.hgt")
        tile.write_bytes(bytes([0, 100]) * 1201**2)
        self.assert_revision_follows("srtm", lambda: tile.rename(tile.with_name("N42E001.hgt")))

    def test_a_raster_under_a_vrt_of_a_vrt(self) -> None:
        self.write_dem("leaf.tif")
        gdal.BuildVRT(str(self.path("inner.vrt")), [str(self.path("leaf.tif"))])
        gdal.BuildVRT(str(self.path("outer.vrt")), [str(self.path("inner.vrt"))])
        self.assert_revision_follows("outer.vrt", lambda: self.write_dem("leaf.tif", flipped=True))

    def test_a_raster_in_an_archive(self) -> None:
        def pack(flipped: bool) -> None:
            self.write_dem("loose.tif", flipped)
            with zipfile.ZipFile(self.path("packed.zip"), "w") as archive:
                archive.write(self.path("loose.tif"), "dem.tif")

        pack(False)
        self.assert_revision_follows("/vsizip/packed.zip/dem.tif", lambda: pack(True))

    def test_a_raster_on_a_server(self) -> None:
        handler = functools.partial(RangedFiles, directory=self.workspace.folder)
        files = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=files.serve_forever).start()
        self.addCleanup(files.server_close)
        self.addCleanup(files.shutdown)
        for name in ("tagged/dem.tif", "plain/dem.tif"):
            with self.subTest(name):
                self.write_dem(name)
                url = f"/vsicurl/http://127.0.0.1:{files.server_port}/{name}"
                self.assert_revision_follows(url, functools.partial(self.write_dem, name, flipped=True))

    def test_the_secrets_in_the_url_of_a_missing_raster_are_told_to_nobody(self) -> None:
        handler = functools.partial(RangedFiles, directory=self.workspace.folder)
        files = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=files.serve_forever, daemon=True).start()
        self.addCleanup(files.server_close)
        self.addCleanup(files.shutdown)
        url = f"/vsicurl/http://me:hunter2@127.0.0.1:{files.server_port}/gone.tif?sig=SIGNED"
        self.path("signed/lost.json").write_text(json.dumps({"version": 1, "elevation": {"file": url}}))
        server = self.serve("signed")
        answer = server.ask("/v1/scenes/lost")
        self.assert_problem(answer, 500, "gone.tif")
        self.assertNotRegex(answer.body.decode() + server.log(), "hunter2|SIGNED")

    def test_tiles_of_another_build_are_left_as_they_are(self) -> None:
        shutil.copytree(STORED, self.workspace.folder / "old")
        command = "tiles old/plot.json --zoom 10 --quality draft -o old/plot-tiles/"
        self.assert_refused(command, "another build")
        for file in STORED.glob("plot-tiles/**/*.*"):
            self.assertEqual(self.workspace.read(f"old/{file.relative_to(STORED)}"), file.read_bytes())

    def test_the_build_is_in_tile_sets_and_the_names_of_bakes(self) -> None:
        self.succeed("tiles hill.json --zoom 8 --quality draft -o new/")
        build = json.loads(json.loads(self.workspace.read("new/metadata.json"))["verdure"])["build"]
        bakes = list(self.workspace.folder.glob(".cache/verdure/bakes/*"))
        self.assertEqual({build in bake.name for bake in bakes}, {True})

    def test_the_hash_of_a_build_follows_its_sources_and_not_their_place(self) -> None:
        def hash_of(name: str, shader: str) -> str:
            self.path(f"{name}/CMakeLists.txt").write_text(
                "cmake_minimum_required(VERSION 3.25)\nproject(sample CXX)\n"
                "include(cmake/build_hash.cmake)\nadd_library(sample STATIC)\nverdure_hash_build(sample)\n"
            )
            shutil.copytree(ROOT / "cmake", self.path(f"{name}/cmake"), dirs_exist_ok=True)
            self.path(f"{name}/shaders/sky.glsl").write_text(shader)
            for command in ("cmake -GNinja -B built", "ninja -C built build_hash.cpp"):
                subprocess.run(command.split(), cwd=self.path(name), check=True, capture_output=True)
            return self.path(f"{name}/built/build_hash.cpp").read_text()

        first = hash_of("first", "blue")
        self.assertEqual(hash_of("second", "blue"), first)
        self.assertNotEqual(hash_of("first", "grey"), first)
