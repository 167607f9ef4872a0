#include "render/terrain/river_levels.hpp"

namespace verdure {
namespace {

/// Water would not climb more than this along a reach, whatever the errors of a DEM. Such a reach leads to
/// another outlet, as the arms of a delta do.
constexpr float kMostClimbMetres = 12;

/// One end of a reach.
struct Mouth {
    Reach* reach;
    bool isFront;

    Mouth other() const { return {reach, !isFront}; }
    Junction junction() const {
        return junctionAt(isFront ? reach->river->points.front() : reach->river->points.back());
    }
    float level() const { return isFront ? reach->levels.front() : reach->levels.back(); }
};

/// The lower end of each reach. A reach comes after the one into which it flows.
std::vector<Mouth> mouthsFromOutlet(std::span<Reach> reaches) {
    std::multimap<Junction, Mouth> ends;
    for (Reach& reach : reaches) {
        for (const Mouth end : {Mouth{&reach, true}, Mouth{&reach, false}}) ends.emplace(end.junction(), end);
    }
    std::vector<Junction> junctions{std::ranges::min_element(ends, {}, [&](const auto& end) {
                                        return std::pair(ends.count(end.first) > 1, end.second.level());
                                    })->first};
    std::vector<bool> reached(reaches.size());
    std::vector<Mouth> mouths;
    for (size_t next = 0; next < junctions.size(); ++next) {
        const auto [first, last] = ends.equal_range(junctions[next]);
        for (auto end = first; end != last; ++end) {
            const Mouth mouth = end->second;
            if (reached[mouth.reach - reaches.data()]) continue;
            reached[mouth.reach - reaches.data()] = true;
            mouths.push_back(mouth);
            junctions.push_back(mouth.other().junction());
        }
    }
    return mouths;
}

}  // namespace

void drain(std::span<Reach> reaches) {
    std::vector<Mouth> mouths = mouthsFromOutlet(reaches);
    std::ranges::reverse(mouths);
    std::map<Junction, float> inflows;
    for (Mouth mouth : mouths) {
        if (mouth.level() > mouth.other().level() + kMostClimbMetres) mouth = mouth.other();
        const auto inflow = inflows.find(mouth.other().junction());
        float level = inflow != inflows.end() ? inflow->second : mouth.other().level();
        std::vector<float>& levels = mouth.reach->levels;
        for (size_t step = 0; step < levels.size(); ++step) {
            float& own = levels[mouth.isFront ? levels.size() - 1 - step : step];
            own = level = std::min(own, level);
        }
        float& outflow = inflows.try_emplace(mouth.junction(), level).first->second;
        outflow = std::min(outflow, level);
    }
}

}  // namespace verdure
