#include "server/cli/samples.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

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
    const std::optional<JsonReader> forest = line.json().is_object() ? line.find("forest") : std::nullopt;
    Sample sample{.forest = forest ? std::optional(ForestVariation(*forest)) : std::nullopt};
    try {
        nlohmann::json parameters = line.json();
        if (forest) parameters.erase("forest");
        Arguments arguments = argumentsFromJson(parameters);
        const std::optional<Argument> name = takeArgument(arguments, "name");
        sample.name = name ? checkedName(*name) : fmt::format("{:06}", number);
        sample.edits = takeArgument(arguments, "edits");
        if (common.crs && !line.find("crs")) arguments.push_back({"crs", *common.crs});
        sample.request = overlay(common, parseRequest(arguments));
        return sample;
    } catch (const InputError& error) {
        line.fail(error.what());
    }
}

}  // namespace

void Sample::fail(const std::string& problem) const {
    throw InputError(source.empty() ? problem : fmt::format("{}: {}", source, problem));
}

SampleReader::SampleReader(const std::filesystem::path& path, Request common)
    : path_(path), common_(std::move(common)) {
    expectReadable(path, kMaxBytes);
    stream_.open(path);
    if (!stream_)
        throw InputError(
            fmt::format("{}: cannot read it: {}", path.string(), std::generic_category().message(errno)));
}

std::optional<Sample> SampleReader::next() {
    for (std::string line; std::getline(stream_, line);) {
        const std::string source = fmt::format("{}: line {}", path_.string(), ++lines_);
        if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
        Sample sample = readSample(JsonReader::parse(line, source), ++samples_, common_);
        sample.source = source;
        return sample;
    }
    if (samples_ == 0) throw InputError(fmt::format("{}: it holds no view", path_.string()));
    return std::nullopt;
}

}  // namespace verdure::cli
