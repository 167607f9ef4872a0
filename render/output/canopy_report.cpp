#include "render/output/canopy_report.hpp"

#include <nlohmann/json.hpp>

#include "render/view/panorama.hpp"

namespace verdure {
namespace {

/// The rings are those of hemispheR (Chianucci and Macek 2023).
constexpr size_t kRings = 7;
constexpr double kRingDegrees = 10;

/// A part of the sky. Each pixel counts by the solid angle that it sees.
struct Tally {
    double open = 0;
    double all = 0;

    void add(double weight, bool isSky) {
        open += isSky ? weight : 0;
        all += weight;
    }
    nlohmann::ordered_json share() const { return all > 0 ? nlohmann::ordered_json(open / all) : nullptr; }
};

struct Census {
    Tally hemisphere;
    std::array<Tally, kRings> rings;
};

Census censusOf(const View& view, const Grid<PixelClass>& classes) {
    Census census;
    for (int y = 0; y < classes.height(); ++y) {
        for (int x = 0; x < classes.width(); ++x) {
            const dvec2 centre(x + 0.5, y + 0.5);
            const double rise = directionAt(view, centre).z;
            if (!isInField(view, centre) || rise <= 0) continue;
            const double zenith = std::max(std::acos(std::min(rise, 1.0)), 1e-9);
            const double weight = std::sin(zenith) / zenith;  // 1 for the pixel in the middle.
            const PixelClass shown = classes.at(x, y);
            census.hemisphere.add(weight, shown == PixelClass::Sky);
            // A bare hillside hides the sky, but it is no leaf area.
            const auto ring = static_cast<size_t>(glm::degrees(zenith) / kRingDegrees);
            if (ring < kRings && shown != PixelClass::Ground && shown != PixelClass::Water)
                census.rings.at(ring).add(weight, shown == PixelClass::Sky);
        }
    }
    return census;
}

/// Miller's integral (1967), over the rings that have any pixels.
nlohmann::ordered_json effectiveLeafAreaOf(const std::array<Tally, kRings>& rings) {
    constexpr double kLeastOpenPixels = 0.5;  // A ring with no gap at all would give an infinite area.
    double sum = 0;
    double weights = 0;
    for (size_t index = 0; index < kRings; ++index) {
        const Tally& ring = rings.at(index);
        if (ring.all == 0) continue;
        const double zenith = glm::radians((static_cast<double>(index) + 0.5) * kRingDegrees);
        sum +=
            std::log(ring.all / std::max(ring.open, kLeastOpenPixels)) * std::cos(zenith) * std::sin(zenith);
        weights += std::sin(zenith);
    }
    return weights > 0 ? nlohmann::ordered_json(2 * sum / weights) : nullptr;
}

}  // namespace

nlohmann::ordered_json canopyJson(const View& view, const Grid<PixelClass>& classes) {
    const Census census = censusOf(view, classes);
    nlohmann::ordered_json gaps;
    for (const Tally& ring : census.rings) gaps.push_back(ring.share());
    return {{"openness", census.hemisphere.share()},
            {"gap_fraction", gaps},
            {"effective_lai", effectiveLeafAreaOf(census.rings)}};
}

}  // namespace verdure
