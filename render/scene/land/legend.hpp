// What the classes of a land cover raster mean. See docs/landcover.md.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "render/scene/ground_kind.hpp"

namespace verdure {

enum class TreeKind : uint8_t { Any, Broadleaf, Conifer, Mixed, EvergreenBroadleaf };

/// The kinds of land that have a pattern or plants of their own.
enum class LandUse : uint8_t { Crops, Town, Wetland, Mangrove };
constexpr size_t kLandUses = 4;

/// A share of the land for each use.
struct UseShares : std::array<float, kLandUses> {
    float of(LandUse use) const { return (*this)[static_cast<size_t>(use)]; }
    float farmedOrBuilt() const { return of(LandUse::Crops) + of(LandUse::Town); }
    float marshy() const { return of(LandUse::Wetland) + of(LandUse::Mangrove); }
    float wild() const { return saturate(1 - farmedOrBuilt() - marshy()); }
};

/// Shares, each from 0 to 1.
struct LandClass {
    bool water = false;
    bool sea = false;  ///< Water that lies at 0 m where a DEM does not say otherwise.
    std::array<float, kGroundKinds> ground{};
    float grass = 1;
    float flowers = 1;
    float shrubs = 0;
    float trees = 0;
    UseShares uses{};
    TreeKind kind = TreeKind::Any;
    std::vector<std::string> species;  ///< In place of a kind: built-in names, or absolute paths.
};

struct Legend {
    static constexpr int kNoData = -1;
    static constexpr int kUnlisted = -2;

    std::string source;  ///< What messages call it: its path, or a built-in name.
    bool builtIn = false;
    uint64_t textHash = 0;
    std::vector<LandClass> classes;
    std::map<int, int> indexByCode;

    /// Into `classes`, for a raster's value; or kNoData, or kUnlisted.
    int indexOf(float value) const;
};

std::vector<std::string> builtInLegendNames();

/// `source` is a built-in name, or a path from `folder`. Any fault is an InputError that names file and key.
Legend loadLegend(const std::string& source, const std::filesystem::path& folder = {});

}  // namespace verdure
