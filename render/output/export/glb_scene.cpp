#include "render/output/export/glb_scene.hpp"

#include "render/core/error.hpp"
#include "render/output/export/glb_grass.hpp"
#include "render/output/export/glb_ground.hpp"
#include "render/output/export/glb_trees.hpp"
#include "render/terrain/height_field.hpp"
#include "render/view/resolve.hpp"

namespace verdure {
namespace {

/// Viewers do not adapt their exposure, so the true 100,000 would burn out. Blender makes this 8 W/m².
constexpr double kSunLux = 8 * 683;
constexpr double kGrassReachMetres = 128;

/// The scene's own, unless a box is asked for and that view stands outside it.
View viewOf(Scene scene, const PlantQuery& query, const Box2& box) {
    scene.file.curved = false;  // A model is flat.
    View own = resolveView(scene, {});
    // A model's camera cannot be panoramic.
    const auto projection = own.panorama ? std::optional(Projection::Perspective) : std::nullopt;
    if (projection) own = resolveView(scene, {.projection = projection});
    if (!query.bbox || box.contains(dvec2(own.camera.eye))) return own;
    constexpr double kTreeMetres = 30;
    return resolveView(scene, {.target = Position{(*scene.crsFromGround)(box.centre())},
                               .distanceMetres = glm::length(box.size()) + kTreeMetres,
                               .projection = projection});
}

std::vector<Quad> quadsByDistance(const Box2& box, dvec2 centre) {
    std::vector<Quad> quads = clumpQuadsOver(box.clippedTo(Box2{centre, centre}.grown(kGrassReachMetres)));
    std::ranges::stable_sort(quads, {}, [&](const Quad& quad) { return quad.box().distanceTo(centre); });
    return quads;
}

std::vector<SitedClump> clumpsNear(const Scene& scene, const PlantQuery& query, const Box2& box, dvec2 centre,
                                   size_t most, bool& areAll) {
    const Coordinates coordinates(scene, query.crs);
    const std::vector<Quad> quads = quadsByDistance(box, centre);
    areAll = Box2{centre, centre}.grown(kGrassReachMetres).contains(box.min) &&
             Box2{centre, centre}.grown(kGrassReachMetres).contains(box.max);
    std::vector<SitedClump> clumps;
    // More than are kept, so that the nearest make a disc and not a block of squares.
    for (size_t next = 0; next < quads.size() && clumps.size() <= 2 * most; ++next) {
        for (const SitedClump& clump : clumpsOn(scene, query.seed.value_or(scene.file.seed), quads[next])) {
            if (!query.bbox || query.bbox->contains(coordinates.crsFromGround()(dvec2(clump.foot))))
                clumps.push_back(clump);
        }
    }
    if (clumps.size() <= most) return clumps;
    areAll = false;
    std::ranges::stable_sort(
        clumps, {}, [&](const SitedClump& clump) { return glm::distance(dvec2(clump.foot), centre); });
    clumps.resize(most);
    return clumps;
}

GlbNode rootOf(const Scene& scene, const dvec3& origin) {
    const dvec2 lonLat = scene.ground->lonLatFromGround(dvec2(origin));
    return {.name = scene.id,
            .texts = {{"world_crs", scene.ground->crs().name()}},
            .numbers = {{"version", 1},
                        {"origin_x", origin.x},
                        {"origin_y", origin.y},
                        {"origin_z", origin.z},
                        {"origin_longitude", lonLat.x},
                        {"origin_latitude", lonLat.y}}};
}

}  // namespace

Glb sceneGlb(const Scene& scene, const PlantQuery& query, const GlbLimits& limits) {
    if (scene.planet) throw InputError("a planet cannot be exported as a model; its plants can, as a table");
    const std::vector<Box2> boxes = groundUnder(scene, query);
    if (boxes.empty()) Argument{"bbox"}.fail("it misses the scene, which spans " + boundsText(scene));
    const Box2& box = boxes.front();
    const dvec3 origin(box.centre(), groundHeight(scene, box.centre()));
    GlbWriter writer;
    GlbTrees trees(scene, origin, writer);
    GlbNode forest{.name = "trees"};
    forEachPlantRow(scene, query, limits.trees,
                    [&](const PlantRow& row) { forest.children.push_back(trees.add(row)); });

    const View view = viewOf(scene, query, box);
    const dvec2 eye(view.camera.eye);
    Glb glb{.trees = forest.children.size()};
    const std::vector<SitedClump> clumps = clumpsNear(
        scene, query, box, box.contains(eye) ? eye : box.centre(), limits.clumps, glb.holdsAllClumps);
    glb.clumps = clumps.size();

    Camera camera = view.camera;
    camera.eye -= origin;
    GlbNode root = rootOf(scene, origin);
    root.children = {
        addGlbGround(scene, box, origin, writer), writer.addNode(forest),
        writer.addNode({.name = "clumps", .children = addGlbGrass(scene, clumps, origin, writer)}),
        writer.addSun(view.sun.direction, kSunLux),
        writer.addCamera(camera, 2 * (glm::length(camera.eye) + glm::length(box.size())))};
    glb.bytes = writer.bytes(root);
    return glb;
}

std::string portraitGlb(const Scene& posed) {
    GlbWriter writer;
    GlbTrees plants(posed, dvec3(0), writer);
    GlbNode root{.name = posed.id};
    forEachPlantRow(posed, {}, 1, [&](const PlantRow& row) { root.children.push_back(plants.add(row)); });
    return writer.bytes(root);
}

}  // namespace verdure
