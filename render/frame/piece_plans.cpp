#include "render/frame/piece_plans.hpp"

namespace verdure {

PiecePlans::PiecePlans(const Placement& placement, PlanView view, std::vector<Camera> windows,
                       const Deadline& deadline, const std::function<void(size_t, const FramePlan&)>& visit)
    : placement_(placement), view_(std::move(view)), windows_(std::move(windows)) {
    // This goes backwards, so the plans that are drawn first are the last that the caches would drop.
    for (size_t left = windows_.size(); left > 0;) {
        first_ = planAt(left - 1, deadline);
        if (first_->coarsening != coarsening_) {
            coarsening_ = first_->coarsening;
            demand_ = {};
            left = windows_.size();
        } else {
            demand_.add(*first_, view_.limits);
            visit(--left, *first_);
        }
    }
}

void PiecePlans::Demand::add(const FramePlan& plan, const PlanLimits& limits) {
    meshSizeClasses = std::min(meshSizeClasses, plan.plants.meshes.sizeClassesThatFit);
    const std::vector<float>& bladeScales = plan.grass.bladePixelsPerMetre;
    if (bladeScales.size() > limits.bladeClumps)
        leastBladePixelsPerMetre = std::max(leastBladePixelsPerMetre, bladeScales[limits.bladeClumps - 1]);
    variants.insert(plan.plants.variants.begin(), plan.plants.variants.end());
    for (const auto& [variant, sizeClass] : plan.plants.meshes.sizeClassOfVariant) {
        uint32_t& largest = sizeClassOfVariant.try_emplace(variant, sizeClass).first->second;
        largest = std::min(largest, sizeClass);
    }
}

std::shared_ptr<const FramePlan> PiecePlans::planAt(size_t window, const Deadline& deadline) const {
    PlanView view = view_;
    view.camera = windows_[window];
    return planOf(placement_, view, coarsening_, deadline);
}

DecidedPlan PiecePlans::at(size_t window, const Deadline& deadline) const {
    const std::shared_ptr<const FramePlan> plan = window == 0 ? first_ : planAt(window, deadline);
    const size_t asBlades = std::ranges::count_if(plan->grass.bladePixelsPerMetre, [&](float scale) {
        return scale >= demand_.leastBladePixelsPerMetre;
    });
    // An orthographic camera sees all clumps at one scale, so only the limit can part them.
    return {plan, demand_.meshSizeClasses, std::min(asBlades, view_.limits.bladeClumps)};
}

std::set<Variant> PiecePlans::meshVariants() const {
    std::set<Variant> variants;
    for (const auto& [variant, sizeClass] : demand_.sizeClassOfVariant) {
        if (sizeClass < demand_.meshSizeClasses) variants.insert(variant);
    }
    return variants;
}

}  // namespace verdure
