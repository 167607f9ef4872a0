#include "render/request/moment.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cstdlib>

namespace verdure {
namespace {

using std::chrono::days, std::chrono::sys_days, std::chrono::year_month_day;

/// Consumes text from the left, and remembers whether anything was not as expected.
class Scanner {
public:
    explicit Scanner(std::string_view text) : rest_(text) {}

    bool atEnd() const { return rest_.empty(); }
    bool succeeded() const { return valid_ && atEnd(); }
    bool atDigit() const { return !atEnd() && rest_.front() >= '0' && rest_.front() <= '9'; }
    void require(bool condition) { valid_ = valid_ && condition; }

    bool skipOneOf(std::string_view letters) {
        if (atEnd() || letters.find(rest_.front()) == std::string_view::npos) return false;
        rest_.remove_prefix(1);
        return true;
    }

    int digits(int count, int highest) {
        int value = 0;
        for (; count > 0 && atDigit(); --count, rest_.remove_prefix(1))
            value = 10 * value + (rest_.front() - '0');
        require(count == 0 && value <= highest);
        return value;
    }

private:
    std::string_view rest_;
    bool valid_ = true;
};

int scanDate(Scanner& text) {
    const std::chrono::year year(text.digits(4, 9999));
    text.require(text.skipOneOf("-"));
    const std::chrono::month month(text.digits(2, 12));
    text.require(text.skipOneOf("-"));
    const year_month_day date = year / month / text.digits(2, 31);
    text.require(date.ok());
    return static_cast<int>(sys_days(date).time_since_epoch().count());
}

int scanTimeOfDay(Scanner& text) {
    int hours = text.digits(1, 9);
    if (text.atDigit()) hours = 10 * hours + text.digits(1, 9);
    text.require(hours < 24);
    int seconds = 3600 * hours;
    text.require(text.skipOneOf(":"));
    seconds += 60 * text.digits(2, 59);
    if (!text.skipOneOf(":")) return seconds;
    seconds += text.digits(2, 59);
    if (!text.skipOneOf(".")) return seconds;
    text.require(text.atDigit());
    while (text.atDigit()) text.digits(1, 9);  // In a second the sun moves by 0.004 degrees.
    return seconds;
}

int scanOffset(Scanner& text) {
    if (text.skipOneOf("Zz")) return 0;
    const bool west = text.skipOneOf("-");
    text.require(west || text.skipOneOf("+ "));  // A query string turns a plus into a space.
    int minutes = 60 * text.digits(2, 14);
    if (text.skipOneOf(":") || !text.atEnd()) minutes += text.digits(2, 59);
    return west ? -minutes : minutes;
}

}  // namespace

Moment Moment::completedBy(const Moment& other) const {
    const Moment& clock = secondsOfDay ? *this : other;
    return {daysSince1970 ? daysSince1970 : other.daysSince1970, clock.secondsOfDay, clock.utcOffsetMinutes};
}

std::optional<Moment> parseMoment(std::string_view text) {
    Scanner scanner(text);
    Moment moment;
    const bool hasDate = text.find_first_of("-:") == 4;
    if (hasDate) moment.daysSince1970 = scanDate(scanner);
    if (!hasDate || scanner.skipOneOf("Tt ")) {
        moment.secondsOfDay = scanTimeOfDay(scanner);
        if (!scanner.atEnd()) moment.utcOffsetMinutes = scanOffset(scanner);
    }
    return scanner.succeeded() ? std::optional(moment) : std::nullopt;
}

std::string formatMoment(const Moment& moment) {
    std::string text;
    if (moment.daysSince1970) {
        const year_month_day date{sys_days(days(*moment.daysSince1970))};
        text += fmt::format("{:04}-{:02}-{:02}{}", int{date.year()}, unsigned{date.month()},
                            unsigned{date.day()}, moment.secondsOfDay ? "T" : "");
    }
    if (moment.secondsOfDay) {
        const int seconds = *moment.secondsOfDay;
        text += fmt::format("{:02}:{:02}", seconds / 3600, seconds / 60 % 60);
        if (seconds % 60 != 0) text += fmt::format(":{:02}", seconds % 60);
    }
    if (const std::optional<int> offset = moment.utcOffsetMinutes) {
        text += fmt::format("{}{:02}:{:02}", *offset < 0 ? '-' : '+', std::abs(*offset) / 60,
                            std::abs(*offset) % 60);
    }
    return text;
}

int dayOfYear(int daysSince1970) {
    const sys_days day{days(daysSince1970)};
    return static_cast<int>((day - sys_days(year_month_day(day).year() / 1 / 1)).count());
}

}  // namespace verdure
