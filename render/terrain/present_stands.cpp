#include "render/terrain/present_stands.hpp"

#include "render/scene/inventory.hpp"
#include "render/terrain/stand_story.hpp"
#include "render/terrain/way_field.hpp"

namespace verdure {
namespace {

bool hasMappedStands(const Scene& scene, const Box2& box) {
    return scene.inventory && scene.inventory->standAreas.bounds().overlaps(box);
}

/// The edits that change stands, among those that touch a lattice.
class StandEdits {
public:
    StandEdits(const Scene& scene, const Box2& box)
        : all_(editsTouching(scene, box.grown(kEditShadeMetres))) {
        std::erase_if(all_, [](const Edit* edit) {
            return edit->plants != EditedPlants::Trees || !(edit->removes() || edit->op == EditOp::Paint);
        });
    }

    bool empty() const { return all_.empty(); }

    /// Narrows the next calls of `holding` to what is near a point. Returns false if nothing is.
    bool moveTo(dvec2 point) {
        near_.clear();
        std::ranges::copy_if(all_, std::back_inserter(near_), [&](const Edit* edit) {
            return edit->area.bounds().grown(kEditShadeMetres).contains(point);
        });
        return !near_.empty();
    }

    void findHolding(dvec2 point, std::vector<const Edit*>& found) const {
        found.clear();
        std::ranges::copy_if(near_, std::back_inserter(found),
                             [&](const Edit* edit) { return edit->area.contains(point); });
    }

private:
    std::vector<const Edit*> all_;
    std::vector<const Edit*> near_;
};

class Updater {
public:
    Updater(const Scene& scene, const GroundLattice& ground, StandLattice& stands, const Box2& box)
        : scene_(scene),
          ground_(ground),
          stands_(stands),
          rules_(scene),
          edits_(scene, box),
          changesEverywhere_(scene.year != scene.dataYear || hasMappedStands(scene, box)) {}

    void update() {
        for (size_t index = 0; index < ground_.points.size() && (changesEverywhere_ || !edits_.empty());
             ++index) {
            const bool isEdited = edits_.moveTo(ground_.points[index]);
            const bool isWooded = stands_.cover.values()[index] + stands_.shelter.values()[index] > 0;
            if (isEdited || (changesEverywhere_ && isWooded)) updatePoint(index, isEdited);
        }
    }

private:
    void updatePoint(size_t index, bool isEdited) {
        const StandSite site = standSiteAt(ground_, stands_, index);
        edits_.findHolding(site.point, here_);
        const StandStory story(scene_, rules_, site, here_);
        const StandStory::Cutover cutover = story.cutover();
        const float own = story.coverFrom(site.stand.shelter);
        const float shelter = stands_.shelter.values()[index] = isEdited ? shelterRound(site, own) : own;
        stands_.cutover.values()[index] = {std::max(cutover.floor, shelter), cutover.slash, cutover.brush,
                                           cutover.bared};
        // With no forest there is no far canopy, and planted trees are drawn singly at any distance.
        if (site.stand.usualMetres == 0) return;
        stands_.cover.values()[index] = std::min(story.coverFrom(site.wholeCover), kMaxCover);
        stands_.vigour.values()[index] = story.heightMetres() / site.stand.usualMetres;
        stands_.blend.values()[index] = story.blend();
    }

    /// The shade reaches a little way over an edit's border, and so does the light.
    float shelterRound(const StandSite& site, float own) {
        constexpr std::array<dvec2, 6> kTaps{
            {{1, 0}, {-0.62, 0.57}, {0.07, -0.76}, {0.4, 0.52}, {-0.53, -0.1}, {-0.6, -0.75}}};
        if (ground_.spacingMetres > 2 * kEditShadeMetres) return own;
        float change = 0;
        for (const dvec2 tap : kTaps) {
            edits_.findHolding(site.point + kEditShadeMetres * tap, there_);
            if (there_ != here_)
                change += StandStory(scene_, rules_, site, there_).coverFrom(site.stand.shelter) - own;
        }
        return own + change / (kTaps.size() + 1);
    }

    const Scene& scene_;
    const GroundLattice& ground_;
    StandLattice& stands_;
    StandRules rules_;
    StandEdits edits_;
    bool changesEverywhere_;
    std::vector<const Edit*> here_;
    std::vector<const Edit*> there_;
};

void clearWays(const Scene& scene, const GroundLattice& ground, StandLattice& stands) {
    const auto spacing = static_cast<float>(ground.spacingMetres);
    std::vector<vec2> cleared(ground.points.size(), vec2(0));  // At the point, and in the shade round it.
    for (const NearWay& near : waysNear(scene, ground.points, ground.spacingMetres)) {
        const vec2 shares(near.shareWithin(near.clearedMetres(), spacing),
                          near.shareWithin(near.clearedMetres(), std::max<float>(spacing, kEditShadeMetres)));
        cleared[near.site] = glm::max(cleared[near.site], shares);
    }
    for (size_t index = 0; index < cleared.size(); ++index) {
        stands.cover.values()[index] *= 1 - cleared[index].x;
        stands.shelter.values()[index] *= 1 - cleared[index].y;
        vec4& cutover = stands.cutover.values()[index];
        cutover *= 1.0F - vec4(std::max(cleared[index].x, cleared[index].y), vec3(cleared[index].x));
    }
}

}  // namespace

bool standsDiffer(const Scene& scene, const Box2& box) {
    return scene.year != scene.dataYear || hasMappedStands(scene, box) || hasWaysNear(scene, box) ||
           !editsTouching(scene, box.grown(kEditShadeMetres)).empty();
}

void bringUpToDate(const Scene& scene, const GroundLattice& ground, StandLattice& stands) {
    const Box2 box{ground.points.front(), ground.points.back()};
    if (!standsDiffer(scene, box.grown(ground.spacingMetres))) return;
    stands.cutover = Grid<vec4>(stands.shelter.size());
    std::ranges::transform(stands.shelter.values(), stands.cutover.values().begin(),
                           [](float shelter) { return vec4(shelter, 0, 0, 0); });
    Updater(scene, ground, stands, box).update();
    if (hasWays(scene)) clearWays(scene, ground, stands);
}

StandSite standSiteAt(const GroundLattice& ground, const StandLattice& stands, size_t index) {
    return {.point = ground.points[index],
            .stand = {.cover = stands.generated.values()[index],
                      .shelter = stands.shelter.values()[index],
                      .vigour = stands.vigour.values()[index],
                      .blend = stands.blend.values()[index],
                      .usualMetres = stands.usualMetres[index],
                      .community = stands.communities.empty() ? 0 : stands.communities[index]},
            .wholeCover = stands.cover.values()[index],
            .belowTreeLineMetres = stands.treeLinesMetres[index] - ground.heights.values()[index]};
}

}  // namespace verdure
