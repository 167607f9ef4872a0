#include "render/request/overlay.hpp"

#include "render/request/parameters.hpp"

namespace verdure {
namespace {

void yieldCamera(Request& base, const Request& over) {
    if (over.eye) {
        base.eyeAbove.reset();
        base.distanceMetres.reset();
        if (over.aimsCamera()) base.target.reset();
    }
    if (over.target) {
        base.targetAbove.reset();
        if (over.aimsCamera() || over.distanceMetres) base.eye.reset();
    }
    if (over.placesCamera() && (over.eye || base.eye) && (over.target || base.target)) {
        base.headingDegrees.reset();
        base.pitchDegrees.reset();
    }
    base.crs.reset();  // Its positions keep their own; this one is for the answer.
}

void yieldLens(Request& base, const Request& over) {
    if (over.setsFieldOfView() || over.spanMetres) {
        base.fovDegrees.reset();
        base.hfovDegrees.reset();
        base.focalLengthMillimetres.reset();
    }
    if (over.setsFieldOfView() || over.projection == Projection::Perspective) base.spanMetres.reset();
    if (over.projection != Projection::Orthographic) return;
    if (over.spanMetres) base.distanceMetres.reset();
    if (over.pitchDegrees == -90) base.headingDegrees.reset();  // A map has north up.
}

void yieldTime(Request& base, const Request& over) {
    if (!over.time) return;
    base.sunDegrees.reset();
    if (over.time->daysSince1970) base.season.reset();
}

}  // namespace

Request overlay(Request base, const Request& over) {
    yieldCamera(base, over);
    yieldLens(base, over);
    yieldTime(base, over);
    const Moment baseTime = base.time.value_or(Moment{});
    for (const Parameter& parameter : viewParameters()) parameter.copy(over, base);
    if (over.time) base.time = over.time->completedBy(baseTime);
    return base;
}

}  // namespace verdure
