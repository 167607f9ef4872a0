#include "render/gl/program.hpp"

#include <fmt/format.h>
#include <filesystem>
#include "render/core/error.hpp"

namespace verdure::gl {
namespace {

struct StageKind {
    GLenum shader;
    GLenum usesResource;
};

const std::map<std::string, StageKind>& stageKinds() {
    static const std::map<std::string, StageKind> kKinds{
        {".vert", {GL_VERTEX_SHADER, GL_REFERENCED_BY_VERTEX_SHADER}},
        {".tesc", {GL_TESS_CONTROL_SHADER, GL_REFERENCED_BY_TESS_CONTROL_SHADER}},
        {".tese", {GL_TESS_EVALUATION_SHADER, GL_REFERENCED_BY_TESS_EVALUATION_SHADER}},
        {".frag", {GL_FRAGMENT_SHADER, GL_REFERENCED_BY_FRAGMENT_SHADER}},
        {".comp", {GL_COMPUTE_SHADER, GL_REFERENCED_BY_COMPUTE_SHADER}}};
    return kKinds;
}

StageKind kindOf(const std::filesystem::path& stage) {
    return stageKinds().at(stage.extension());
}

/// Gives the driver's log if the step failed.
std::optional<std::string> failureOf(GLuint name, GLenum status, PFNGLGETSHADERIVPROC get,
                                     PFNGLGETSHADERINFOLOGPROC getLog) {
    GLint succeeded = GL_FALSE;
    get(name, status, &succeeded);
    if (succeeded == GL_TRUE) return std::nullopt;
    std::array<char, 4096> log{};
    getLog(name, log.size(), nullptr, log.data());
    return log.data();
}

bool isSampler(GLint type) {
    constexpr std::array kSamplers{GL_SAMPLER_2D,
                                   GL_SAMPLER_3D,
                                   GL_SAMPLER_2D_ARRAY,
                                   GL_SAMPLER_BUFFER,
                                   GL_UNSIGNED_INT_SAMPLER_2D,
                                   GL_UNSIGNED_INT_SAMPLER_BUFFER};
    return std::ranges::count(kSamplers, type) > 0;
}

/// See shaders/frame/uniforms.glsl.
const char* driverMacro() {
    if (hasAlphaTest()) return " LLVMPIPE";
    const std::string_view renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return renderer.starts_with("zink") && renderer.find("llvmpipe") != std::string_view::npos ? " LAVAPIPE"
                                                                                               : "";
}

}  // namespace

bool hasAlphaTest() {
    GLint profile = 0;
    glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    return (profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0;
}

Name linkProgram(const std::vector<ShaderText>& stages) {
    Name program(glCreateProgram(), [](GLuint old) { glDeleteProgram(old); });
    for (const ShaderText& stage : stages) {
        const Name shader(glCreateShader(kindOf(stage.path()).shader),
                          [](GLuint old) { glDeleteShader(old); });
        const char* text = stage.text().c_str();
        glShaderSource(shader.get(), 1, &text, nullptr);
        glCompileShader(shader.get());
        if (const auto log = failureOf(shader.get(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog))
            throw DeviceError(
                fmt::format("the driver refused {}: {}", stage.path(), stage.withRealPlaces(*log)));
        glAttachShader(program.get(), shader.get());
    }
    glLinkProgram(program.get());
    if (const auto log = failureOf(program.get(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog))
        throw DeviceError(
            fmt::format("the driver could not link the program of {}: {}", stages.front().path(), *log));
    return program;
}

void Program::link() {
    if (name_.get() != 0) return;
    std::vector<ShaderText> texts;
    texts.reserve(stages_.size());
    for (const std::string& stage : stages_)
        texts.push_back(embeddedShader("shaders/" + stage, variant_ + driverMacro()));
    name_ = linkProgram(texts);
    if (hasAlphaTest()) alphaTested_ = glGetFragDataLocation(name_.get(), "alphaTested") >= 0;
}

void Program::use(const Bindings& bindings) {
    binder_.bind(bindings);
    useWithSameBindings();
}

/// The alpha test is on for a program with an output named `alphaTested`, and off for any other.
void Program::useWithSameBindings() {
    constexpr GLenum kAlphaTest = 0x0BC0;  // GL_ALPHA_TEST
    link();
    glUseProgram(name_.get());
    if (alphaTested_) (*alphaTested_ ? glEnable : glDisable)(kAlphaTest);
}

int Program::samplersInOneStage() {
    link();
    GLint uniforms = 0;
    glGetProgramInterfaceiv(name_.get(), GL_UNIFORM, GL_ACTIVE_RESOURCES, &uniforms);
    int most = 0;
    for (const std::string& stage : stages_) {
        const std::array<GLenum, 2> asked{GL_TYPE, kindOf(stage).usesResource};
        int samplers = 0;
        for (GLint index = 0; index < uniforms; ++index) {
            std::array<GLint, 2> answers{};
            glGetProgramResourceiv(name_.get(), GL_UNIFORM, index, 2, asked.data(), 2, nullptr,
                                   answers.data());
            samplers += isSampler(answers[0]) && answers[1] != 0 ? 1 : 0;
        }
        most = std::max(most, samplers);
    }
    return most;
}

Program& Programs::get(const std::vector<std::string>& stages, const std::string& variant) {
    return programs_.try_emplace({stages, variant}, stages, variant, binder_).first->second;
}

std::vector<Program*> Programs::all() {
    std::vector<Program*> each;
    each.reserve(programs_.size());
    for (auto& [key, program] : programs_) each.push_back(&program);
    return each;
}

void dispatchOver(ivec2 threads, ivec2 groupSize) {
    const ivec2 groups = (threads + groupSize - 1) / groupSize;
    glDispatchCompute(groups.x, groups.y, 1);
}

}  // namespace verdure::gl
