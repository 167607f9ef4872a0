#include "render/output/codec/picture.hpp"

#include <gdal.h>

#include "render/core/files.hpp"
#include "render/geo/gdal.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_folder.hpp"

namespace verdure {
namespace {

/// As another program reads it.
Image decoded(const std::string& bytes) {
    const test::TemporaryFolder folder;
    writeFileWhole(folder / "picture", bytes);
    startGdal();
    const std::unique_ptr<void, decltype(&GDALClose)> file(
        GDALOpen((folder / "picture").c_str(), GA_ReadOnly), &GDALClose);
    REQUIRE(file);
    Image image({GDALGetRasterXSize(file.get()), GDALGetRasterYSize(file.get())}, u8vec4(255));
    REQUIRE(GDALDatasetRasterIO(file.get(), GF_Read, 0, 0, image.width(), image.height(),
                                image.values().data(), image.width(), image.height(), GDT_Byte,
                                GDALGetRasterCount(file.get()), nullptr, 4, 4 * image.width(), 1) == CE_None);
    return image;
}

/// Redder to the right, greener downwards, and of the given alpha in its lower half.
Image ramps(uint8_t alpha) {
    Image image({67, 48});
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x)
            image.at(x, y) = u8vec4(3 * x, 5 * y, 40, y < 24 ? 255 : alpha);
    }
    return image;
}

float colourDistance(u8vec4 a, u8vec4 b) {
    return glm::distance(vec4(a), vec4(b));
}

}  // namespace

TEST_CASE("A PNG holds every byte, with alpha or without") {
    const Image image = ramps(GENERATE(255, 100, 0));
    CHECK(decoded(encodePng(image)) == image);
}

TEST_CASE("A JPEG is close, and white where the picture is clear") {
    const Image image = decoded(encodeJpeg(ramps(0)));
    CHECK(colourDistance(image.at(50, 8), {150, 40, 40, 255}) < 6);
    CHECK(colourDistance(image.at(50, 42), u8vec4(255)) < 6);
}

TEST_CASE("A WebP is close, and keeps alpha") {
    const Image image = decoded(encodeWebp(ramps(100)));
    CHECK(colourDistance(image.at(50, 8), {150, 40, 40, 255}) < 8);
    CHECK(image.at(50, 42).a == 100);
    CHECK_THROWS_WITH(encodeWebp(Image({16384, 1})), mentions("at most 16383"));
}

}  // namespace verdure
