#pragma once

#include <future>
#include <list>

#include "render/places/place_sources.hpp"
#include "server/service/gate.hpp"
#include "server/service/listed_scene.hpp"

namespace verdure::service {

/// A place was asked of a server that may make no connection.
class OfflineError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The places that a server has been asked for lately. It is safe across threads.
class OpenPlaces {
public:
    /// With no sources, every place is refused.
    explicit OpenPlaces(std::optional<PlaceSources> sources) : sources_(std::move(sources)) {}

    bool isOnline() const { return sources_.has_value(); }

    /// Opens a place on this thread, unless it is open or another thread is opening it. Throws InputError
    /// for a bad name, OfflineError, SourceError, and OverloadError if too many wait their turn.
    std::shared_ptr<const ListedScene> get(const std::string& name);

private:
    struct Opened;
    using Opening = std::shared_future<std::shared_ptr<const Opened>>;

    std::shared_ptr<const Opened> findHeld(const std::string& id);
    std::shared_ptr<const Opened> open(const Place& place);
    void finishOpening(const std::string& id, const std::shared_ptr<const Opened>& opened);

    static constexpr size_t kMostOpening = 3;
    static constexpr size_t kMostWaiting = 32;

    std::optional<PlaceSources> sources_;
    Gate turns_{kMostOpening, kMostWaiting};
    std::mutex mutex_;
    std::map<std::string, Opening> opening_;
    std::list<std::shared_ptr<const Opened>> held_;  ///< The one that was used last comes first.
};

}  // namespace verdure::service
