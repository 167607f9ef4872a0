#pragma once

#include "render/bake/shared_textures.hpp"
#include "render/frame/ambience.hpp"
#include "render/frame/close_textures.hpp"
#include "render/frame/footprint.hpp"
#include "render/frame/ground_section.hpp"
#include "render/frame/mirror.hpp"
#include "render/frame/piece_plans.hpp"
#include "render/frame/pieces.hpp"

namespace verdure {

using ModelShapes = std::map<ModelId, std::shared_ptr<const ModelSummary>>;

struct PreparedPiece {
    struct Reflection {
        Mirror mirror;
        DecidedPlan seen;
    };

    Piece piece;
    DecidedPlan seen;
    std::optional<Reflection> reflection;
};

/// Does all the work of a picture that needs no device. It reads the rasters, places the plants, bakes their
/// models, tabulates the sky, and takes the decisions that all the pieces share. Any thread may make one, and
/// any number may then use it. The scene must outlive it.
class PreparedPicture {
public:
    /// By default the limits suit the size of the pieces. Throws DeadlineError.
    PreparedPicture(const Scene& scene, View view, ivec2 largestPiecePixels, const Deadline& deadline = {},
                    const std::optional<PlanLimits>& limits = {});
    PreparedPicture(const PreparedPicture&) = delete;
    PreparedPicture& operator=(const PreparedPicture&) = delete;

    size_t pieceCount() const { return pieces_.size(); }
    /// This is quick unless the caches have since dropped the piece's plan.
    PreparedPiece piece(size_t index, const Deadline& deadline) const;

    /// What the light meter sees. There is nothing if the view has none.
    std::vector<DecidedPlan> meterPlans(const Deadline& deadline) const;

    /// Prepares one of the view's `turntable`, with the exposure that was metered for the first frame.
    std::unique_ptr<const PreparedPicture> turntableFrame(size_t index, double meteredStops,
                                                          const Deadline& deadline) const;

    const Scene& scene() const { return placement_.scene(); }
    const View& view() const { return view_; }
    /// The plain views that are drawn: the view itself, or the faces of a panorama.
    const std::vector<View>& faces() const { return faces_; }
    const Ambience& ambience() const { return ambience_; }
    const GroundSection& section() const { return section_; }
    const ModelIndex& models() const { return models_; }
    /// It has every model that the picture or its reflection shows.
    const ModelShapes& shapes() const { return shapes_; }
    /// How many close levels of a material's textures the picture uses.
    int closeLevelsOf(const SpeciesMaterial& material) const;

    struct Textures {
        std::shared_ptr<const GrainTexels> grain;
        std::shared_ptr<const BillowTexels> billows;  ///< Null under a clear sky.
        std::shared_ptr<const GrassTexels> grass;     ///< Null if no grass shows.
    };
    const Textures& textures() const { return textures_; }

    const Footprint& footprint() const { return footprint_; }
    /// The most that it keeps in the caches at one time, while it is drawn.
    size_t pinnedBytes() const { return std::min<size_t>(pieces_.size(), 3) * largestPlanBytes_; }

    /// A frame of a face's size with nothing drawn yet. It has the counters and times of the preparation.
    Frame blankFrame(size_t face = 0) const;

private:
    std::vector<WaterInView> planPieces(const PlanLimits& limits, const Deadline& deadline);
    void planReflections(std::span<const WaterInView> waters, const PlanLimits& limits,
                         const Deadline& deadline);
    void planMeter(const Deadline& deadline);
    void allowFor(const FramePlan& plan, Footprint needs);
    void bakeModels(const Deadline& deadline);
    void bakeMeshes(const Deadline& deadline);
    void bakeCloseTextures(const std::set<SpeciesMaterial>& materials, const Deadline& deadline);

    View view_;
    std::vector<View> faces_;
    ivec2 largestPiecePixels_;
    std::shared_ptr<const Scene> dataAlone_;  ///< What a map tile shows. It is null for any other picture.
    Placement placement_;
    ModelIndex models_;
    std::vector<Piece> pieces_;
    GroundSection section_;
    Ambience ambience_;
    std::optional<PiecePlans> seen_;
    std::optional<PiecePlans> reflected_;
    std::optional<PiecePlans> metered_;
    std::vector<std::optional<Mirror>> mirrors_;  ///< For each piece. Those that have one are `reflected_`.
    ModelShapes shapes_;
    std::map<SpeciesMaterial, int> closeLevels_;
    Textures textures_;
    Footprint footprint_;
    size_t largestPlanBytes_ = 0;
    std::map<std::string, double> stageMilliseconds_;
};

/// What a finished frame of a view holds, and as much again for encoding it or for the faces that it is made
/// of.
size_t frameBytesOf(const View& view);

}  // namespace verdure
