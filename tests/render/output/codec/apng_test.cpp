#include "render/output/codec/animation.hpp"

#include "render/output/codec/picture.hpp"
#include "render/species/paint/picture_file.hpp"
#include "tests/support/catch.hpp"

namespace verdure {
namespace {

size_t numberAt(const std::string& bytes, size_t start, size_t length = 4) {
    size_t number = 0;
    for (const char byte : bytes.substr(start, length)) number = 256 * number + static_cast<uint8_t>(byte);
    return number;
}

}  // namespace

TEST_CASE("An APNG's frames are numbered in order, and all have alpha unless it is opaque") {
    const Image first({5, 3}, {10, 20, 30, 255});
    const std::vector<Image> following{Image({5, 3}, {40, 50, 60, 70}), first};
    const auto writer = apngWriter({first.size(), 3, 12.5, /*opaque=*/false});
    for (const Image& frame : {first, following[0], following[1]}) writer->add(frame);
    const std::string bytes = writer->finish();
    CHECK(decodePicture(bytes, "it") == first);

    std::string order;
    size_t sequence = 0;
    for (size_t start = 8; start < bytes.size(); start += 12 + numberAt(bytes, start)) {
        const std::string type = bytes.substr(start + 4, 4);
        const std::string data = bytes.substr(start + 8, numberAt(bytes, start));
        order += type + " ";
        if (type == "IHDR") CHECK(data[9] == 6);
        if (type == "acTL")
            CHECK(std::pair(numberAt(data, 0), numberAt(data, 4)) == std::pair<size_t, size_t>(3, 0));
        if (type == "fcTL") CHECK(2 * numberAt(data, 22, 2) == 25 * numberAt(data, 20, 2));
        if (type == "fcTL" || type == "fdAT") CHECK(numberAt(data, 0) == sequence++);
        if (type == "fdAT")
            CHECK(encodePng(following[sequence / 2 - 1], false).find(data.substr(4)) != std::string::npos);
    }
    CHECK(order == "IHDR sRGB acTL fcTL IDAT fcTL fdAT fcTL fdAT IEND ");
}

}  // namespace verdure
