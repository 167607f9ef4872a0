"""Run by Blender: draws a GLB from its own camera twice. Arguments: engine, samples, GLB and PNG."""

import sys
import time

import bpy
import numpy

SKY = (0.25, 0.38, 0.62)

engine, samples, model, output = sys.argv[sys.argv.index("--") + 1:]
setattr(numpy, "bool", bool)  # Blender 3.4's importer uses this name, which NumPy 1.24 lacks.
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=model)
scene = bpy.context.scene
scene.camera = next(item for item in scene.objects if item.type == "CAMERA")
scene.world = bpy.data.worlds.new("sky")
scene.world.color = SKY
for light in bpy.data.lights:
    light.shadow_cascade_max_distance = 600
scene.render.engine = engine
scene.render.use_persistent_data = True
scene.cycles.samples = scene.eevee.taa_render_samples = int(samples)
scene.cycles.use_denoising = False
scene.cycles.transparent_max_bounces = 64
scene.render.resolution_x, scene.render.resolution_y = 640, 360
scene.render.filepath = output
for label in ("first", "warm"):
    start = time.perf_counter()
    bpy.ops.render.render(write_still=True)
    print(f"{label} frame {time.perf_counter() - start:.2f} s")
