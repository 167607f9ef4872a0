#pragma once

#include <optional>
#include <span>

#include <memory>
#include "render/regions/region.hpp"

namespace verdure {

/// The settings at a batch of points. A setting is large, so one that holds for them all is stored once.
class Settings {
public:
    Settings() = default;
    explicit Settings(std::vector<Setting> eachOrOne) : settings_(std::move(eachOrOne)) {}

    bool empty() const { return settings_.empty(); }
    const Setting& operator[](size_t point) const { return settings_[settings_.size() == 1 ? 0 : point]; }

private:
    std::vector<Setting> settings_;
};

/// The region at each point of a scene's ground space. A planet has them all, and any other scene has one.
/// It is safe across threads.
class RegionMap : public std::enable_shared_from_this<RegionMap> {
public:
    /// One region everywhere.
    RegionMap(const Region& region, const Setting& setting) : only_(&region), setting_(setting) {}
    /// The Earth's own regions, on a planet. A `dryness` replaces theirs.
    explicit RegionMap(std::optional<double> dryness) : dryness_(dryness) {}

    /// It is null if the scene has more than one.
    const Region* only() const { return only_; }
    /// All that occur in the scene.
    std::vector<const Region*> regions() const;

    const Region& leaderAt(dvec2 point) const;
    /// Near a border, each of the regions takes patches of the land.
    std::vector<const Region*> regionsAt(std::span<const dvec2> points) const;

    Setting settingAt(dvec2 point) const;
    Settings settingsAt(std::span<const dvec2> points, double spacingMetres) const;

private:
    const Region* only_ = nullptr;
    Setting setting_;
    std::optional<double> dryness_;
};

}  // namespace verdure
