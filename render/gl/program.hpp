#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "render/gl/objects.hpp"

namespace verdure::gl {

/// A shader's text with each `#include "path"` replaced, once, by that embedded file.
std::string withIncludes(std::string_view source);

/// Whether the current context has it; see Profile. Every shader is then compiled with the macro LLVMPIPE.
bool hasAlphaTest();

/// Compiled when first used, so that a picture pays only for the programs that it needs.
class Program {
public:
    /// Stages are files in shaders/, whose extensions give their kinds. `variant` lists macros to define.
    explicit Program(std::vector<std::string> stages, std::string variant = {})
        : stages_(std::move(stages)), variant_(std::move(variant)) {}

    /// Turns the alpha test on for a program with an output named `alphaTested`, and off for any other.
    void use();

private:
    void link();

    std::vector<std::string> stages_;
    std::string variant_;
    Name name_;
    std::optional<bool> alphaTested_;  ///< Empty where there is no such test.
};

/// One program's stages, with any macros.
class ProgramVariants {
public:
    explicit ProgramVariants(std::vector<std::string> stages) : stages_(std::move(stages)) {}

    void use(const std::string& variant) {
        programs_.try_emplace(variant, stages_, variant).first->second.use();
    }

private:
    std::vector<std::string> stages_;
    std::map<std::string, Program> programs_;
};

struct ShaderSource {
    GLenum stage;
    std::string text;
};

/// Throws DeviceError with the driver's log, under the title `label`.
Name linkProgram(const std::vector<ShaderSource>& sources, std::string_view label);

/// Runs the current compute program over at least `threads`.
void dispatchOver(ivec2 threads, ivec2 groupSize);

}  // namespace verdure::gl
