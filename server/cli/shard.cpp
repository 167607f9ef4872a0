#include "server/cli/shard.hpp"

#include <regex>

#include "render/request/values.hpp"

namespace verdure::cli {

Shard::Shard(const std::optional<std::string>& text) : isGiven_(text.has_value()) {
    if (!text) return;
    if (std::smatch parts; std::regex_match(*text, parts, std::regex(R"((\d{1,6})/(\d{1,6}))"))) {
        index_ = std::stoul(parts[1]);
        count_ = std::stoul(parts[2]);
        if (index_ < count_) return;
    }
    Argument{"--shard", *text}.failExpecting("I/N, where I counts from 0 and is below N, such as 0/4");
}

}  // namespace verdure::cli
