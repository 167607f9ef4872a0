#include "server/cli/samples.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/request/overlay.hpp"
#include "render/request/parse.hpp"

namespace verdure::cli {
namespace {

constexpr size_t kMaxBytes = 256 << 20;

std::string checkedName(const Argument& name) {
    constexpr size_t kMaxLength = 150;
    if (name.text.empty() || name.text.size() > kMaxLength ||
        name.text.find_first_of(std::string("/\\\0", 3)) != std::string::npos)
        name.failExpecting("part of a file's name, with no slash");
    return name.text;
}

Sample readSample(const JsonReader& line, size_t number, const Request& common) {
    try {
        Arguments arguments = argumentsFromJson(line.json());
        const std::optional<Argument> name = takeArgument(arguments, "name");
        const std::optional<Argument> edits = takeArgument(arguments, "edits");
        if (common.crs && !line.find("crs")) arguments.push_back({"crs", *common.crs});
        return {overlay(common, parseRequest(arguments)), edits,
                name ? checkedName(*name) : fmt::format("{:06}", number)};
    } catch (const InputError& error) {
        line.fail(error.what());
    }
}

}  // namespace

std::vector<Sample> readSamples(const std::filesystem::path& path, const Request& common) {
    std::istringstream lines(readFile(path, kMaxBytes));
    std::vector<Sample> samples;
    size_t lineNumber = 0;
    for (std::string line; std::getline(lines, line);) {
        const std::string source = fmt::format("{}: line {}", path.string(), ++lineNumber);
        if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
        samples.push_back(readSample(JsonReader::parse(line, source), samples.size() + 1, common));
        samples.back().source = source;
    }
    if (samples.empty()) throw InputError(fmt::format("{}: it holds no view", path.string()));
    return samples;
}

}  // namespace verdure::cli
