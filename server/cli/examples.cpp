#include "server/cli/examples.hpp"

#include <fmt/core.h>

#include <array>

namespace verdure::cli {
namespace {

/// Those of one command stand together.
constexpr auto kExamples = std::to_array<std::string_view>({
    "serve",
    "serve scenes/ --host 0.0.0.0 --port 8080 --require-gpu",
    "serve --online",
    "serve scenes/ --store uploads/",
    "init --dem dem.tif --cover cover.tif --species spruce,pine -o forest.json",
    "init --trees plot.csv --crs EPSG:32617 --column dbh=DBH:cm -o plot.json",
    "init --at 11.2,47.4 --radius 8000 -o alps.json",
    "render @11.2,47.4 --heading 200 -o alps.jpg",
    "render forest.json --time 2026-07-01T17:30 -o view.png",
    "render oak tree.glb --background transparent --width 256 --height 256 -o thumbnails/",
    "render valley meadow --all-views --contact-sheet sheet.jpg -o views/",
    "render forest --batch views.jsonl --layers color,depth,class -o dataset/",
    "render forest --batch views.jsonl --dataset coco,yolo -o set/",
    "render oak --orbit 360 --width 400 --height 400 -o turntable.webp",
    "views forest --kind drone --count 500 -o views.jsonl",
    "views forest --kind orbit --count 72 --season summer -o orbit.jsonl",
    "tiles forest.json --zoom 12-16 -o forest.mbtiles",
    "export forest.json -o trees.gpkg",
    "export forest --bbox 0,0,100,100 -o stand.glb",
    "export oak --form forest -o oak.glb",
    "check forest.json",
    "compare approved.png new.png --diff difference.png",
    "compare approved.png new.png --tolerance 8 --max-percent 0.5",
    "bake forest.json",
    "doctor",
    "doctor --require-gpu",
});

}  // namespace

std::string examplesOf(std::string_view command) {
    std::string text = "Examples:";
    std::string_view previous;
    for (const std::string_view example : kExamples) {
        const std::string_view name = example.substr(0, example.find(' '));
        if (command.empty() ? name != previous : name == command)
            text += fmt::format("\n  verdure {}", example);
        previous = name;
    }
    return text;
}

}  // namespace verdure::cli
