#include "render/species/mesh/card_levels.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "render/core/hash.hpp"

namespace verdure {
namespace {

struct Candidate {
    vec3 centre;
    const Card* card;
};

/// Halves the cards along their longest axis until each group is to keep one: its most central, which
/// has room to grow without leaving the crown.
void pickEvenly(std::span<Candidate> group, size_t count, std::vector<Candidate>& picked) {
    Box3 bounds;
    vec3 mean(0);
    for (const Candidate& candidate : group) {
        bounds.add(candidate.centre);
        mean += candidate.centre / static_cast<float>(group.size());
    }
    // Ties go by address, which is the cards' own order, so that no library's sort can change the result.
    const auto orderBy = [](auto measure) {
        return [measure](const Candidate& a, const Candidate& b) {
            return std::pair(measure(a.centre), a.card) < std::pair(measure(b.centre), b.card);
        };
    };
    if (count == 1) {
        // Both of a pair are equally central, and rounding must not always favour the same side.
        const vec3 aim = group.size() == 2 ? group[hashOf(0, picked.size()) % 2].centre : mean;
        picked.push_back(std::ranges::min(group, orderBy([aim](vec3 p) { return glm::distance(p, aim); })));
        return;
    }
    const dvec3 size = bounds.size();
    const int axis = size.z >= std::max(size.x, size.y) ? 2 : static_cast<int>(size.y > size.x);
    std::ranges::sort(group, orderBy([axis](vec3 p) { return p[axis]; }));
    const size_t split = group.size() * (count / 2) / count;
    pickEvenly(group.first(split), count / 2, picked);
    pickEvenly(group.subspan(split), count - count / 2, picked);
}

/// Measures how much of the view a level hides, from two sides and from above.
class CoverGauge {
public:
    CoverGauge(const PlantPart& part, const Opacity& opacity) : part_(part), opacity_(ivec2(kMaskTexels)) {
        for (const PlantVertex& vertex : part.vertices) bounds_.add(vertex.anchor + vertex.offset);
        bounds_ = bounds_.grown(0.05 * glm::length(bounds_.size()) + 1e-6);
        for (int y = 0; y < kMaskTexels; ++y) {
            for (int x = 0; x < kMaskTexels; ++x)
                opacity_.at(x, y) = opacity((vec2(x, y) + 0.5F) / kMaskSize);
        }
    }

    /// The geometric mean of the three views, so that the small one from above counts as much.
    float measure(const PartLevel& level) const {
        return std::cbrt(coverAlong(0, level) * coverAlong(1, level) * coverAlong(2, level));
    }

private:
    static constexpr int kSamples = 48;
    static constexpr int kMaskTexels = 64;
    static constexpr float kMaskSize = kMaskTexels;

    struct Corner {
        vec2 sample;
        vec2 uv;
    };

    float coverAlong(int axis, const PartLevel& level) const {
        const vec3 origin(bounds_.min);
        const vec3 samplesPerMetre(static_cast<double>(kSamples) / bounds_.size());
        const auto project = [&](size_t index) {
            const PlantVertex& vertex = part_.vertices[level.indices[index]];
            const vec3 p = (vertex.anchor + level.offsetScale * vertex.offset - origin) * samplesPerMetre;
            return Corner{{p[(axis + 1) % 3], p[(axis + 2) % 3]}, vertex.uv};
        };
        Grid<float> light(ivec2(kSamples), 1);
        for (size_t index = 0; index < level.indices.size(); index += 3) {
            shade(light, project(index), project(index + 1), project(index + 2));
        }
        return 1 - std::accumulate(light.values().begin(), light.values().end(), 0.0F) / square(kSamples);
    }

    void shade(Grid<float>& light, Corner a, Corner b, Corner c) const {
        const auto cross = [](vec2 p, vec2 q) { return p.x * q.y - p.y * q.x; };
        const vec2 ab = b.sample - a.sample;
        const vec2 ac = c.sample - a.sample;
        if (std::abs(cross(ab, ac)) < 1e-9F) return;
        const float inverseArea = 1 / cross(ab, ac);
        const ivec2 low = glm::max(ivec2(glm::min(a.sample, glm::min(b.sample, c.sample))) + 1, 0);
        const ivec2 high = glm::min(ivec2(glm::max(a.sample, glm::max(b.sample, c.sample))), kSamples - 1);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const vec2 offset = vec2(x, y) - a.sample;
                const float toB = cross(offset, ac) * inverseArea;
                const float toC = cross(ab, offset) * inverseArea;
                if (toB < 0 || toC < 0 || toB + toC > 1) continue;
                const vec2 uv = a.uv + toB * (b.uv - a.uv) + toC * (c.uv - a.uv);
                const ivec2 texel = ivec2(uv * kMaskSize) & (kMaskTexels - 1);
                light.at(x, y) *= 1 - opacity_.at(texel.x, texel.y);
            }
        }
    }

    const PlantPart& part_;
    Grid<float> opacity_;
    Box3 bounds_;
};

/// Cover grows with the square of the scale while cards are apart, and ever more slowly as they overlap.
void fitScale(PartLevel& level, float wantedCover, const CoverGauge& gauge) {
    constexpr int kSteps = 3;
    constexpr float kUsualExponent = 1.1F;
    for (int step = 0; step < kSteps; ++step) {
        const float cover = gauge.measure(level);
        if (cover <= 0 || wantedCover <= 0) return;
        level.offsetScale *= std::clamp(std::pow(wantedCover / cover, 1 / kUsualExponent), 0.5F, 2.0F);
    }
}

}  // namespace

void thinCards(PlantPart& part, const std::vector<Card>& cards,
               const std::array<size_t, kMeshLevels>& triangles, const Opacity& opacity) {
    std::vector<Candidate> kept;
    PartLevel current;
    for (const Card& card : cards) {
        kept.push_back({part.vertices[card.indices.front()].anchor, &card});
        current.indices.insert(current.indices.end(), card.indices.begin(), card.indices.end());
    }
    const CoverGauge gauge(part, opacity);
    const float wantedCover = gauge.measure(current);

    for (size_t level = 0; level < kMeshLevels; ++level) {
        const size_t count = std::max<size_t>(1, kept.size() * 3 * triangles[level] / current.indices.size());
        if (count < kept.size()) {
            std::vector<Candidate> picked;
            pickEvenly(kept, count, picked);
            current.offsetScale *=
                std::pow(static_cast<float>(kept.size()) / static_cast<float>(count), 0.4F);
            kept = std::move(picked);
            current.indices.clear();
            for (const Candidate& candidate : kept) {
                const std::vector<uint32_t>& indices = candidate.card->indices;
                current.indices.insert(current.indices.end(), indices.begin(), indices.end());
            }
            fitScale(current, wantedCover, gauge);
        }
        part.levels[level] = current;
    }
}

}  // namespace verdure
