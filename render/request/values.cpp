#include "render/request/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/geo/crs.hpp"

namespace verdure {
namespace {

/// NaN unless all of the text, but for spaces round it, is one number.
double toNumber(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? value : std::nan("");
}

}  // namespace

void Argument::fail(std::string_view problem) const {
    const std::string shown = name.empty() ? "''" : excerpt(name);
    throw InputError(fmt::format("{}: {}", shown, problem), shown);
}

void Argument::failExpecting(std::string_view wanted) const {
    fail(fmt::format("expected {}, found '{}'", wanted, excerpt(text)));
}

double Argument::number(Limits limits) const {
    const double value = toNumber(text);
    if (value >= limits.low && value <= limits.high) return value;
    failExpecting(fmt::format("a number from {} to {}", limits.low, limits.high));
}

int64_t Argument::integer(Limits limits) const {
    const double value = toNumber(text);
    if (value >= limits.low && value <= limits.high && value == std::floor(value)) return std::llround(value);
    failExpecting(fmt::format("a whole number from {} to {}", limits.low, limits.high));
}

std::vector<double> Argument::numbers(size_t fewest, size_t most, std::string_view form) const {
    std::vector<double> values;
    for (size_t start = 0; start <= text.size() && values.size() <= most;) {
        const size_t end = std::min(text.find(',', start), text.size());
        values.push_back(toNumber(std::string_view(text).substr(start, end - start)));
        start = end + 1;
    }
    const bool finite = std::all_of(values.begin(), values.end(), [](double v) { return std::isfinite(v); });
    if (finite && values.size() >= fewest && values.size() <= most) return values;
    failExpecting(fmt::format("the numbers {}", form));
}

size_t Argument::choice(const std::vector<std::string>& choices) const {
    const auto found = std::find(choices.begin(), choices.end(), lowerCase(text));
    if (found != choices.end()) return static_cast<size_t>(found - choices.begin());
    fail(fmt::format("unknown value '{}'; {}", excerpt(text), suggestion(text, choices)));
}

Position Argument::position() const {
    constexpr Limits kHeightMetres{-12'000, 100'000'000};
    const std::vector<double> values = numbers(2, 3, "x,y[,h]");
    if (values.size() == 2) return {.at = {values[0], values[1]}};
    if (values[2] < kHeightMetres.low || values[2] > kHeightMetres.high) {
        failExpecting(fmt::format("a height from {} to {} m", kHeightMetres.low, kHeightMetres.high));
    }
    return {.at = {values[0], values[1]}, .heightMetres = values[2]};
}

dvec2 Argument::sunDegrees() const {
    const std::vector<double> values = numbers(2, 2, "azimuth,elevation");
    if (std::abs(values[0]) <= 360 && std::abs(values[1]) <= 90) return {values[0], values[1]};
    failExpecting("an azimuth from -360 to 360 degrees, then an elevation from -90 to 90");
}

Moment Argument::moment() const {
    if (const std::optional<Moment> parsed = parseMoment(text)) return *parsed;
    failExpecting("a date and time such as 2026-07-01T17:30 or 2026-07-01T17:30-06:00, a date, or HH:MM");
}

Background Argument::background() const {
    if (lowerCase(text) == "sky") return {Background::Kind::Sky};
    if (lowerCase(text) == "transparent") return {Background::Kind::Transparent};
    const std::string digits = text.substr(text.starts_with('#') ? 1 : 0);
    const char* const end = digits.data() + digits.size();
    uint32_t rgb = 0;
    if (digits.size() != 6 || std::from_chars(digits.data(), end, rgb, 16).ptr != end) {
        failExpecting("sky, transparent, or a colour as RRGGBB");
    }
    return {Background::Kind::Colour, u8vec4(rgb >> 16, rgb >> 8 & 255, rgb & 255, 255)};
}

std::string Argument::crsCode() const {
    if (!Crs::fromCode(text)) failExpecting("the code of a known CRS, such as EPSG:4326");
    return text;
}

uint32_t Argument::seed() const {
    return static_cast<uint32_t>(integer({0, std::numeric_limits<uint32_t>::max()}));
}

Arguments checkedArguments(const Arguments& arguments, const std::vector<std::string>& known) {
    Arguments kept;
    for (const Argument& argument : arguments) {
        if (argument.name.starts_with('_')) continue;
        if (!isAmong(argument.name, known)) {
            argument.fail("unknown parameter; " +
                          (known.empty() ? "none apply here" : suggestion(argument.name, known)));
        }
        const auto sameName = [&](const Argument& other) { return other.name == argument.name; };
        if (std::any_of(kept.begin(), kept.end(), sameName)) argument.fail("it is given twice");
        kept.push_back(argument);
    }
    return kept;
}

}  // namespace verdure
