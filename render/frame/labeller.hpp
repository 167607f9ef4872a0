#pragma once

#include <map>

#include "render/frame/ground_section.hpp"
#include "render/frame/pieces.hpp"
#include "render/frame/plant_plan.hpp"
#include "render/view/view.hpp"
#include "shaders/records.h"

namespace verdure {

/// Joins the labels of a picture's pieces, each of which numbers its plants by a plan of its own.
class Labeller {
public:
    /// It refers to `section` for as long as it lives.
    Labeller(const Scene& scene, const View& view, const GroundSection& section);

    void add(const Piece& piece, const PlantPlan& plan, const Grid<gpu::PixelLabel>& pixels);
    Labels labels() && { return std::move(labels_); }

private:
    void addPixel(ivec2 pixel, const PlantPlan& plan, const gpu::PixelLabel& label);
    /// Counts the pixel if it is a tree's, and returns its class.
    PixelClass addPlantPixel(ivec2 pixel, const PlantPlan& plan, const gpu::PixelLabel& label);
    void addTreePixel(ivec2 pixel, const PageSource& page, uint32_t inTile, const gpu::PixelLabel& label);
    bool liesOnTrunk(ivec2 pixel, float depthMetres, const PlantStance& tree) const;

    /// Fills in one row of `edits` and `land`.
    void addOpenings(const Piece& piece, const PlantPlan& plan, const Grid<gpu::PixelLabel>& pixels, int y);

    const Scene& scene_;
    const View& view_;
    const GroundSection& section_;
    gpu::PixelLabel earth_;  ///< The label of a pixel in the section.
    dmat3 trueFromWorld_{1};
    Labels labels_;
    std::map<std::tuple<Quad, PlantLayer, uint32_t>, uint32_t> numbers_;
};

}  // namespace verdure
