#include "render/output/order.hpp"

#include "render/request/parse.hpp"
#include "render/scene/edits/edit_reader.hpp"
#include "render/scene/years.hpp"

namespace verdure {

Wish Wish::parse(Arguments arguments, FrameFormat format) {
    std::optional<Argument> edits = takeArgument(arguments, "edits");
    return {parseRequest(arguments), format, std::move(edits)};
}

Order::Order(const Subject& subject, const Wish& wish, const RequestLimits& limits)
    : scene(inYear(withEdits(subject.scene, wish.edits, limits.edits, wish.request.crs.value_or("")),
                   wish.request.year)),
      view(subject.view(*scene, wish.request, limits)),
      request(wish.request),
      format(wish.format) {}

}  // namespace verdure
