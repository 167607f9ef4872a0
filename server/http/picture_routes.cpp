#include "server/http/picture_routes.hpp"

#include <fmt/format.h>

#include "render/core/process_memory.hpp"
#include "render/core/stopwatch.hpp"
#include "render/core/text.hpp"
#include "render/output/frame_report.hpp"
#include "render/output/order.hpp"
#include "render/request/parse.hpp"
#include "render/view/resolve.hpp"
#include "render/view/tile_view.hpp"
#include "server/http/answers.hpp"

namespace verdure::http {
namespace {

using service::NotFoundError;
using service::RenderOrder;
using service::Result;
using service::Service;

/// The query's parameters together with the body's.
Arguments argumentsOf(Service& service, const HttpRequest& request) {
    if (request.body.empty()) return request.query;
    const auto core = service.cores.enter(deadlineOf(service, request));
    Arguments arguments = argumentsFromBody(request.body);
    arguments.insert(arguments.end(), request.query.begin(), request.query.end());
    return arguments;
}

/// Resolves the request. It refuses what is over a limit, and so comes before the queue.
template <typename AnyOrder>
using Resolve = std::function<AnyOrder()>;
template <typename AnyOrder>
using Encode = std::function<Result(const AnyOrder&, Frame&)>;

/// An order is anything with a scene and a view.
template <typename AnyOrder>
service::Results::Make drawing(Service& service, Resolve<AnyOrder> resolve, Encode<AnyOrder> encode) {
    return [&service, resolve = std::move(resolve), encode = std::move(encode)](const Deadline& deadline) {
        service.renders.expectRoom();
        const Stopwatch resolving;
        auto core = service.cores.enter(deadline);
        const AnyOrder order = resolve();
        core.reset();
        const double resolveMilliseconds = resolving.milliseconds();

        service::RenderPool::Drawn drawn = service.renders.render({order.scene, order.view, deadline});
        const Stopwatch encoding;
        Result result = encode(order, drawn.frame);
        result.body.shrink_to_fit();
        result.stageMilliseconds = std::move(drawn.frame.stageMilliseconds);
        result.stageMilliseconds["resolve"] = resolveMilliseconds;
        result.stageMilliseconds["encode"] = encoding.milliseconds();
        drawn = {};
        settleProcessMemory();
        return result;
    };
}

HttpResponse picture(Service& service, const HttpRequest& request, const Subject& subject, const Wish& wish,
                     const std::string& identity) {
    return answerOnce(service, request,
                      {*subject.scene, identity, mediaType(wish.format), drawingOf(service, subject, wish)});
}

HttpResponse render(Service& service, const HttpRequest& request, const Captures& path) {
    const Subject subject = subjectOf(service.catalogue.scene(path[0]));
    const FrameFormat format = formatOf(path[1]);
    const Arguments arguments = argumentsOf(service, request);
    return picture(service, request, subject, Wish::parse(arguments, format),
                   identityOf(service, mediaType(format), *subject.scene, arguments));
}

HttpResponse portrait(Service& service, const HttpRequest& request, const Captures& path) {
    const Subject subject = subjectOfPortrait(service.catalogue.portrait(path[0]), path[0]);
    const FrameFormat format = formatOf(path[1]);
    const Arguments arguments = argumentsOf(service, request);
    const std::string kind = fmt::format("portrait {} {}", path[0], mediaType(format));
    return picture(service, request, subject, {parseRequest(arguments), format},
                   identityOf(service, kind, *subject.scene, arguments));
}

HttpResponse pick(Service& service, const HttpRequest& request, const Captures& path) {
    const Subject subject = subjectOf(service.catalogue.scene(path[0]));
    Arguments arguments = argumentsOf(service, request);
    const std::string identity = identityOf(service, "pick", *subject.scene, arguments);
    const std::optional<Argument> pixel = takeArgument(arguments, "pixel");
    if (!pixel) Argument{"pixel"}.fail("it is missing; give pixel=x,y from the picture's top left");
    const Wish wish = Wish::parse(arguments, FrameFormat::Json);

    const auto resolve = [&] {
        Order order(subject, wish, service.limits.request);
        order.view = viewOfPixel(order.view, *pixel);
        order.view.meters = false;
        return order;
    };
    const auto report = [](const Order& order, const Frame& frame) {
        return Result{pickReport(order.shotOf(frame))};
    };
    return answerOnce(
        service, request,
        {*subject.scene, identity, "application/json", drawing<Order>(service, resolve, report)});
}

struct TileOrder {
    std::shared_ptr<const Scene> scene;
    Tile tile;
    FrameFormat format;
    const Arguments& arguments;
    Request wanted;
};

std::string nameOf(const Tile& tile) {
    return fmt::format("{}/{}/{}@{}", tile.zoom, tile.index.x, tile.index.y, tile.scale);
}

/// The metatile's picture is work of its own, which its tiles share in every format.
Frame cutFromMetatile(Service& service, const TileOrder& order, const Deadline& deadline) {
    const Metatile metatile = Metatile::holding(order.tile);
    const auto resolve = [&] {
        const auto grown = mapInYearOf(order.scene, order.wanted);
        return RenderOrder{grown, resolveTileView(*grown, metatile, order.wanted)};
    };
    const auto keep = [](const RenderOrder&, Frame& frame) {
        return Result{.picture = std::move(frame.image)};
    };
    const auto [whole, source] = service.results.get(
        identityOf(service, "metatile " + nameOf(metatile.first), *order.scene, order.arguments), deadline,
        drawing<RenderOrder>(service, resolve, keep));
    Frame frame{metatile.cut(whole->picture, order.tile)};
    if (source != service::Results::Source::Cached) frame.stageMilliseconds = whole->stageMilliseconds;
    return frame;
}

Result makeTile(Service& service, const TileOrder& order, const Deadline& deadline) {
    Frame frame = holdsData(*order.scene, order.tile)
                      ? cutFromMetatile(service, order, deadline)
                      : Frame{Image(ivec2(order.tile.sidePixels()), u8vec4(0))};
    const Stopwatch encoding;
    const auto core = service.cores.enter(deadline);
    std::string body = encodeFrame({*order.scene, View{}, frame}, order.format);
    body.shrink_to_fit();
    frame.stageMilliseconds["encode"] = encoding.milliseconds();
    return {.body = std::move(body), .stageMilliseconds = std::move(frame.stageMilliseconds)};
}

HttpResponse tile(Service& service, const HttpRequest& request, const Captures& path) {
    const auto scene = service.catalogue.scene(path[0]);
    const std::optional<Tile> address = parseTile(path[1], path[2], path[3]);
    const std::optional<FrameFormat> format = frameFormatNamed(path[4]);
    if (!address || !format || format > FrameFormat::Webp) {
        throw NotFoundError(
            fmt::format("there is no such tile; ask for z/x/y[@2x].png, .jpg or .webp, with z from 0 "
                        "to {}, and x and y from 0 to 2^z - 1",
                        kMaxTileZoom));
    }
    const TileOrder order{scene, *address, *format, request.query, parseRequest(request.query)};
    checkTileRequest(order.wanted);
    const std::string kind = fmt::format("tile {} {}", nameOf(*address), mediaType(*format));
    return answerOnce(service, request,
                      {*scene, identityOf(service, kind, *scene, request.query), mediaType(*format),
                       [&](const Deadline& deadline) { return makeTile(service, order, deadline); }});
}

std::vector<RouteParameter> joined(std::vector<RouteParameter> first,
                                   const std::vector<RouteParameter>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

}  // namespace

FrameFormat formatOf(const std::string& extension) {
    if (const std::optional<FrameFormat> format = frameFormatNamed(extension)) return *format;
    throw NotFoundError(
        fmt::format("there is no format '{}'; use {}", excerpt(extension), kFrameFormatNames));
}

RouteInfo inFormats(RouteInfo info, const std::vector<std::string>& extensions) {
    info.mediaTypes.clear();
    for (const std::string& extension : extensions) info.mediaTypes.push_back(mediaType(formatOf(extension)));
    info.parameters.push_back({"format", fmt::to_string(fmt::join(extensions, "|")), "Of the answer"});
    return info;
}

service::Results::Make drawingOf(Service& service, const Subject& subject, const Wish& wish) {
    const auto resolve = [&] { return Order(subject, wish, service.limits.request); };
    const auto encode = [](const Order& order, const Frame& frame) { return Result{order.encode(frame)}; };
    return drawing<Order>(service, resolve, encode);
}

std::vector<Route> pictureRoutes(Service& service) {
    const auto with = [&](auto answer) { return std::bind_front(answer, std::ref(service)); };
    const RouteParameter edits{"edits", "JSON", "Edits for this request alone"};
    const RouteParameter pixel{"pixel", "X,Y", "From the top left", ValueShape::Numbers, /*required=*/true};
    const std::vector<RouteParameter> ofPicture =
        joined(sceneParametersBut({}), {edits, revisionParameter()});
    const std::vector<RouteParameter> ofPick =
        joined({pixel, edits, revisionParameter()}, sceneParametersBut({"layers", "frames", "fps", "orbit"}));
    const std::vector<RouteParameter> ofTile =
        joined(tileParameters(), {{"z", "N", "The zoom, from 0 to 22", ValueShape::Number},
                                  {"x", "N", "The column, from the west", ValueShape::Number},
                                  {"y", "N[@2x]", "The row, from the north; with @2x for 512 pixels"},
                                  revisionParameter()});
    return {
        {"/v1/scenes/{id}/render.{format}", Methods::GetAndPost, with(render),
         inFormats({.name = "render", .summary = "A picture", .parameters = ofPicture})},
        {"/v1/scenes/{id}/pick",
         Methods::GetAndPost,
         with(pick),
         {.name = "pick", .summary = "What a pixel shows", .parameters = ofPick}},
        {"/v1/scenes/{id}/tiles/{z}/{x}/{y}.{format}", Methods::Get, with(tile),
         inFormats({.name = "tile", .summary = "A map tile", .parameters = ofTile}, {"png", "jpg", "webp"})},
        {"/v1/species/{name}/render.{format}", Methods::GetAndPost, with(portrait),
         inFormats({.name = "portrait",
                    .summary = "A species alone",
                    .parameters = viewParametersBut({"view", "year", "landform"})})}};
}

}  // namespace verdure::http
