// Systems of codes for species. One code may mean different trees in two of them.
#pragma once

#include <span>

#include "render/core/math.hpp"
#include "render/inventory/tree_config.hpp"

namespace verdure {

struct CodeSystem {
    /// A built-in species or a Latin name; empty if the system has no such code.
    std::optional<std::string> meaningOf(std::string_view code) const;

    std::string name;
    Meanings codes;
    Meanings starts;             ///< Of other codes, whose first letters tell the genus.
    Limits letters{0, 0};        ///< How long those other codes are, without any digits at their end.
    std::vector<Box2> regions;   ///< Where it is used, in longitude and latitude. Empty for anywhere.
    bool onlyWhenNamed = false;  ///< Its codes are numbers, which any table may use in its own way.
};

/// The first is the likeliest where nothing tells them apart.
const std::vector<CodeSystem>& codeSystems();
std::vector<std::string> codeSystemNames();
/// Null for an empty or unknown name.
const CodeSystem* codeSystemNamed(std::string_view name);

/// The systems that explain the most of `codes`, preferring those that are used at `lonLat`. There are none
/// if each explains only a few, since those match by chance.
std::vector<const CodeSystem*> likeliestSystems(std::span<const std::string> codes,
                                                std::optional<dvec2> lonLat);

}  // namespace verdure
