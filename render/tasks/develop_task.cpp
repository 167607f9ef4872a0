#include "render/tasks/develop_task.hpp"

#include "render/frame/metering.hpp"

namespace verdure {
namespace {

template <typename Pixel>
std::byte* bytesOf(Grid<Pixel>& picture) {
    return std::as_writable_bytes(std::span(picture.values())).data();
}

}  // namespace

DevelopTask::DevelopTask(gl::Programs& programs)
    : develop_(programs.get({"shade/develop.comp"})),
      measure_(programs.get({"shade/measure_radiance.comp"})) {}

void DevelopTask::run(const Inputs& in, Image& picture, const Deadline& deadline) {
    send(develop_, in, {in.piece, bytesOf(picture), static_cast<size_t>(picture.width()), sizeof(u8vec4)},
         deadline);
}

void DevelopTask::run(const Inputs& in, Grid<vec3>& radiance, const Deadline& deadline) {
    send(measure_, in, {in.piece, bytesOf(radiance), static_cast<size_t>(radiance.width()), sizeof(vec3)},
         deadline);
}

void DevelopTask::send(gl::Program& program, const Inputs& in, const Delivery& delivery,
                       const Deadline& deadline) {
    const PreparedPicture& picture = in.setting.picture;
    const Background& background = picture.view().background;
    const auto stops = static_cast<float>(picture.view().exposureStops + in.meteredStops);
    const gpu::DevelopArguments arguments{
        .background =
            vec4(linearFromSrgb(background.srgb), background.kind == Background::Kind::Colour ? 1 : 0),
        .compression = rangeCompression(picture.view(), picture.ambience().underCanopy, stops),
        .exposure = picture.ambience().light.exposure * std::exp2(stops),
        .rounds = static_cast<float>(in.rounds)};
    const size_t bytes = delivery.pixelBytes * in.piece.sizePixels.x * in.piece.sizePixels.y;
    complete(deadline);
    program.use(in.setting + in.radiance + arguments_.holding(arguments) +
                readback_.asStorage(gpu::kPictureBuffer, bytes));
    gl::dispatchOver(in.piece.sizePixels, {32, 8});
    readback_.send();
    inTransit_ = delivery;
}

void DevelopTask::complete(const Deadline& deadline) {
    if (!inTransit_) return;
    const auto [piece, picture, widthPixels, pixelBytes] = *std::exchange(inTransit_, std::nullopt);
    const size_t rowBytes = piece.sizePixels.x * pixelBytes;
    const auto* row = static_cast<const std::byte*>(readback_.await(deadline));
    for (int y = piece.originPixels.y; y < piece.originPixels.y + piece.sizePixels.y; ++y, row += rowBytes)
        std::copy_n(row, rowBytes, picture + (y * widthPixels + piece.originPixels.x) * pixelBytes);
}

}  // namespace verdure
