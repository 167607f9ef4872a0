#include "render/self_test.hpp"

#include <fmt/core.h>
#include "render/core/embedded.hpp"
#include "render/scene/loading/open_scene.hpp"
#include "render/scene/loading/scene_reader.hpp"
#include "render/view/resolve.hpp"

namespace verdure {
namespace {

/// One thing that the test frame shows. Its mean colour must have the given channel above its other one.
struct Expected {
    PixelClass shown;
    int stronger;
    int weaker;
};
constexpr int kRed = 0, kGreen = 1, kBlue = 2;
constexpr std::array<Expected, 5> kExpected{{{PixelClass::Sky, kBlue, kRed},
                                             {PixelClass::Ground, kGreen, kBlue},
                                             {PixelClass::Water, kGreen, kRed},
                                             {PixelClass::Grass, kGreen, kBlue},
                                             {PixelClass::Foliage, kGreen, kBlue}}};

bool shows(const Frame& frame, const Expected& expected) {
    constexpr size_t kLeastPixels = 20;
    constexpr double kDarkestLevel = 20;
    dvec3 sum(0);
    size_t pixels = 0;
    for (size_t index = 0; index < frame.image.values().size(); ++index) {
        if (frame.labels.classes.values()[index] != expected.shown) continue;
        sum += dvec3(frame.image.values()[index]);
        ++pixels;
    }
    return pixels >= kLeastPixels &&
           sum[expected.stronger] >
               std::max(sum[expected.weaker], kDarkestLevel * static_cast<double>(pixels));
}

[[noreturn]] void fail(std::string_view missing) {
    throw DeviceError(fmt::format(
        "the test frame does not show its {} rightly; update the driver, or draw on the CPU", missing));
}

}  // namespace

void testRenderer(Renderer& renderer, const gl::DeviceInfo& device) {
    constexpr const char* kPath = "config/checks/test_frame.json";
    const std::shared_ptr<const Scene> scene =
        openScene("test", parseSceneFile(findEmbedded(kPath).value(), kPath, {}));
    View view = resolveView(*scene, {});
    view.layers = {Layer::Color, Layer::Class};

    renderer.linkEveryProgram();
    const Frame frame = renderer.draw(*prepareFor(device, *scene, view));
    if (frame.counters.at("plants_as_meshes") == 0) fail("mesh");
    for (const Expected& expected : kExpected) {
        if (!shows(frame, expected)) fail(kClassNames.at(static_cast<size_t>(expected.shown)));
    }
}

}  // namespace verdure
