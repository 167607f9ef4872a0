#include "render/gl/device.hpp"

#include <glad/gl.h>

#include <future>

#include "render/core/error.hpp"
#include "tests/support/catch.hpp"

namespace verdure {
namespace {

/// On a thread of its own, so that whatever context other tests share stays current.
template <typename Action>
auto apart(Action action) {
    return std::async(std::launch::async, action).get();
}

gl::DeviceInfo opened(const gl::DeviceChoice& choice) {
    return apart([&] { return gl::Context(choice).device(); });
}

}  // namespace

TEST_CASE("A device is chosen by kind or by index, and says what it is") {
    const gl::DeviceInfo cpu = opened({.device = "cpu"});
    CHECK(cpu.software);
    CHECK_THAT(cpu.summary(), mentions("(CPU): llvmpipe"));
    CHECK(opened({.device = std::to_string(cpu.index)}).renderer == cpu.renderer);
    CHECK(apart(gl::listDevices).at(cpu.index).summary() == cpu.summary());
}

TEST_CASE("A device is chosen by its UUID, and several by a list") {
    const gl::DeviceInfo cpu = opened({.device = "cpu"});
    REQUIRE(cpu.uuid.size() == 36);
    CHECK(opened({.device = "GPU-" + cpu.uuid}).uuid == cpu.uuid);
    CHECK_THROWS_AS(opened({.device = "GPU-0"}), InputError);
    const std::vector<gl::DeviceChoice> listed = gl::eachDeviceOf({.device = "3," + cpu.uuid});
    REQUIRE(listed.size() == 2);
    CHECK(listed[1].device == cpu.uuid);
    CHECK_FALSE(apart([] { return gl::eachDeviceOf({.device = "all"}); }).empty());
}

TEST_CASE("A choice that no device meets is refused") {
    CHECK_THROWS_AS(opened({.device = "99"}), InputError);
    CHECK_THROWS_AS(opened({.device = "cpu", .requireGpu = true}), DeviceError);
}

TEST_CASE("An OpenGL error is thrown once, with the driver's words") {
    apart([] {
        const gl::Context context({});
        CHECK_NOTHROW(context.checkErrors());
        glBindTextureUnit(0, 12345);
        CHECK_THROWS_WITH(context.checkErrors(), mentions("0x502") && mentions("GL_INVALID_OPERATION"));
        CHECK_NOTHROW(context.checkErrors());
    });
}

}  // namespace verdure
