#include "server/service/gate.hpp"

namespace verdure::service {

void Gate::Leave::operator()(Gate* gate) const {
    const std::scoped_lock lock(gate->mutex_);
    gate->used_ -= weight;
    gate->wakeFirst();
}

Gate::Ticket Gate::enter(const Deadline& deadline, size_t weight) {
    std::unique_lock lock(mutex_);
    if (!line_.empty() || !fits(weight)) {
        if (line_.size() >= maxWaiting_) throw OverloadError::queueFull();
        const auto place = line_.emplace(line_.end());
        const bool admitted =
            waitFor(*place, lock, deadline, [&] { return place == line_.begin() && fits(weight); });
        line_.erase(place);
        wakeFirst();
        if (!admitted) giveUp(deadline);
    }
    used_ += weight;
    return {this, Leave{weight}};
}

void Gate::reweigh(Ticket& ticket, size_t weight) {
    const std::scoped_lock lock(mutex_);
    used_ = used_ - ticket.get_deleter().weight + weight;
    ticket.get_deleter().weight = weight;
    wakeFirst();
}

size_t Gate::waiting() const {
    const std::scoped_lock lock(mutex_);
    return line_.size();
}

void Gate::wakeFirst() {
    if (!line_.empty()) line_.front().notify_one();
}

}  // namespace verdure::service
