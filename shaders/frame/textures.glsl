// The textures that several passes read. A program pays only for those that it uses.
#ifndef VERDURE_TEXTURES_GLSL
#define VERDURE_TEXTURES_GLSL

#include "shaders/bindings.h"

layout(binding = kHeightUnit) uniform sampler2DArray heightTiles;
layout(binding = kSurfaceUnit) uniform sampler2DArray surfaceTiles;
layout(binding = kStandUnit) uniform sampler2DArray standTiles;
layout(binding = kSunTileUnit) uniform sampler2DArray sunTiles;
layout(binding = kSkyTileUnit) uniform sampler2DArray skyTiles;
layout(binding = kAtlasAlbedoUnit) uniform sampler2DArray atlasAlbedo;
layout(binding = kAtlasNormalUnit) uniform sampler2DArray atlasNormal;
layout(binding = kAtlasOpennessUnit) uniform sampler2DArray atlasOpenness;
layout(binding = kMaterialAlbedoUnit) uniform sampler2DArray materialAlbedos;
layout(binding = kMaterialNormalUnit) uniform sampler2DArray materialNormals;
layout(binding = kCascadeUnit) uniform sampler2DArrayShadow cascadeMaps;
layout(binding = kInscatterUnit) uniform sampler3D inscatterTable;
layout(binding = kTransmittanceUnit) uniform sampler2D transmittanceTable;
layout(binding = kGrainUnit) uniform sampler2DArray grains;
layout(binding = kCanopyUnit) uniform sampler3D canopyTables;
layout(binding = kContactUnit) uniform sampler2DArray contactTiles;
layout(binding = kIdentityUnit) uniform usampler2D identities;
layout(binding = kDetailUnit) uniform usampler2D details;
layout(binding = kDepthUnit) uniform sampler2D depths;
layout(binding = kBillowUnit) uniform sampler3D billows;
layout(binding = kSharesUnit) uniform sampler2DArray shareTiles;
layout(binding = kMeadowUnit) uniform sampler2DArray meadowTiles;
layout(binding = kClimateUnit) uniform sampler2DArray climateTiles;
layout(binding = kLandUseUnit) uniform sampler2DArray landUseTiles;
layout(binding = kSunHeightUnit) uniform sampler2DArray bySunHeight;
layout(binding = kDepthGridUnit) uniform samplerBuffer depthGrid;

#endif
