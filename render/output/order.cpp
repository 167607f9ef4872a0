#include "render/output/order.hpp"

#include "render/request/parse.hpp"
#include "render/scene/edits/edit_reader.hpp"

namespace verdure {
namespace {

std::shared_ptr<const Scene> sceneOfWish(const Subject& subject, const Wish& wish,
                                         const RequestLimits& limits) {
    const auto edited = withEdits(subject.scene, wish.edits, limits.edits, wish.request.crs.value_or(""));
    return subject.stage(edited, wish.request);
}

}  // namespace

Wish Wish::parse(Arguments arguments, FrameFormat format) {
    std::optional<Argument> edits = takeArgument(arguments, "edits");
    return {parseRequest(arguments), format, std::move(edits)};
}

Order::Order(const Subject& subject, const Wish& wish, const RequestLimits& limits)
    : scene(sceneOfWish(subject, wish, limits)),
      view(subject.view(*scene, wish.request, limits)),
      request(wish.request),
      format(wish.format) {}

}  // namespace verdure
