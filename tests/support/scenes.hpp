// Scenes and requests from short texts.
#pragma once

#include <string_view>

#include "render/request/values.hpp"
#include "render/scene/scene.hpp"

namespace verdure::test {

/// Opens a scene from the members of its file, less the braces and the version: R"("size_m": 500)".
/// Messages call it "test.json", and its paths start at `folder`.
std::shared_ptr<const Scene> sceneOf(std::string_view members, const std::filesystem::path& folder = {});

/// From a query string with no escapes: "eye=0,0&pitch=-10".
Arguments argumentsOf(std::string_view query);
Request requestOf(std::string_view query);

}  // namespace verdure::test
