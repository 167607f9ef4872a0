// Runs single functions of shaders/lib, against what can be worked out by hand.
#include <fmt/core.h>
#include "render/gl/device.hpp"
#include "render/gl/program.hpp"
#include "tests/support/catch.hpp"

namespace verdure::test {
namespace {

/// Runs the body of a GLSL function `vec4 run(float x)` for each of `inputs`.
std::vector<vec4> evaluate(const std::string& library, const std::string& body,
                           const std::vector<float>& inputs) {
    const gl::Context context({});
    const std::string source = fmt::format(R"(#version 450
#include "shaders/lib/{}.glsl"
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Values {{ vec4 values[]; }};
vec4 run(float x) {{ {} }}
void main() {{ values[gl_WorkGroupID.x] = run(values[gl_WorkGroupID.x].x); }})",
                                           library, body);
    std::vector<vec4> values(inputs.begin(), inputs.end());
    const gl::Buffer buffer(values);
    const gl::Name program = gl::linkProgram({{"test.comp", source}});
    glUseProgram(program.get());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer.name());
    glDispatchCompute(values.size(), 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    buffer.read(std::as_writable_bytes(std::span(values)));
    context.checkErrors();
    return values;
}

}  // namespace

TEST_CASE("An arcsine that is two units in the last place past 1 is still a right angle") {
    const float past = std::nextafter(std::nextafter(1.0F, 2.0F), 2.0F);
    for (const vec4& angle : evaluate("math", "return vec4(arcsine(x), arcsine(-x), 0, 0);", {1, past})) {
        CHECK(angle.x == Approx(kPi / 2).margin(1e-3));
        CHECK(angle.y == Approx(-kPi / 2).margin(1e-3));
    }
}

TEST_CASE("A point on the line of sight through a pixel is seen at that pixel's depth and direction") {
    const vec4 seen = evaluate("camera", R"(
        CameraBlock camera = CameraBlock(vec3(1, 0, 0), 100.0, vec3(0, 0, 1), 0.0, vec3(0, 1, 0), 0.0,
                                         vec2(50), ivec2(100), 1, 0u, ivec2(0));
        Sight sight = sightThrough(camera, vec2(150, 0), x);
        return vec4(sight.position, sight.pixelsPerMetre);)",
                               {20})
                          .front();
    CHECK(glm::distance(seen, vec4(20, 20, 10, 100.0F / 30)) < 1e-4);
}

TEST_CASE(
    "Compressing the range keeps sunlit leaves green, opens the shade, and leaves a middle tone alone") {
    const std::vector<vec4> colours = evaluate("film", R"(
        return vec4(filmic(withRangeCompressed(vec3(2.4, 4.0, 1.0), x)).rg, withRangeCompressed(vec3(0.1), x).g,
                    withRangeCompressed(vec3(0.01), x).g);)",
                                               {0, 0.3F});
    CHECK(colours[1].y - colours[1].x > 2 * (colours[0].y - colours[0].x));
    CHECK(colours[1].z == Approx(0.1));
    CHECK(colours[0].w == Approx(0.01));
    CHECK(colours[1].w > 0.015);
}

TEST_CASE(
    "A leaf gains what the gap beside it loses, and neither level ground nor the sky changes its light") {
    // The ground is seen from 1.7 m up, along rays that fall by 0.08, and by 0.005 more and less.
    const vec4 prominence = evaluate("prominence", R"(
        CameraBlock camera = CameraBlock(vec3(1, 0, 0), 800.0, vec3(0, 0, 1), 0.0, vec3(0, 1, 0), 0.0, vec2(0),
                                         ivec2(0), 2, 0u, ivec2(0));
        float leaf = kNearMetres / x;
        float gap = kNearMetres / (x + 0.1);
        vec3 ground = kNearMetres * vec3(0.08, 0.075, 0.085) / 1.7;
        return vec4(prominenceOf(camera, leaf, vec2(gap), 0.02), prominenceOf(camera, gap, vec2(leaf), 0.02),
                    prominenceOf(camera, ground.x, ground.yz, 0.1), prominenceOf(camera, leaf, vec2(0.0), 0.02));)",
                                     {5})
                                .front();
    CHECK((prominence.x > 0.5 && prominence.x < 1));
    CHECK(prominence.y == Approx(-prominence.x).margin(0.02));
    CHECK(prominence.z == Approx(0).margin(1e-3));
    CHECK(prominence.w == 0);
}

TEST_CASE("A white leaf reflects the sun by the cosine on one side, and passes it on from the other") {
    const std::vector<vec4> responses = evaluate("leaf_light", R"(
        LightBlock light = LightBlock(vec3(sqrt(1 - x * x), 0, x), 1.0, vec3(1), 1.0, vec3(1), 0u, vec3(0), 1.0,
                                      vec4[](vec4(0), vec4(0), vec4(0), vec4(1)));
        PlantResponse leaf = respond(light, PlantPoint(vec3(1), 1.0, vec3(0, 0, 1), 1.0, 1.0, 0.0), 0.5, vec3(0, 1, 0));
        PlantResponse wax = respond(light, PlantPoint(vec3(0), 1.0, vec3(0, 0, 1), 1.0, 1.0, 0.0), 0.5, vec3(0, 1, 0));
        return vec4(leaf.reflected.g - wax.reflected.g, leaf.transmitted.g, 0, 0);)",
                                                 {1, 0.5F, -1});
    CHECK(responses[0].x == Approx(1));
    CHECK(responses[1].x == Approx(responses[0].x / 2));
    CHECK(responses[0].y == 0);
    CHECK(responses[2].x == 0);
    CHECK(responses[2].y == Approx(0.55));
}

TEST_CASE("A leaf glints where it mirrors the sun, and a crowd of leaves has no such spot") {
    const std::vector<vec4> glints = evaluate("leaf_light", R"(
        vec3 toSun = vec3(0.8, 0, 0.6);
        return vec4(leafGlint(vec3(0, 0, x), 1.0, toSun, vec3(-0.8, 0, 0.6)), leafGlint(vec3(0, 0, x), 1.0, toSun, toSun), 0, 0);)",
                                              {1, 0.1F});
    CHECK(glints[0].x > 20 * glints[0].y);
    CHECK(glints[1].x < 2 * glints[1].y);
}

TEST_CASE("A stand lets as much light straight through as its crowns leave open") {
    const std::vector<float> covers{0, 0.3F, 0.9F};
    const std::vector<vec4> open = evaluate("stand", R"(
        LandBlock land;
        land.leafOpacity = land.crownAspect = vec4(1);
        vec3 up = vec3(0, 0, 1);
        return vec4(exp(-standDepth(land, x, 0.5) * standPath(land, up, up, 0.5)));)",
                                            covers);
    for (size_t index = 0; index < covers.size(); ++index)
        CHECK(open[index].x == Approx(1 - covers[index]).margin(1e-4));
}

TEST_CASE("A ball of fog is as deep as the integral of its density") {
    const std::vector<vec4> depths = evaluate("fog", R"(
        FogBall ball = FogBall(vec3(0, 100, 0), 0.03, vec3(0.1), 0.0);
        return vec4(volumeDepth(FogPath(vec3(0), vec3(0, 1, 0), x), ball));)",
                                              {80, 100, 500});
    CHECK(depths[0].x == 0);
    CHECK(depths[1].x == Approx(0.03 * 10 * 2 / 3));
    CHECK(depths[2].x == Approx(0.03 * 10 * 4 / 3));
}

TEST_CASE("A lit pixel keeps its colour on the way to the air, by day and by night") {
    const std::vector<float> levels{1e-7F, 1, 60};
    const std::vector<vec4> sums =
        evaluate("lit_pixel",
                 "return unpackLit(packLit(LitPixel(vec4(x * vec3(0.2, 1, 0.05), 0.75), 1e4))).sum;", levels);
    for (size_t index = 0; index < levels.size(); ++index) {
        CHECK(glm::distance(vec3(sums[index]) / levels[index], vec3(0.2F, 1, 0.05F)) < 1e-4);
        CHECK(sums[index].a == 0.75F);
    }
}

TEST_CASE("The film's curve rises from black to white") {
    const std::vector<vec4> greys =
        evaluate("film", "return vec4(filmic(vec3(x)), 0);", {0, 0.01F, 0.18F, 1, 100});
    CHECK(greys.front().g < 1e-6);
    CHECK(greys.back().g == 1);
    CHECK(std::ranges::is_sorted(greys, {}, [](const vec4& grey) { return grey.g; }));
}

TEST_CASE("The film leaves grey as grey, and makes a dull green richer") {
    const vec4 grey = evaluate("film", "return vec4(filmic(vec3(x)), 0);", {0.18F}).front();
    CHECK(grey.r == Approx(grey.b).epsilon(1e-3));
    const vec4 green =
        evaluate("film", "return vec4(inCameraColours(x * vec3(0.7, 1, 0.5)), 0);", {0.1F}).front();
    CHECK(green.b / green.g < 0.42);
}

TEST_CASE("The film shows a green paler in the sun than in the shade, and leaves the sky's blue alone") {
    const std::vector<vec4> greens =
        evaluate("film", "return vec4(filmic(x * vec3(0.7, 1, 0.45)), 0);", {0.06F, 0.5F});
    CHECK(greens[1].b / greens[1].g > 1.5 * greens[0].b / greens[0].g);
    const vec4 sky =
        evaluate("film", "return vec4(withGreensBalanced(x * vec3(0.3, 0.55, 1)), 0);", {0.7F}).front();
    CHECK(sky.b == Approx(0.7));
}

}  // namespace verdure::test
