#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace verdure {

/// A date, a time of day, or both, as ISO 8601 gives them.
struct Moment {
    std::optional<int> daysSince1970;
    std::optional<int> secondsOfDay;
    std::optional<int> utcOffsetMinutes;  ///< Without one, the time is local mean solar time.

    /// Takes the date or the time of day that this lacks from `other`.
    Moment completedBy(const Moment& other) const;
    bool operator==(const Moment&) const = default;
};

/// Reads "2026-07-01T17:30:15-06:00", "2026-07-01" or "17:30". Empty for anything else.
std::optional<Moment> parseMoment(std::string_view text);
std::string formatMoment(const Moment& moment);

/// 0 on the first of January.
int dayOfYear(int daysSince1970);

}  // namespace verdure
