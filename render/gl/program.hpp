#pragma once

#include <map>
#include <optional>
#include <string>
#include "render/gl/bindings.hpp"
#include "render/gl/shader_text.hpp"

namespace verdure::gl {

/// Whether the current context has it; see Profile. Every shader is then compiled with the macro LLVMPIPE.
bool hasAlphaTest();

/// The stages' paths give their kinds. Throws DeviceError with the driver's log.
Name linkProgram(const std::vector<ShaderText>& stages);

/// It is compiled when it is first used, so that a picture pays only for the programs that it needs.
class Program {
public:
    /// Stages are files in shaders/. `variant` lists macros to define.
    Program(std::vector<std::string> stages, std::string variant, const Binder& binder)
        : stages_(std::move(stages)), variant_(std::move(variant)), binder_(binder) {}

    /// Makes it current, with these bindings.
    void use(const Bindings& bindings);
    /// Makes it current, with the bindings of the last program.
    void useWithSameBindings();

    /// Throws DeviceError if the driver refuses it.
    void link();
    const std::vector<std::string>& stages() const { return stages_; }
    /// The most textures that one of its stages reads.
    int samplersInOneStage();

private:
    std::vector<std::string> stages_;
    std::string variant_;
    const Binder& binder_;
    Name name_;
    std::optional<bool> alphaTested_;  ///< Empty where there is no such test.
};

/// All the programs of one context. They outlast the passes that use them, which may be made again.
class Programs {
public:
    explicit Programs(const Binder& binder) : binder_(binder) {}

    Program& get(const std::vector<std::string>& stages, const std::string& variant = {});
    std::vector<Program*> all();

private:
    const Binder& binder_;
    std::map<std::pair<std::vector<std::string>, std::string>, Program> programs_;
};

/// One program's stages, with each of a list of variants.
class ProgramVariants {
public:
    ProgramVariants(Programs& programs, const std::vector<std::string>& stages,
                    std::initializer_list<const char*> variants) {
        for (const char* variant : variants) byVariant_[variant] = &programs.get(stages, variant);
    }

    Program& operator[](const std::string& variant) const { return *byVariant_.at(variant); }

private:
    std::map<std::string, Program*> byVariant_;
};

/// Runs the current compute program over at least `threads`.
void dispatchOver(ivec2 threads, ivec2 groupSize);

}  // namespace verdure::gl
