#include "render/gl/program.hpp"
#include <glad/gl.h>
#include "render/core/embedded.hpp"
#include "render/core/error.hpp"
#include "render/self_test.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/studio.hpp"

namespace verdure::test {

TEST_CASE("A shader's error names its real file and line") {
    const gl::Context context({});
    const std::string source =
        "#version 450\n#include \"shaders/lib/math.glsl\"\nvoid main() {\n    nonsense();\n}\n";
    CHECK_THROWS_WITH(gl::linkProgram({{"made/up.comp", source, "A B"}}), mentions("made/up.comp:4"));

    // With this macro, the constant's line in the included file is no longer GLSL.
    const std::string_view math = findEmbedded("shaders/lib/math.glsl").value();
    const auto line = 1 + std::ranges::count(math.substr(0, math.find("const float kPi")), '\n');
    CHECK_THROWS_WITH(gl::linkProgram({{"made/up.comp", source, "kPi"}}),
                      mentions(fmt::format("shaders/lib/math.glsl:{}", line)));
}

TEST_CASE("NVIDIA's way of giving a place is rewritten too") {
    const gl::ShaderText text("made/up.comp", "#version 450\nfirst\nsecond\n", "A");
    CHECK(text.withRealPlaces("0(4) : error C0000: syntax error") ==
          "made/up.comp:3 : error C0000: syntax error\n");
}

// Lavapipe's stray writes crash only now and then, so this checks what prevents them: see uniforms.glsl.
TEST_CASE("For lavapipe, every uniform block is read through an index") {
    for (const EmbeddedFile& file : embeddedFiles()) {
        if (!file.path.starts_with("shaders/") || file.path == "shaders/frame/uniforms.glsl") continue;
        INFO(file.path);
        CHECK(file.text.find("layout(std140") == std::string_view::npos);
    }
    const gl::Context context({});
    const std::string source =
        "#version 450\n#include \"shaders/frame/uniforms.glsl\"\nlayout(local_size_x = 1) in;\nvoid main() "
        "{}\n";
    const gl::Name program = gl::linkProgram({{"made/up.comp", source, "LAVAPIPE"}});
    GLint uniforms = 0;
    glGetProgramiv(program.get(), GL_ACTIVE_UNIFORMS, &uniforms);
    CHECK(uniforms > 100);
    for (GLint index = 0; index < uniforms; ++index) {
        std::array<char, 100> name{};
        glGetActiveUniformName(program.get(), index, name.size(), nullptr, name.data());
        CHECK_THAT(name.data(), Catch::Matches(R"(bound\w+\[0\]\..*)"));
    }
}

TEST_CASE("The renderer's self-test links every shader file, and passes on both paths") {
    const gl::Context context({}, GENERATE(gl::Profile::Fastest, gl::Profile::Core));
    Renderer renderer(context);
    std::vector<std::string> linked;
    for (const bool compute : {false, true})
        std::ranges::copy(Renderer(context, DrawingPolicy{.prefersCompute = compute}).linkEveryProgram(),
                          std::back_inserter(linked));
    size_t stages = 0;
    for (const EmbeddedFile& file : embeddedFiles()) {
        const std::filesystem::path path = file.path;
        if (*path.begin() != "shaders" || path.extension() == ".glsl" || path.extension() == ".h") continue;
        CHECK_THAT(linked, Catch::VectorContains(path.lexically_relative("shaders").string()));
        ++stages;
    }
    CHECK(stages > 30);
    CHECK_NOTHROW(testRenderer(renderer, context.device()));

    glEnable(GL_RASTERIZER_DISCARD);  // This stands for a driver that draws nothing.
    CHECK_THROWS_AS(testRenderer(renderer, context.device()), DeviceError);
}

TEST_CASE("A driver's warning is reported once, and fails nothing") {
    static std::vector<std::string> warnings;
    gl::onDriverWarning([](const std::string& warning) { warnings.push_back(warning); });
    const gl::Context context({});
    glDebugMessageControl(GL_DEBUG_SOURCE_APPLICATION, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
    for (int again = 0; again < 2; ++again)
        glDebugMessageInsert(GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR, 7,
                             GL_DEBUG_SEVERITY_HIGH, -1, "take care");
    CHECK_NOTHROW(context.checkErrors());
    CHECK(warnings == std::vector<std::string>{"the OpenGL driver says: take care"});
}

}  // namespace verdure::test
