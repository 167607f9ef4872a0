#include "render/plants/pattern.hpp"

#include <algorithm>
#include <vector>

#include "render/core/hash.hpp"
#include "render/core/parallel.hpp"

namespace verdure {
namespace {

constexpr size_t kPatternCount = 12;

struct Dart {
    vec2 point;
    float spacing;
};

bool nearBorder(const Dart& dart) {
    const vec2 toBorder = glm::min(dart.point, kPlantQuadMetres - dart.point);
    return std::min(toBorder.x, toBorder.y) < dart.spacing;
}

/// Distances wrap round the quad, as they do to a neighbour with the same border points.
bool crowds(const Dart& a, const Dart& b) {
    const auto apart = [](float from, float to) {
        return std::min(std::abs(from - to), kPlantQuadMetres - std::abs(from - to));
    };
    const float across = apart(a.point.x, b.point.x);
    return across < a.spacing &&
           square(across) + square(apart(a.point.y, b.point.y)) < square(std::min(a.spacing, b.spacing));
}

/// Dart throwing (Cook 1986). With a `model`, keeps its border points and adds none there.
Pattern throwDarts(Random random, const Pattern* model) {
    const auto modelDart = [&](int rank) { return Dart{(*model)[rank], spacingMetresAtRank(rank)}; };
    std::vector<Dart> darts;
    for (int rank = 0; model != nullptr && rank < kPatternPoints; ++rank) {
        if (nearBorder(modelDart(rank))) darts.push_back(modelDart(rank));
    }
    Pattern pattern = model != nullptr ? *model : Pattern{};
    for (int rank = 0; rank < kPatternPoints; ++rank) {
        if (model != nullptr && nearBorder(modelDart(rank))) continue;
        Dart dart{{}, spacingMetresAtRank(rank)};
        do {
            dart.point = vec2{random.unit(), random.unit()} * kPlantQuadMetres;
        } while (
            (model != nullptr && nearBorder(dart)) ||
            std::any_of(darts.begin(), darts.end(), [&](const Dart& other) { return crowds(dart, other); }));
        darts.push_back(dart);
        pattern[rank] = dart.point;
    }
    return pattern;
}

}  // namespace

// Darts jam at 0.83 of the mean spacing. 0.6 is loose enough not to look planted, and the
// ceiling lets sparse trees stand in pairs and groups.
float spacingMetresAtRank(int rank) {
    return std::min(0.6F * kPlantQuadMetres / std::sqrt(static_cast<float>(rank + 1)), 4.0F);
}

const Pattern& patternFor(uint32_t quadHash) {
    static const std::vector<Pattern> kPatterns = [] {
        const Pattern first = throwDarts(Random(0), nullptr);
        std::vector<Pattern> patterns(kPatternCount, first);
        parallelFor(kPatternCount - 1, [&](size_t index) {
            patterns[index + 1] = throwDarts(Random(static_cast<uint32_t>(index + 1)), &first);
        });
        return patterns;
    }();
    return kPatterns[quadHash % kPatternCount];
}

}  // namespace verdure
