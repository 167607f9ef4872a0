"""Checks that the includes of the files named all run one way: from a layer to itself or an earlier one."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Each layer may include those before it. A file belongs to the layer that matches the most of its path.
LAYERS = [
    "render/core/",
    "shaders/",
    "shaders/lib/math.glsl",
    "shaders/mesh_choice.h",
    "shaders/lib/",
    "shaders/frame/",
    "shaders/cull/",
    "shaders/plot/",
    "shaders/raster/",
    "shaders/shade/",
    "render/geo/",
    "render/geo/raster/",
    "render/geo/vector/",
    "render/request/",
    "render/species/",
    "render/species/paint/",
    "render/species/growth/",
    "render/species/mesh/",
    "render/species/import/",
    "render/species/plant_model.cpp",
    "render/species/species_file.",
    "render/species/species.cpp",
    "render/grass/",
    "render/regions/",
    "render/inventory/",
    "render/scene/",
    "render/scene/land/",
    "render/scene/edits/",
    "render/terrain/",
    "render/terrain/relief/",
    "render/terrain/layers/",
    "render/scene/loading/",
    "render/environment/",
    "render/view/",
    "render/plants/",
    "render/bake/",
    "render/frame/",
    "render/output/codec/",
    "render/output/export/",
    "render/output/",
    "render/datasets/",
    "render/drafting/",
    "render/uploads/",
    "render/places/",
    "render/gl/",
    "render/storage/",
    "render/tasks/",
    "render/renderer",
    "render/self_test.",
    "render/verdure.",
    "server/service/",
    "server/tiles/",
    "server/uploads/",
    "server/http/",
    "server/cli/",
    "server/main.",
]

# The libraries that only some of the code may know of, by how their headers' names start.
CONFINED = {
    ("gdal", "geos_c.h", "ogr_", "cpl_"): ("render/geo/",),
    ("glad/", "EGL/"): ("render/gl/", "render/storage/", "render/tasks/", "render/renderer"),
    ("oneapi/", "tbb/"): ("render/core/parallel.cpp",),
    ("httplib.h",): ("server/http/listener.cpp",),
    ("sqlite3.h",): ("server/tiles/sqlite.cpp",),
    ("tiny_gltf.h",): ("render/output/codec/glb_writer.cpp", "render/species/import/gltf_"),
    ("draco/",): ("render/species/import/gltf_draco.cpp",),
    ("assimp/",): ("render/species/import/assimp_model.cpp",),
    ("CLI/",): ("server/cli/command_",),
}

INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')


def rank(path: str) -> int | None:
    matches = [layer for layer in LAYERS if path.startswith(layer)]
    return LAYERS.index(max(matches, key=len)) if matches else None


def include_fault(path: str, own_rank: int, header: str, quoted: bool) -> str | None:
    if not quoted:
        for headers, users in CONFINED.items():
            if header.startswith(headers) and not path.startswith(users):
                return f"only {', '.join(users)} may include <{header}>"
        return None
    header_rank = rank(header)
    if header_rank is None or ".." in header:
        return f'"{header}" is in no layer; give its path from the repository\'s root'
    if header_rank > own_rank:
        return f"{LAYERS[own_rank]} may not use {LAYERS[header_rank]}"
    return None


def faults(path: str, text: str) -> Iterator[str]:
    own_rank = rank(path)
    for number, line in enumerate(text.splitlines(), start=1):
        if not (include := INCLUDE.match(line)):
            continue
        if own_rank is None:
            yield f"{path}: it is in no layer; add its folder to LAYERS in scripts/linters/includes.py"
            return
        if fault := include_fault(path, own_rank, include[2], quoted=include[1] == '"'):
            yield f"{path}:{number}: {fault}"


if __name__ == "__main__":
    found = [fault for path in sys.argv[1:] for fault in faults(path, Path(path).read_text(errors="replace"))]
    sys.exit("\n".join(found) or 0)
