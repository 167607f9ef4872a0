#pragma once

#include "render/scene/scene_file.hpp"

namespace verdure {

/// The point on which to centre data that span `bounds`: the scene file's `origin`, or else the one with
/// which its edits were saved, or else the data's middle. An origin far from the data belongs to other data,
/// and is passed over.
dvec2 originFor(const SceneFile& file, const Box2& bounds, double metresPerUnit);

}  // namespace verdure
