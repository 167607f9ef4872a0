#include "render/gl/shader_text.hpp"

#include <fmt/core.h>
#include <regex>
#include <sstream>
#include "render/core/embedded.hpp"
#include "render/core/text.hpp"

namespace verdure::gl {
namespace {

std::string_view shaderFile(const std::string& path) {
    const auto text = findEmbedded(path);
    if (!text) throw std::logic_error("no shader file " + path);
    return *text;
}

}  // namespace

ShaderText::ShaderText(const std::string& path, std::string_view source, const std::string& macros) {
    append(path, source, macros);
}

void ShaderText::append(const std::string& path, std::string_view source, const std::string& macros) {
    Place place{paths_.size(), 0};
    paths_.push_back(path);
    const auto addLine = [&](const std::string& line) {
        text_ += line + '\n';
        places_.push_back(place);
    };
    std::istringstream lines{std::string(source)};
    std::istringstream names(macros);
    for (std::string line; std::getline(lines, line);) {
        ++place.line;
        if (line.starts_with("#include \"shaders/")) {
            const std::string other = line.substr(line.find('"') + 1, line.rfind('"') - line.find('"') - 1);
            if (!isAmong(other, paths_)) append(other, shaderFile(other), {});
        } else if (!line.starts_with("#include") && !line.starts_with("#extension GL_GOOGLE_include")) {
            addLine(line);
        }
        for (std::string name; names >> name;) addLine("#define " + name);
    }
}

// Mesa and AMD write a place as 0:12, and NVIDIA as 0(12).
std::string ShaderText::withRealPlaces(const std::string& log) const {
    static const std::regex kPlace(R"(\b0(?::(\d{1,6})|\((\d{1,6})\)))");
    std::string rewritten;
    std::istringstream lines(log);
    for (std::string line; std::getline(lines, line); rewritten += line + '\n') {
        std::smatch found;
        if (!std::regex_search(line, found, kPlace)) continue;
        const size_t number = std::stoul(found[1].matched ? found[1] : found[2]);
        if (number == 0 || number > places_.size()) continue;
        const Place& place = places_[number - 1];
        line = fmt::format("{}{}:{}{}", found.prefix().str(), paths_[place.file], place.line,
                           found.suffix().str());
    }
    return rewritten;
}

ShaderText embeddedShader(const std::string& path, const std::string& macros) {
    return {path, shaderFile(path), macros};
}

}  // namespace verdure::gl
