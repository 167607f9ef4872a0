#include "server/http/documents.hpp"

#include <fmt/core.h>

#include "render/geo/remote_files.hpp"
#include "render/output/codec/json_text.hpp"
#include "render/output/frame_report.hpp"
#include "render/request/parse.hpp"
#include "render/scene/edits/edit.hpp"
#include "render/terrain/height_field.hpp"
#include "render/terrain/site.hpp"

namespace verdure::http {
namespace {

/// To the millimetre: a float's further digits are noise.
double rounded(double metres) {
    return std::round(metres * 1000) / 1000;
}

OrderedJson boxJson(const Box2& box) {
    return {box.min.x, box.min.y, box.max.x, box.max.y};
}

const char* kindName(PlantKind kind) {
    switch (kind) {
        case PlantKind::Tree:
            return "tree";
        case PlantKind::Shrub:
            return "shrub";
        case PlantKind::Snag:
            return "snag";
        case PlantKind::Object:
            break;
    }
    return "object";
}

OrderedJson speciesJson(const std::vector<Species>& all) {
    OrderedJson list = OrderedJson::array();
    for (const Species& species : all) {
        list.push_back({{"name", species.name},
                        {"latin_name", species.latinName},
                        {"kind", kindName(species.kind)},
                        {"deciduous", species.deciduous},
                        {"height_m", rounded(species.standHeightMetres)}});
    }
    return list;
}

OrderedJson sceneJson(const Scene& scene) {
    OrderedJson views = OrderedJson::object();
    for (const auto& [name, view] : scene.file.views) views[name] = requestJson(view);
    const HeightStatistics heights = scene.relief->statistics();
    return {{"id", scene.id},
            {"revision", revisionText(scene)},
            {"built_in", scene.file.path.empty()},
            {"uploaded", !scene.file.upload.empty()},
            {"crs", scene.crs.name()},
            {"surface", scene.file.curved ? "sphere" : "flat"},
            {"bounds", boxJson(scene.bounds)},
            {"bounds_lonlat", boxJson(scene.boundsLonLat)},
            {"elevation_range", {rounded(heights.low), rounded(heights.high)}},
            {"seed", scene.file.seed},
            {"year", scene.year},
            {"defaults", requestJson(scene.file.defaults)},
            {"views", views},
            {"default_view",
             scene.file.defaultView.empty() ? OrderedJson() : OrderedJson(scene.file.defaultView)},
            {"species", speciesJson(scene.species)},
            {"classes", classesJson()},
            {"attribution", scene.file.attribution}};
}

}  // namespace

std::string revisionText(const Scene& scene) {
    return fmt::format("{:016x}", editedRevision(scene));
}

std::string sceneDocument(const Scene& scene) {
    return jsonText(sceneJson(scene));
}

std::string sceneListDocument(const service::Service& service, bool hasToken) {
    OrderedJson scenes = OrderedJson::array();
    for (const auto& [id, scene] : service.catalogue.scenesAndUploads()) {
        try {
            scenes.push_back(OrderedJson::parse(scene->description(sceneDocument)));
        } catch (const service::BrokenSceneError&) {
            continue;  // Its own routes say what is wrong with it.
        } catch (const SourceError&) {
            continue;
        }
    }
    const OrderedJson uploads{{"render", hasToken},
                              {"store", hasToken && service.catalogue.store() != nullptr},
                              {"max_bytes", service.limits.uploadBytes}};
    return jsonText({{"scenes", scenes}, {"uploads", uploads}});
}

std::string speciesListDocument(const service::Catalogue& catalogue) {
    return jsonText({{"species", speciesJson(catalogue.species())}});
}

std::string elevationDocument(const Scene& scene, dvec2 ground) {
    return jsonText({{"elevation", rounded(groundHeight(scene, ground))}});
}

std::string siteDocument(const Scene& scene, dvec2 ground) {
    const SiteReport site = siteAt(scene, ground);
    return jsonText({{"elevation", rounded(site.elevationMetres)},
                     {"in_scene", site.isInScene},
                     {"water", site.isWater},
                     {"region", site.region},
                     {"climate", site.climate},
                     {"species", site.species}});
}

}  // namespace verdure::http
