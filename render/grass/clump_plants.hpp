// The grasses, flowers and herbs that Verdure can paint. A texel is about 2 mm of a flower or a grass,
// and 1 mm of a herb.
#pragma once

#include "render/grass/clump_painter.hpp"

namespace verdure {

void paintFineGrass(ClumpPainter& painter);
void paintBroadGrass(ClumpPainter& painter);
void paintSeedingGrass(ClumpPainter& painter);
/// A dense fountain of blades, over a skirt of last year's.
void paintTussock(ClumpPainter& painter);
/// The dry stalks of umbellifers, some of them snapped.
void paintDeadStems(ClumpPainter& painter);
/// The sparse grass that flowers stand among.
void paintThinGrass(ClumpPainter& painter);

void paintPoppies(ClumpPainter& painter);
void paintDaisies(ClumpPainter& painter);
void paintButtercups(ClumpPainter& painter);
void paintLupines(ClumpPainter& painter);
void paintCornflowers(ClumpPainter& painter);

void paintDock(ClumpPainter& painter);
void paintClover(ClumpPainter& painter);
void paintSorrel(ClumpPainter& painter);
void paintBilberry(ClumpPainter& painter);
/// The little that stands up from a bare forest floor: seedlings, wisps of grass, twigs and curled dead
/// leaves.
void paintSprouts(ClumpPainter& painter);

}  // namespace verdure
