"""GeoTIFFs for tests, and the means to measure what a scene makes of them."""

import csv
import io
import json
from typing import Any

import numpy as np
from numpy.typing import NDArray
from osgeo import gdal, gdal_array, osr

from tests.end_to_end.harness import CRS, SOUTH, WEST, WorkspaceCase

Cells = NDArray[Any]
WATER_CLASS = 2


def metres_from_corner(cells: int, cell_metres: float) -> tuple[Cells, Cells]:
    """The way east and north to each cell's centre, in a grid whose first row is its northmost."""
    centres = cell_metres * (np.arange(cells) + 0.5)
    east, north = np.meshgrid(centres, centres[::-1])
    return east, north


class RasterCase(WorkspaceCase):
    def write_tiff(
        self,
        name: str,
        values: Cells,
        cell_size: float = 30,
        corner: tuple[float, float] = (WEST, SOUTH),
        *,
        crs: str = CRS,
        nodata: float | None = None,
        unit: str = "",
        options: tuple[str, ...] = (),
    ) -> str:
        """The `corner` is the south-west one. A negative size puts the south first, and the corner north."""
        path = self.workspace.folder / name
        path.parent.mkdir(exist_ok=True)
        memory = gdal_array.OpenArray(values)
        top = corner[1] + cell_size * values.shape[-2]
        memory.SetGeoTransform((corner[0], abs(cell_size), 0, top, 0, -cell_size))
        reference = osr.SpatialReference()
        reference.SetFromUserInput(crs)
        memory.SetProjection(reference.ExportToWkt())
        file = gdal.GetDriverByName("GTiff").CreateCopy(str(path), memory, options=list(options))
        file.GetRasterBand(1).SetUnitType(unit)
        if nodata is not None:
            file.GetRasterBand(1).SetNoDataValue(nodata)
        return str(path)

    def init(self, flags: str) -> tuple[str, dict[str, Any]]:
        """Writes made.json, and returns what `init` said and what it wrote."""
        said = self.succeed(f"init {flags} --overwrite -o made.json").stderr
        return said, json.loads(self.workspace.read("made.json"))

    def elevations(self, offsets: list[tuple[float, float]], scene: str = "made") -> list[float]:
        server = self.serve(f"{scene}.json")
        places = [f"{WEST + east},{SOUTH + north}" for east, north in offsets]
        return [server.ask(f"/v1/scenes/{scene}/elevation?at={at}").json()["elevation"] for at in places]

    def tree_heights(self, scene: str = "made", query: str = "") -> list[float]:
        table = self.serve(f"{scene}.json").ask(f"/v1/scenes/{scene}/plants.csv?{query}")
        self.assertEqual(table.status, 200, table.body[:300])
        return [float(row["height_m"]) for row in csv.DictReader(io.StringIO(table.body.decode()))]

    def layer(self, name: str, view: str, scene: str = "made") -> Cells:
        self.succeed(f"render {scene}.json {view} --layer {name} --quality draft -o layer.tif")
        return np.asarray(gdal.Open(str(self.workspace.folder / "layer.tif")).ReadAsArray())
