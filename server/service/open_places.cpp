#include "server/service/open_places.hpp"

#include <fmt/core.h>

#include "render/places/place_scene.hpp"
#include "server/service/log.hpp"

namespace verdure::service {
namespace {

/// Their data count against the memory budget, like any scene's. This bounds the files that they keep open.
constexpr size_t kMostHeld = 16;
/// A place whose canopy heights failed is served for this long before they are asked for again.
constexpr double kStopgapSeconds = 20;

}  // namespace

struct OpenPlaces::Opened {
    Opened(const std::string& id, PlaceScene place)
        : rasters(std::move(place.rasters)),
          scene(id, std::move(place.file)),
          expiry(rasters.canopyFailure.empty() ? Deadline() : Deadline::after(kStopgapSeconds)) {}

    PlaceRasters rasters;
    ListedScene scene;
    Deadline expiry;

    /// Someone may have emptied the cache by hand.
    bool isStale() const {
        std::error_code ignored;
        return Deadline::Clock::now() > expiry.at || !std::filesystem::exists(rasters.folder.path, ignored);
    }
};

std::shared_ptr<const ListedScene> OpenPlaces::get(const std::string& name) {
    const Place place = placeNamed(name);
    const std::string id = place.name();
    if (!sources_)
        throw OfflineError(
            fmt::format("{} is a place, which needs a server that was started with --online", id));
    const auto sceneOf = [](const std::shared_ptr<const Opened>& opened) {
        return std::shared_ptr<const ListedScene>(opened, &opened->scene);
    };
    std::unique_lock lock(mutex_);
    if (const std::shared_ptr<const Opened> held = findHeld(id)) return sceneOf(held);
    // A deferred task runs on the first thread that waits for it, and the others share its result or error.
    Opening& shared = opening_[id];
    if (!shared.valid()) shared = std::async(std::launch::deferred, &OpenPlaces::open, this, place);
    const Opening opening = shared;
    lock.unlock();
    return sceneOf(opening.get());
}

std::shared_ptr<const OpenPlaces::Opened> OpenPlaces::findHeld(const std::string& id) {
    const auto found = std::ranges::find_if(held_, [&](const auto& each) { return each->scene.id() == id; });
    if (found == held_.end()) return nullptr;
    if ((*found)->isStale()) {
        held_.erase(found);
        return nullptr;
    }
    held_.splice(held_.begin(), held_, found);
    return held_.front();
}

std::shared_ptr<const OpenPlaces::Opened> OpenPlaces::open(const Place& place) try {
    const Gate::Ticket turn = turns_.enter(Deadline::after(sources_.value().timeLimitSeconds));
    auto opened = std::make_shared<const Opened>(place.name(), placeScene(place, sources_.value()));
    if (const std::string& failure = opened->rasters.canopyFailure; !failure.empty())
        logWarning(fmt::format("{} has no canopy heights for now: {}", place.name(), failure));
    finishOpening(place.name(), opened);
    return opened;
} catch (const DeadlineError&) {
    finishOpening(place.name(), nullptr);
    throw OverloadError("too many places are being opened; try again shortly");
} catch (...) {
    finishOpening(place.name(), nullptr);
    throw;
}

void OpenPlaces::finishOpening(const std::string& id, const std::shared_ptr<const Opened>& opened) {
    const std::scoped_lock lock(mutex_);
    opening_.erase(id);
    if (opened) held_.push_front(opened);
    if (held_.size() > kMostHeld) held_.pop_back();
}

}  // namespace verdure::service
