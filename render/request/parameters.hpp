// The one table of view parameters. Queries, POST bodies, flags, scene files and help all read it.
#pragma once

#include <functional>
#include <span>

#include "render/request/values.hpp"

namespace verdure {

enum class ParameterGroup : uint8_t { Camera, Lens, Size, Conditions, Picture, Animation, Portrait };

/// What a value looks like in JSON.
enum class ValueShape : uint8_t { Number, Numbers, Text };

/// The value that takes away what a saved view or the scene sets.
constexpr std::string_view kUnset = "none";

struct Parameter {
    std::string name;
    ParameterGroup group;
    std::string form;  ///< For help, such as "X,Y[,H]".
    std::string help;
    ValueShape shape;
    std::function<void(const Argument&, Request&)> read;
    /// Text that `read` turns back into the same value; empty if the request has none.
    std::function<std::optional<std::string>(const Request&)> write;
    /// Does nothing if the first request neither has a value nor unsets it.
    std::function<void(const Request&, Request&)> copy;
};

std::span<const Parameter> viewParameters();

/// The names are in the order of the enumeration.
const std::vector<std::string>& projectionNames();

const std::vector<std::string>& layerNames();
inline const std::string& nameOf(Layer layer) {
    return layerNames().at(static_cast<size_t>(layer));
}

}  // namespace verdure
