#include "tests/parsers/properties.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "render/core/error.hpp"
#include "render/core/upload_paths.hpp"
#include "render/inventory/svs_file.hpp"
#include "render/inventory/units.hpp"
#include "render/request/parse.hpp"
#include "render/scene/edits/edit.hpp"
#include "render/scene/edits/edit_reader.hpp"
#include "render/scene/loading/scene_reader.hpp"
#include "render/scene/remains.hpp"
#include "render/uploads/upload_form.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temporary_folder.hpp"

namespace verdure::test {
namespace {

void expect(bool holds, const std::string& property) {
    if (!holds) throw std::logic_error("it is not so that " + property);
}

bool within(double value, double low, double high) {
    return value >= low && value <= high;
}

bool refusedNaming(const InputError& error, const std::string& source) {
    expect(std::string_view(error.what()).starts_with(source + ": "), "a refusal names its source");
    return false;
}

/// For an input that means the same as one that was accepted.
template <typename Parse>
auto reparsed(Parse parse) {
    try {
        return parse();
    } catch (const InputError& error) {
        throw std::logic_error(std::string("another form of the input is refused: ") + error.what());
    }
}

void expectRoundTrip(const Request& request) {
    const nlohmann::json written = requestJson(request);
    const Request read = reparsed([&] { return parseRequest(argumentsFromJson(written)); });
    expect(nlohmann::json(requestJson(read)) == written, "a request reads back as it was written");
}

/// A query string, or else a POST body.
bool checkQuery(const std::string& text) try {
    Arguments arguments = text.starts_with('{') ? argumentsFromBody(text) : argumentsOf(text);
    const Request request = parseRequest(arguments);
    expectRoundTrip(request);
    std::ranges::reverse(arguments);
    expect(requestJson(reparsed([&] { return parseRequest(arguments); })) == requestJson(request),
           "the order of parameters is of no account");
    expect(!request.eye || isFinite(request.eye->at), "an eye is finite");
    expect(request.widthPixels.value_or(1) > 0 && request.heightPixels.value_or(1) > 0, "sizes are positive");
    expect(within(request.pitchDegrees.value_or(0), -90, 90), "a pitch is within a right angle of level");
    return true;
} catch (const InputError& error) {
    expect(!error.parameter().empty(), "a refusal names a parameter");
    return false;
}

bool checkScene(const std::string& text) try {
    const SceneFile scene = parseSceneFile(text, "scene.json", {});
    expect(within(scene.sizeMetres, 1, kMaxSceneMetres), "a scene has a size");
    expect(within(scene.locationLonLat.x, -180, 180) && within(scene.locationLonLat.y, -90, 90),
           "a scene is on Earth");
    expect(scene.defaultView.empty() || scene.views.contains(scene.defaultView), "the default view exists");
    expect(!scene.defaults.placesCamera(), "defaults hold no camera");
    for (const SpeciesShare& species : scene.forest.species) expect(species.share > 0, "shares are positive");
    for (const PlacedPlant& plant : scene.plants) expect(isFinite(plant.at), "a plant's place is finite");

    const std::string tidied = JsonReader::parse(text, "scene.json").json().dump(2);
    const SceneFile again = reparsed([&] { return parseSceneFile(tidied, "scene.json", {}); });
    for (const auto& [name, view] : scene.views) {
        expectRoundTrip(view);
        expect(requestJson(again.views.at(name)) == requestJson(view), "layout does not change a view");
    }
    return true;
} catch (const InputError& error) {
    return refusedNaming(error, "scene.json");
}

void expectSound(const Edit& edit, const Scene& scene) {
    expect(isFinite(edit.area.bounds().size()), "an edit's area is finite");
    for (const EditSpecies& species : edit.species)
        expect(!edit.addsPlants() || species.index.value() < scene.species.size(),
               "an edit's species is in the scene");
    expect(within(edit.keep, 0, 1) && edit.perHectare >= 0, "an edit's amounts make sense");
    expect(remainsOf(scene).stump < scene.species.size(), "felling has stumps to leave");
    expect(std::ranges::count(scene.edits->touching(edit.area.bounds(), kLastYear), &edit) == 1,
           "an edit is found at its place, once");
}

bool checkEdits(const std::string& text) try {
    static const std::shared_ptr<const Scene> kScene = sceneOf(R"("size_m": 1000, "location": [11, 47])");
    const std::shared_ptr<const Scene> edited = withEdits(kScene, Argument{"edits", text}, 100);
    expect(!kScene->edits && kScene->species.empty(), "the original scene is untouched");
    expect((editedRevision(*edited) != editedRevision(*kScene)) == bool(edited->edits),
           "edits change the revision");
    if (!edited->edits) return true;
    uint32_t number = 0;
    for (const Edit& edit : edited->edits->all()) {
        expect(edit.number == ++number, "edits are numbered in order");
        expectSound(edit, *edited);
    }
    return true;
} catch (const InputError& error) {
    expect(error.parameter() == "edits", "a refusal blames the edits");
    return refusedNaming(error, "edits");
}

void expectSound(const ListedTree& tree, const Box2& bounds) {
    expect(isFinite(tree.at) && bounds.nearest(tree.at) == tree.at, "a tree is within its plot's bounds");
    expect(within(tree.size.heightMetres, 0, kTallestTreeMetres) &&
               within(tree.size.crownDiameterMetres, 0, kTallestTreeMetres) && tree.size.dbhCentimetres >= 0,
           "a tree has a tree's size");
    expect(glm::length(tree.lean) < 1.001F && std::isfinite(tree.yawRadians),
           "a tree leans up to 45 degrees");
}

bool checkSvs(const std::string& text) {
    static const TemporaryFolder kFolder;
    const std::string file = kFolder / "stand.svs";
    const auto read = [&](const std::string& bytes) {
        std::ofstream(file, std::ios::binary) << bytes;
        InventoryReport report;
        return readSvsFile(file, report);
    };
    try {
        const TreeRecords records = read(text);
        expect(!records.trees.empty(), "a stand has trees");
        for (const ListedTree& tree : records.trees) expectSound(tree, records.place.bounds);
        if (text.find('\n') == std::string::npos) return true;
        expect(
            reparsed([&] { return read(text + "\r\n; a comment\r\n"); }).trees.size() == records.trees.size(),
            "a comment adds no tree");
        return true;
    } catch (const InputError& error) {
        return refusedNaming(error, file);
    }
}

constexpr size_t kMostUnpackedBytes = 2000;

/// Whatever `unpack` is given, and whether or not it refuses, it writes only a few plain files inside its
/// folder.
template <typename Unpack>
bool unpacksSafely(Unpack unpack) {
    namespace fs = std::filesystem;
    const TemporaryFolder outer;
    const fs::path folder = outer / "a/b/upload";
    fs::create_directories(folder);
    bool isAccepted = true;
    try {
        unpack(folder);
    } catch (const InputError& error) {
        expect(!error.parameter().empty(), "a refusal names a part");
        isAccepted = false;
    }
    size_t bytes = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(outer / "")) {
        expect(!entry.is_symlink(), "an upload makes no link");
        if (entry.is_directory()) continue;
        expect(liesWithin(folder, entry) && entry.path().extension() != ".vrt",
               "an upload's files are allowed, and inside");
        bytes += entry.file_size();
    }
    expect(bytes <= kMostUnpackedBytes, "an upload stays within its limit");
    return isAccepted;
}

bool checkForm(const std::string& text) {
    return unpacksSafely([&](const std::filesystem::path& folder) {
        const UploadForm form(partsOfForm(text, "b"), {}, folder, kMostUnpackedBytes);
        for (const std::string& file : {form.model(), form.data().dem, form.data().trees.list})
            expect(file.empty() || liesWithin(folder, file), "a form names only its own files");
    });
}

bool checkZip(const std::string& text) {
    return unpacksSafely([&](const std::filesystem::path& folder) {
        size_t bytesLeft = kMostUnpackedBytes;
        PartFolder part(folder, "trees", FlagContent::Table, bytesLeft);
        part.add("trees.zip", text);
        expect(std::filesystem::is_regular_file(part.mainFiles().front()), "the file to open exists");
    });
}

}  // namespace

const std::map<std::string, ParserCheck>& parserChecks() {
    static const std::map<std::string, ParserCheck> kChecks{{"query", checkQuery}, {"scene", checkScene},
                                                            {"edit", checkEdits},  {"svs", checkSvs},
                                                            {"form", checkForm},   {"zip", checkZip}};
    return kChecks;
}

}  // namespace verdure::test
