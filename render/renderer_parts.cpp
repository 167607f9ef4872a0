#include "render/renderer_parts.hpp"

#include <fmt/core.h>
#include "render/core/parallel.hpp"
#include "render/core/process_memory.hpp"
#include "render/scene/loading/scene_size.hpp"

namespace verdure {

Renderer::Renderer(const gl::Context& context, const std::optional<DrawingPolicy>& policy)
    : parts_(std::make_unique<Parts>(context, policy.value_or(DrawingPolicy::suiting(context.device())))) {
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    // This stays on, since llvmpipe clips by a distance that is written whether it is enabled or not.
    glEnable(GL_CLIP_DISTANCE0);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GREATER);
}

Renderer::~Renderer() = default;

Frame Renderer::draw(const PreparedPicture& picture, const Deadline& deadline) {
    Frame frame = drawFromOnePlace(picture, deadline);
    makeAhead(
        picture.view().turntable.size(),
        [&](size_t index) { return picture.turntableFrame(index, frame.meteredStops, deadline); },
        [&](size_t /*index*/, const auto& later) {
            frame.following.push_back(drawFromOnePlace(*later, deadline).image);
        });
    return frame;
}

Frame Renderer::drawFromOnePlace(const PreparedPicture& picture, const Deadline& deadline) {
    if (hostBytesAfter(picture) > roomForFramesBytes()) release();
    const size_t neededBytes = hostBytesAfter(picture);
    parts_->hostMemory.resize(neededBytes);
    settleProcessMemory(neededBytes - hostBytes());
    parts_->held.growTo(picture.footprint());
    try {
        Frame frame = parts_->drawPieces(picture, deadline);
        parts_->context.checkErrors();
        parts_->hostMemory.resize(hostBytes());
        return frame;
    } catch (const DeadlineError&) {
        parts_->passes->develop.abandon();
        throw;
    } catch (...) {
        release();  // Slots may have been assigned but not filled.
        throw;
    }
}

size_t Renderer::hostBytes() const {
    return parts_->context.device().software ? gl::allocatedBytes() : 0;
}

size_t Renderer::hostBytesAfter(const PreparedPicture& picture) const {
    if (!parts_->context.device().software) return 0;
    Footprint both = parts_->held;
    both.growTo(picture.footprint());
    // The meshes that it holds may be of other models.
    return std::max(deviceBytesOf(both, parts_->policy), hostBytes() + picture.footprint().meshBytes);
}

void Renderer::release() {
    parts_->passes.reset();
    glFinish();  // A driver frees nothing that a command still uses.
    parts_->passes = std::make_unique<Passes>(parts_->programs, parts_->policy);
    parts_->held = {};
    parts_->hostMemory.resize(0);
}

std::vector<std::string> Renderer::linkEveryProgram() {
    std::vector<std::string> files;
    for (gl::Program* program : parts_->programs.all()) {
        if (const int samplers = program->samplersInOneStage(); samplers > gl::kMaxSamplersInStage)
            throw std::logic_error(fmt::format("{} reads {} textures, more than OpenGL promises",
                                               program->stages().front(), samplers));
        files.insert(files.end(), program->stages().begin(), program->stages().end());
    }
    parts_->context.checkErrors();
    return files;
}

size_t hostBytesToDraw(const PreparedPicture& picture, const gl::DeviceInfo& device) {
    return device.software ? deviceBytesOf(picture.footprint(), DrawingPolicy::suiting(device)) : 0;
}

std::shared_ptr<const PreparedPicture> prepareFor(const gl::DeviceInfo& device, const Scene& scene,
                                                  const View& view, const Deadline& deadline) {
    expectRoomForPicture(frameBytesOf(view));
    auto picture = std::make_shared<const PreparedPicture>(
        scene, view, device.isLlvmpipe() ? kSmallPiecePixels : kLargePiecePixels, deadline);
    settleProcessMemory();
    expectRoomForPicture(frameBytesOf(view) + approximateBytesOf(scene) + picture->pinnedBytes() +
                         hostBytesToDraw(*picture, device));
    return picture;
}

}  // namespace verdure
