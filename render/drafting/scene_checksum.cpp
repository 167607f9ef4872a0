#include "render/drafting/scene_checksum.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/hash.hpp"
#include "render/core/json_reader.hpp"
#include "render/output/codec/json_text.hpp"

namespace verdure {
namespace {

constexpr const char* kChecksumKey = "init_checksum";

}  // namespace

std::string withChecksum(const std::string& draftText) {
    OrderedJson json = OrderedJson::parse(draftText);
    json[kChecksumKey] = fmt::format("{:016x}", hashBytes(jsonText(json)));
    return jsonText(json);
}

Authorship authorshipOf(const std::string& text) {
    try {
        JsonReader::parse(text, "");  // It refuses a depth that would overflow the stack below.
    } catch (const InputError&) {
        return Authorship::Hand;
    }
    OrderedJson json = OrderedJson::parse(text, nullptr, /*allow_exceptions=*/false);
    if (!json.is_object() || jsonText(json) != text) return Authorship::Hand;
    if (json.erase(kChecksumKey) > 0)
        return withChecksum(jsonText(json)) == text ? Authorship::Init : Authorship::Hand;
    return json.contains("seed") && json.contains("defaults") ? Authorship::Unknown : Authorship::Hand;
}

}  // namespace verdure
