// Baking runs on the CPU: the result is then the same for every device, and can be shared between them.
#pragma once

#include "render/bake/view_layout.hpp"

namespace verdure {

constexpr int kSamplesPerTexel = 2;  ///< Across.

/// What each ray of a view meets first.
struct Hits {
    explicit Hits(ivec2 size)
        : nearness(size, -std::numeric_limits<float>::infinity()),
          triangle(size, -1),
          second(size),
          third(size) {}

    ivec2 size() const { return triangle.size(); }
    bool meets(int x, int y) const { return triangle.at(x, y) >= 0; }

    Grid<float> nearness;    ///< Metres towards the viewer.
    Grid<int32_t> triangle;  ///< Counted through the finest level of each part in turn.
    Grid<float> second;      ///< The weight of that corner.
    Grid<float> third;
};

std::vector<Hits> rasteriseViews(const PlantModel& model, const std::vector<PlantMaterial>& materials,
                                 const ViewLayout& layout);

}  // namespace verdure
