#pragma once

#include <optional>
#include <string>

namespace verdure::cli {

/// One machine's part of a run. Items are dealt out in turn, so that slow stretches are shared.
class Shard {
public:
    /// Takes the value of --shard. Without one, the shard is the whole run.
    explicit Shard(const std::optional<std::string>& text);

    bool isGiven() const { return isGiven_; }
    bool takes(size_t item) const { return item % count_ == index_; }
    /// How many of so many items it takes.
    size_t shareOf(size_t items) const { return (items + count_ - 1 - index_) / count_; }

private:
    bool isGiven_;
    size_t index_ = 0;
    size_t count_ = 1;
};

}  // namespace verdure::cli
