"""Run by Blender: path-traces a GLB under a given sun and sky. Its argument is a folder with job.json."""

import json
import struct
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy

# These match the wax of shaders/lib/leaf_light.glsl. Nothing else that Verdure draws here is glossy.
LEAF_SPECULAR, LEAF_ROUGHNESS = 0.018 / 0.08, 0.5


def gltf_materials(model: Path) -> list[Any]:
    data = model.read_bytes()
    return list(json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])["materials"])


def finish_material(described: Any) -> None:
    """Blender 3.4 does not import KHR_materials_diffuse_transmission, so this builds it from nodes."""
    tree = bpy.data.materials[described["name"]].node_tree
    surface = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
    through = described.get("extensions", {}).get("KHR_materials_diffuse_transmission")
    surface.inputs["Specular"].default_value = LEAF_SPECULAR if through else 0
    surface.inputs["Roughness"].default_value = LEAF_ROUGHNESS
    if not through:
        return
    output = next(node for node in tree.nodes if node.type == "OUTPUT_MATERIAL")
    translucent = tree.nodes.new("ShaderNodeBsdfTranslucent")
    clear = tree.nodes.new("ShaderNodeBsdfTransparent")
    leaf, cut_out = tree.nodes.new("ShaderNodeMixShader"), tree.nodes.new("ShaderNodeMixShader")
    translucent.inputs["Color"].default_value = [*through["diffuseTransmissionColorFactor"], 1]
    leaf.inputs[0].default_value = through["diffuseTransmissionFactor"]
    alpha = surface.inputs["Alpha"].links[0]
    for source, socket in [(surface, leaf.inputs[1]), (translucent, leaf.inputs[2]),
                           (clear, cut_out.inputs[1]), (leaf, cut_out.inputs[2]),
                           (cut_out, output.inputs["Surface"])]:
        tree.links.new(source.outputs[0], socket)
    tree.links.new(alpha.from_socket, cut_out.inputs[0])
    tree.links.remove(alpha)
    surface.inputs["Alpha"].default_value = 1


def make_sky(radiance: Any) -> Any:
    """`radiance` is an equirectangular picture, in Blender's layout."""
    height, width = radiance.shape[:2]
    image = bpy.data.images.new("sky", width, height, float_buffer=True)
    image.pixels = numpy.dstack([radiance, numpy.ones((height, width))]).ravel().tolist()
    world = bpy.data.worlds.new("sky")
    world.use_nodes = True
    texture = world.node_tree.nodes.new("ShaderNodeTexEnvironment")
    texture.image = image
    world.node_tree.links.new(texture.outputs[0], world.node_tree.nodes["Background"].inputs[0])
    return world


def main() -> None:
    folder = Path(sys.argv[-1])
    job = json.loads((folder / "job.json").read_text())
    setattr(numpy, "bool", bool)  # Blender 3.4's importer uses this name, which NumPy 1.24 lacks.
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=str(folder / "model.glb"))
    for material in gltf_materials(folder / "model.glb"):
        finish_material(material)
    scene = bpy.context.scene
    scene.camera = next(item for item in scene.objects if item.type == "CAMERA")
    scene.world = make_sky(numpy.load(folder / "sky.npy"))
    sun = bpy.data.lights[0]
    sun.energy = max(job["sun"])
    sun.color = [channel / sun.energy for channel in job["sun"]]
    sun.energy *= not job["overcast"]
    sun.angle = 0.0093
    scene.render.engine = "CYCLES"
    scene.cycles.samples = job["samples"]
    scene.cycles.use_denoising = False
    scene.cycles.transparent_max_bounces = 256
    scene.cycles.sample_clamp_indirect = 0
    scene.render.resolution_x, scene.render.resolution_y = job["size"]
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.filepath = str(folder / "cycles.exr")
    bpy.ops.render.render(write_still=True)
    pixels = numpy.array(bpy.data.images.load(scene.render.filepath).pixels)
    numpy.save(folder / "cycles.npy", pixels.reshape(job["size"][1], job["size"][0], 4)[::-1, :, :3])


main()
