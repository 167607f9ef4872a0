#include "tests/support/scenes.hpp"

#include <fmt/core.h>

#include <sstream>

#include "render/request/parse.hpp"
#include "render/scene/loading/open_scene.hpp"
#include "render/scene/loading/scene_reader.hpp"

namespace verdure::test {

std::shared_ptr<const Scene> sceneOf(std::string_view members, const std::filesystem::path& folder) {
    const std::string text = fmt::format(R"({{"version": 1{}{}}})", members.empty() ? "" : ", ", members);
    return openScene("test", parseSceneFile(text, "test.json", folder));
}

Arguments argumentsOf(std::string_view query) {
    Arguments arguments;
    std::istringstream pairs{std::string(query)};
    for (std::string pair; std::getline(pairs, pair, '&');) {
        const size_t equals = pair.find('=');
        arguments.push_back({pair.substr(0, equals), pair.substr(equals + 1)});
    }
    return arguments;
}

Request requestOf(std::string_view query) {
    return parseRequest(argumentsOf(query));
}

}  // namespace verdure::test
