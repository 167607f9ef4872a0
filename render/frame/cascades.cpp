#include "render/frame/cascades.hpp"

namespace verdure {
namespace {

constexpr int kGridCells = 24;
constexpr double kInfinity = std::numeric_limits<double>::infinity();
/// A cascade's texel suits the pixels at this share of its reach.
constexpr double kTypicalDepthShare = 0.6;
/// Room for a receiver to be moved past its own card.
constexpr double kDepthMarginMetres = 60;

/// Under a low sun every tree for miles lies in the rays' way; the far ones add only cost.
double casterReachMetres(double texelMetres) {
    return glm::clamp(2500 * texelMetres, 150.0, 1000.0);
}

/// The depths at which a camera that looks down may see a box. A wide, flat box spans far more depths than
/// that.
Interval depthsSeenOf(const Frustum& frustum, const Box3& box) {
    const std::array<dvec3, 8> corners = frustum.corners({0, 1});
    const Interval whole = frustum.depthsOf(box);
    Interval seen{kInfinity, -kInfinity};
    for (size_t ray = 0; ray < 4; ++ray) {
        const double fall = corners.at(ray).z - corners.at(ray + 4).z;
        if (fall <= 0) return whole;
        seen = {std::min(seen.low, (corners.at(ray).z - box.max.z) / fall),
                std::max(seen.high, (corners.at(ray).z - box.min.z) / fall)};
    }
    return {std::max(whole.low, seen.low - 1), std::min(whole.high, seen.high + 1)};
}

std::vector<Box3> receiversWithin(const Frustum& frustum, const SunSpace& space,
                                  std::span<const Box3> receivers, const Interval& slice) {
    std::vector<Box3> parts;
    for (const Box3& receiver : receivers) {
        const Interval depths = depthsSeenOf(frustum, receiver);
        if (depths.low > depths.high || !depths.overlaps(slice)) continue;
        Box3 inWorld;
        Box3 inSunSpace;
        for (const dvec3& corner :
             frustum.corners({std::max(depths.low, slice.low), std::min(depths.high, slice.high)})) {
            inWorld.add(corner);
            inSunSpace.add(corner * space.axes());
        }
        if (!receiver.overlaps(inWorld)) continue;
        const Box3 part = space.boundsOf(receiver.clippedTo(inWorld)).clippedTo(inSunSpace);
        if (!part.empty()) parts.push_back(part);
    }
    return parts;
}

double reachMetres(const Camera& camera, const CascadeRules& rules) {
    return camera.pixelScale / rules.fadedPixelsPerMetre;
}

/// From the sun's space, with the eye at its origin, to [0, 1] across the cascade's bounds.
std::pair<dvec3, dvec3> unitScaleAndOffset(const Cascade& cascade, const SunSpace& space, const dvec3& eye) {
    return {1.0 / cascade.bounds.size(), (eye * space.axes() - cascade.bounds.min) / cascade.bounds.size()};
}

}  // namespace

SunSpace::SunSpace(const dvec3& toSun) {
    const dvec3 right = toSun.z > 0.999999 ? dvec3(1, 0, 0) : glm::normalize(dvec3(-toSun.y, toSun.x, 0));
    axes_ = {right, glm::cross(toSun, right), toSun};
}

Box3 SunSpace::boundsOf(const Box3& world) const {
    Box3 bounds;
    for (int axis = 0; axis < 3; ++axis) {
        const Interval extent = extentAlong(world, axes_[axis]);
        bounds.min[axis] = extent.low;
        bounds.max[axis] = extent.high;
    }
    return bounds;
}

template <typename Visit>
bool ShadowArea::anyCell(const Box3& box, Visit visit) const {
    const auto cellOf = [&](const dvec3& point) {
        return ivec2(
            glm::clamp((point - bounds_.min) / bounds_.size() * double{kGridCells}, 0.0, kGridCells - 1.0));
    };
    const ivec2 first = cellOf(box.min);
    const ivec2 last = cellOf(box.max);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            if (visit(x, y)) return true;
        }
    }
    return false;
}

ShadowArea::ShadowArea(const std::vector<Box3>& receivers, double texelMetres)
    : texelMetres_(texelMetres), depths_(ivec2(kGridCells), {kInfinity, -kInfinity}) {
    for (const Box3& receiver : receivers) {
        bounds_.add(receiver.min - 2 * texelMetres);
        bounds_.add(receiver.max + 2 * texelMetres);
    }
    for (const Box3& receiver : receivers) {
        anyCell(receiver, [&](int x, int y) {
            Interval& depths = depths_.at(x, y);
            depths = {std::min(depths.low, receiver.min.z), std::max(depths.high, receiver.max.z)};
            return false;
        });
    }
}

bool ShadowArea::isShadedBy(const Box3& caster) const {
    const Box3 shadow{caster.min - dvec3(0, 0, casterReachMetres(texelMetres_)), caster.max};
    return shadow.overlaps(bounds_) && anyCell(shadow, [&](int x, int y) {
               return depths_.at(x, y).overlaps({shadow.min.z, shadow.max.z});
           });
}

std::vector<ShadowArea> shadowAreas(const Frustum& frustum, const SunSpace& space,
                                    std::span<const Box3> receivers, const CascadeRules& rules) {
    const Camera& camera = frustum.camera();
    std::vector<ShadowArea> areas;
    const auto add = [&](const Interval& slice, double texelMetres) {
        areas.emplace_back(receiversWithin(frustum, space, receivers, slice),
                           std::min(std::max(texelMetres, rules.texelMetres.low), rules.texelMetres.high));
    };
    if (camera.orthographic) {
        if (camera.pixelScale > rules.fadedPixelsPerMetre)
            add({0, kInfinity}, rules.texelPixels / camera.pixelScale);
        return areas;
    }
    double reach = reachMetres(camera, rules);
    for (bool last = false; !last; reach /= gpu::kCascadeRatio) {
        const double texel = rules.texelPixels * kTypicalDepthShare * reach / camera.pixelScale;
        last = texel < 1.5 * rules.texelMetres.low || areas.size() + 1 == gpu::kMaxCascades;
        add({last ? 0 : reach / (gpu::kCascadeRatio * gpu::kCascadeOverlap), reach}, texel);
    }
    return areas;
}

Cascade fitCascade(const ShadowArea& area, const Box3& casters) {
    const Box2 wanted = Box2{area.bounds().min, area.bounds().max}.clippedTo({casters.min, casters.max});
    if (wanted.empty()) return {};
    // Whole pairs of texels, which keeps the pattern of partial coverage in place too.
    constexpr double kRoomTexels = gpu::kCascadeTexels - 2 * Cascade::kBorderTexels - 6;
    const dvec2 pair = 2.0 * glm::max(wanted.size() / kRoomTexels, area.texelMetres());
    const dvec2 first = glm::floor(wanted.min / pair);
    const dvec2 end = glm::floor(wanted.max / pair) + 1.0;
    return {{{first * pair, area.bounds().min.z - 1}, {end * pair, area.bounds().max.z + kDepthMarginMetres}},
            2 * ivec2(end - first)};
}

mat4 clipFromWorld(const Cascade& cascade, const SunSpace& space, const dvec3& eye) {
    const auto [scale, offset] = unitScaleAndOffset(cascade, space, eye);
    const dmat3& axes = space.axes();
    return glm::transpose(dmat4(dvec4(2 * scale.x * axes[0], 2 * offset.x - 1),
                                dvec4(2 * scale.y * axes[1], 2 * offset.y - 1),
                                dvec4(scale.z * axes[2], offset.z), dvec4(0, 0, 0, 1)));
}

gpu::ShadowBlock describeCascades(std::span<const Cascade> cascades, const SunSpace& space,
                                  const Camera& camera, const CascadeRules& rules) {
    gpu::ShadowBlock block{
        .right = space.axes()[0],
        .reachMetres = static_cast<float>(reachMetres(camera, rules)),
        .up = space.axes()[1],
        .lastCascade = static_cast<float>(std::max(std::ssize(cascades) - 1, ptrdiff_t{0})),
        .toSun = space.axes()[2],
        .fadedPixelsPerMetre = static_cast<float>(rules.fadedPixelsPerMetre)};
    for (size_t index = 0; index < cascades.size(); ++index) {
        const auto [scale, offset] = unitScaleAndOffset(cascades[index], space, camera.eye);
        const dvec3 used(dvec2(cascades[index].texels) / double{gpu::kCascadeTexels}, 1);
        block.scales[index] = vec4(scale * used, cascades[index].texelMetres());
        block.offsets[index] =
            vec4(offset * used + dvec3(dvec2(Cascade::kBorderTexels) / double{gpu::kCascadeTexels}, 0),
                 (cascades[index].readTexels() - 1.0) / gpu::kCascadeTexels);
    }
    return block;
}

}  // namespace verdure
