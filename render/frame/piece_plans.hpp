#pragma once

#include "render/frame/frame_plan.hpp"

namespace verdure {

/// A plan, with what its picture has decided for all its pieces.
struct DecidedPlan {
    std::shared_ptr<const FramePlan> plan;
    uint32_t meshSizeClasses;  ///< Only plants in the classes before this one may be meshes.
    size_t clumpsAsBlades;     ///< The first so many of the plan's clumps.
};

/// Plans the windows of one picture alike. Wherever one of them would exceed a limit, all of them give way,
/// so that no seam shows between them.
class PiecePlans {
public:
    /// Plans each window at least once, and calls `visit` with its index and its plan. The last visit to a
    /// window is the one that counts. Only the caches keep the plans, since a large picture's would not fit.
    PiecePlans(const Placement& placement, PlanView view, std::vector<Camera> windows,
               const Deadline& deadline, const std::function<void(size_t, const FramePlan&)>& visit);

    size_t size() const { return windows_.size(); }
    DecidedPlan at(size_t window, const Deadline& deadline) const;

    const Coarsening& coarsening() const { return coarsening_; }
    /// The variants that any window draws, and those that any draws as meshes.
    const std::set<Variant>& variants() const { return demand_.variants; }
    std::set<Variant> meshVariants() const;
    /// The size class of the largest plant of each variant that may be a mesh.
    const std::map<Variant, uint32_t>& sizeClassOfVariant() const { return demand_.sizeClassOfVariant; }

private:
    /// What the windows need between them, at one coarsening.
    struct Demand {
        uint32_t meshSizeClasses = gpu::kSizeClasses;
        float leastBladePixelsPerMetre = 0;
        std::set<Variant> variants;
        std::map<Variant, uint32_t> sizeClassOfVariant;

        void add(const FramePlan& plan, const PlanLimits& limits);
    };

    std::shared_ptr<const FramePlan> planAt(size_t window, const Deadline& deadline) const;

    const Placement& placement_;
    PlanView view_;
    std::vector<Camera> windows_;
    Coarsening coarsening_;
    Demand demand_;
    std::shared_ptr<const FramePlan> first_;  ///< It is kept, so that drawing can start at once.
};

}  // namespace verdure
