#pragma once

#include "render/tasks/products.hpp"

namespace verdure {

/// Lights the samples of a round. Each material has a program of its own, which runs only over the pixels
/// that hold it, since llvmpipe runs both sides of every branch. Even `draft` shades every pixel, since
/// shading one in four blurs rock and clouds, and saves only a quarter of the time.
class ShadeTask {
public:
    static constexpr size_t kPixelBytes = sizeof(uint32_t) * gpu::kMaterials;

    struct Inputs {
        const World& world;
        const Plants& plants;
        const Clumps& clumps;
        const Samples& samples;
        const ShadowMaps& shadows;
        const CanopyTables& canopy;
        const MirrorPicture& mirror;
    };

    explicit ShadeTask(gl::Programs& programs);

    LitPixels run(const Inputs& in);

private:
    gl::Bindings listPixels(const Samples& samples);
    /// Gives the program for each material that the round may show.
    std::map<uint32_t, gl::Program*> programsFor(const Inputs& in) const;

    gl::Program& classify_;
    gl::ProgramVariants sky_;
    gl::ProgramVariants ground_;
    gl::ProgramVariants water_;
    gl::ProgramVariants cards_;
    gl::ProgramVariants meshes_;
    gl::Program& grass_;
    gl::Buffer lists_;
};

/// Runs the current compute program over the listed pixels of one material.
void dispatchOverListed(const LitPixels& lit, uint32_t material);

}  // namespace verdure
