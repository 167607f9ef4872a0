#include "render/request/queries.hpp"

namespace verdure {
namespace {

Box2 parseBox(const Argument& argument) {
    const std::vector<double> edges = argument.numbers(4, 4, "xmin,ymin,xmax,ymax");
    const Box2 box{{edges[0], edges[1]}, {edges[2], edges[3]}};
    if (box.empty()) argument.failExpecting("xmin,ymin,xmax,ymax with no minimum above its maximum");
    return box;
}

int parseYear(const Argument& argument) {
    return static_cast<int>(argument.integer({kFirstYear, kLastYear}));
}

}  // namespace

PlantQuery parsePlantQuery(const Arguments& arguments) {
    PlantQuery query;
    for (const Argument& argument : checkedArguments(arguments, {"bbox", "crs", "seed", "year"})) {
        if (argument.name == "bbox") query.bbox = parseBox(argument);
        if (argument.name == "crs") query.crs = argument.crsCode();
        if (argument.name == "seed") query.seed = argument.seed();
        if (argument.name == "year") query.year = parseYear(argument);
    }
    return query;
}

PointQuery parsePointQuery(const Arguments& arguments) {
    std::vector<double> at;
    PointQuery query{};
    for (const Argument& argument : checkedArguments(arguments, {"at", "crs", "year"})) {
        if (argument.name == "at") at = argument.numbers(2, 2, "x,y");
        if (argument.name == "crs") query.crs = argument.crsCode();
        if (argument.name == "year") query.year = parseYear(argument);
    }
    if (at.empty()) Argument{"at"}.fail("it is missing; give at=x,y");
    query.at = {at[0], at[1]};
    return query;
}

}  // namespace verdure
