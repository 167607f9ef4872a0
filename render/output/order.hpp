// The one way from a request to a view, for HTTP, the command line and the library.
#pragma once

#include "render/output/frame_format.hpp"
#include "render/request/values.hpp"
#include "render/view/subject.hpp"

namespace verdure {

/// What a caller asks for. It has been checked for form, but not yet against a scene.
struct Wish {
    /// Throws InputError if the format cannot hold what the request asks for.
    Wish(const Request& asked, FrameFormat wantedFormat, std::optional<Argument> ownEdits = {})
        : request(requestInFormat(asked, wantedFormat)), format(wantedFormat), edits(std::move(ownEdits)) {}

    /// From view parameters, among which may be `edits`.
    static Wish parse(Arguments arguments, FrameFormat format);

    Request request;
    FrameFormat format;
    std::optional<Argument> edits;
};

/// A wish, resolved against its subject. It holds all that decides the answer.
struct Order {
    /// Throws InputError, naming the parameter, for what the subject or the limits rule out.
    Order(const Subject& subject, const Wish& wish, const RequestLimits& limits = {});

    Shot shotOf(const Frame& frame) const {
        return {*scene, view, frame, request.crs.value_or(""), &request};
    }
    std::string encode(const Frame& frame) const { return encodeFrame(shotOf(frame), format); }

    std::shared_ptr<const Scene> scene;  ///< It has the wish's own edits too.
    View view;
    Request request;
    FrameFormat format;
};

}  // namespace verdure
