#include "render/gl/program.hpp"

#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <map>
#include <set>
#include <sstream>

#include "render/core/embedded.hpp"
#include "render/core/error.hpp"

namespace verdure::gl {
namespace {

std::string_view shaderFile(const std::string& path) {
    const auto text = findEmbedded(path);
    if (!text) throw std::logic_error("no shader file " + path);
    return *text;
}

void appendResolved(std::string_view source, std::set<std::string>& included, std::string& output) {
    constexpr std::string_view kInclude = "#include \"shaders/";
    std::istringstream lines{std::string(source)};
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with(kInclude)) {
            const std::string path = line.substr(line.find('"') + 1, line.rfind('"') - line.find('"') - 1);
            if (included.insert(path).second) appendResolved(shaderFile(path), included, output);
        } else if (!line.starts_with("#include") && !line.starts_with("#extension GL_GOOGLE_include")) {
            output += line + '\n';
        }
    }
}

ShaderSource loadStage(const std::string& file, const std::string& variant) {
    static const std::map<std::string, GLenum> kStages{{".vert", GL_VERTEX_SHADER},
                                                       {".tesc", GL_TESS_CONTROL_SHADER},
                                                       {".tese", GL_TESS_EVALUATION_SHADER},
                                                       {".frag", GL_FRAGMENT_SHADER},
                                                       {".comp", GL_COMPUTE_SHADER}};
    std::string text = withIncludes(shaderFile("shaders/" + file));
    std::istringstream macros(variant);
    for (std::string macro; macros >> macro;)
        text.insert(text.find('\n') + 1, "#define " + macro + '\n');  // After #version.
    return {kStages.at(std::filesystem::path(file).extension()), text};
}

void requireSuccess(GLuint name, GLenum status, PFNGLGETSHADERIVPROC get, PFNGLGETSHADERINFOLOGPROC getLog,
                    std::string_view label) {
    GLint succeeded = GL_FALSE;
    get(name, status, &succeeded);
    if (succeeded == GL_TRUE) return;
    std::array<char, 4096> log{};
    getLog(name, log.size(), nullptr, log.data());
    throw DeviceError(fmt::format("the driver refused {}: {}", label, log.data()));
}

}  // namespace

std::string withIncludes(std::string_view source) {
    std::set<std::string> included;
    std::string output;
    appendResolved(source, included, output);
    return output;
}

Name linkProgram(const std::vector<ShaderSource>& sources, std::string_view label) {
    Name program(glCreateProgram(), [](GLuint old) { glDeleteProgram(old); });
    for (const ShaderSource& source : sources) {
        const Name shader(glCreateShader(source.stage), [](GLuint old) { glDeleteShader(old); });
        const char* text = source.text.c_str();
        glShaderSource(shader.get(), 1, &text, nullptr);
        glCompileShader(shader.get());
        requireSuccess(shader.get(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog, label);
        glAttachShader(program.get(), shader.get());
    }
    glLinkProgram(program.get());
    requireSuccess(program.get(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog, label);
    return program;
}

bool hasAlphaTest() {
    GLint profile = 0;
    glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    return (profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0;
}

void Program::link() {
    std::vector<ShaderSource> sources;
    sources.reserve(stages_.size());
    for (const std::string& stage : stages_)
        sources.push_back(loadStage(stage, variant_ + (hasAlphaTest() ? " LLVMPIPE" : "")));
    name_ = linkProgram(sources, fmt::format("{} {}", fmt::join(stages_, " + "), variant_));
    if (hasAlphaTest()) alphaTested_ = glGetFragDataLocation(name_.get(), "alphaTested") >= 0;
}

void Program::use() {
    constexpr GLenum kAlphaTest = 0x0BC0;  // GL_ALPHA_TEST
    if (name_.get() == 0) link();
    glUseProgram(name_.get());
    if (alphaTested_) (*alphaTested_ ? glEnable : glDisable)(kAlphaTest);
}

void dispatchOver(ivec2 threads, ivec2 groupSize) {
    const ivec2 groups = (threads + groupSize - 1) / groupSize;
    glDispatchCompute(groups.x, groups.y, 1);
}

}  // namespace verdure::gl
