// What a dataset needs to know of one picture. It is JSON, so that it can wait on the disk for a run that
// resumes, or that gathers the work of several machines.
#pragma once

#include "render/output/codec/json_text.hpp"
#include "render/output/shot.hpp"

namespace verdure {

/// The trees that have at least so many pixels, as render.json lists them. Each also has its `mask`, as
/// COCO's run lengths: down each column in turn, and starting with pixels that are not its own.
OrderedJson treeAnnotations(const Shot& shot, uint32_t leastPixels);

/// A perspective camera in the world of `reference`. It has `focal_length`, `centre`, `eye`, and the unit
/// vectors `right`, `up` and `forward`. Its `points` are some of the pixels, each as x, y, a position and a
/// colour. Pixels' centres lie at halves.
OrderedJson cameraAnnotation(const Shot& shot, const View& reference);

/// Reads a camera back.
Camera cameraOfAnnotation(const OrderedJson& camera);

}  // namespace verdure
