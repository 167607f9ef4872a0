#include "render/tasks/mesh_drawer.hpp"

#include "render/bake/material_sections.hpp"
#include "render/bake/view_layout.hpp"

namespace verdure {
namespace {

constexpr int kLastRoundedLevel = 1;
constexpr int kIndicesPerFace = 6;
/// A caster is worth a long search of its cascade's grid. The camera's would hide too few to repay its
/// making.
constexpr uint32_t kMostGridCells = 4096;

struct Attribute {
    int components;
    GLenum type;
    size_t offset;
};
/// In the order of their locations in frame/mesh_vertex.glsl.
constexpr std::array<Attribute, 9> kAttributes{{{3, GL_FLOAT, offsetof(MeshVertex, anchor)},
                                                {4, GL_HALF_FLOAT, offsetof(MeshVertex, offset)},
                                                {2, GL_FLOAT, offsetof(MeshVertex, uv)},
                                                {4, GL_BYTE, offsetof(MeshVertex, normal)},
                                                {4, GL_BYTE, offsetof(MeshVertex, crownNormal)},
                                                {4, GL_BYTE, offsetof(MeshVertex, tangent)},
                                                {4, GL_UNSIGNED_BYTE, offsetof(MeshVertex, colour)},
                                                {4, GL_UNSIGNED_BYTE, offsetof(MeshVertex, openness)},
                                                {4, GL_UNSIGNED_BYTE, offsetof(MeshVertex, sway)}}};

bool isMasked(const MeshPart& part) {
    return part.shape == PartShape::Cards;
}

/// In the layout that frame/close_sections.glsl reads.
void setCloseSections(std::span<const uint32_t> sectionLayers) {
    std::array<GLuint, 8> words{};
    for (size_t section = 1; section < sectionLayers.size(); ++section)
        words.at((section - 1) / 4) |= sectionLayers[section] << ((section - 1) % 4 * 8);
    words.back() = closeLevelOfSection(static_cast<int>(sectionLayers.size()) - 1);
    glUniform4uiv(gpu::kCloseSectionsLocation, 2, words.data());
}

}  // namespace

/// One part, of some of a batch's plants.
struct MeshDrawer::PartDraw {
    const StoredMesh* mesh;
    const MeshPart* part;
    std::span<const uint32_t> sectionLayers;
    int level;
    PlantRun run;

    const MeshRange& range() const { return part->levels.at(level); }
};

MeshDrawer::MeshDrawer(gl::Programs& programs, Viewer viewer)
    : viewer_(viewer),
      cull_(programs.get({"cull/cull_meshes.comp"})),
      opaque_(programs.get({"raster/mesh.vert", "raster/mesh.frag"}, viewer == Viewer::Sun ? "SHADOW" : "")),
      masked_(programs.get({"raster/mesh.vert", "raster/mesh.frag"},
                           viewer == Viewer::Sun ? "MASKED SHADOW" : "MASKED")),
      rounded_(
          programs.get({"raster/stem.vert", "raster/stem.tesc", "raster/stem.tese", "raster/mesh.frag"})),
      closeOpaque_(programs.get({"raster/mesh.vert", "raster/mesh.frag"}, "CLOSE")),
      closeMasked_(programs.get({"raster/mesh.vert", "raster/mesh.frag"}, "CLOSE MASKED")) {
    for (GLuint location = 0; location < kAttributes.size(); ++location) {
        const Attribute& attribute = kAttributes.at(location);
        glEnableVertexArrayAttrib(vertexArray_.get(), location);
        glVertexArrayAttribFormat(vertexArray_.get(), location, attribute.components, attribute.type, GL_TRUE,
                                  static_cast<GLuint>(attribute.offset));
        glVertexArrayAttribBinding(vertexArray_.get(), location, 0);
    }
}

void MeshDrawer::draw(const Plants& plants, const gl::Bindings& inputs, gl::Pacer& pacer, int finestLevel) {
    const std::vector<MeshBatch>& batches =
        viewer_ == Viewer::Camera ? plants.choice.seen : plants.choice.casters;
    const std::vector<PartDraw> draws = drawsOf(batches, plants.meshes, pacer.batchTriangles(), finestLevel);
    if (draws.empty()) return;
    cull(draws, inputs);
    const gl::Bindings withList = inputs + gl::records(gpu::kMeshListUnit, list_, GL_R32UI);
    glBindVertexArray(vertexArray_.get());
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commands_.name());
    glPatchParameteri(GL_PATCH_VERTICES, kIndicesPerFace);
    for (size_t index = 0; index < draws.size(); ++index) {
        send(draws[index], index, withList);
        // Only the device knows how many plants are left, so the pacer counts them all.
        pacer.drew(size_t{draws[index].range().indices} / 3 * draws[index].run.count);
    }
}

std::vector<MeshDrawer::PartDraw> MeshDrawer::drawsOf(std::span<const MeshBatch> batches,
                                                      const StoredMeshes& meshes, size_t mostTriangles,
                                                      int finestLevel) {
    std::vector<PartDraw> draws;
    for (const auto& [model, level, run] : batches) {
        const auto& [stored, layers] = meshes.byModel.at(model);
        for (size_t index = 0; index < stored->parts.size(); ++index) {
            PartDraw draw{stored, &stored->parts[index], layers[index], std::max(level, finestLevel)};
            if (draw.range().indices == 0) continue;
            const auto most = static_cast<uint32_t>(
                std::clamp<size_t>(3 * mostTriangles / draw.range().indices, 1, gpu::kMeshesPerDraw));
            for (uint32_t done = 0; done < run.count; done += most) {
                draw.run = {run.first + done, std::min(run.count - done, most)};
                draws.push_back(draw);
            }
        }
    }
    // Wood first: it is cheap to draw, and hides leaves.
    std::stable_partition(draws.begin(), draws.end(),
                          [](const PartDraw& draw) { return !isMasked(*draw.part); });
    return draws;
}

void MeshDrawer::cull(const std::vector<PartDraw>& draws, const gl::Bindings& inputs) {
    std::vector<gpu::DrawCommand> commands;
    commands.reserve(draws.size());
    for (const PartDraw& draw : draws) {
        commands.push_back({.indices = draw.range().indices,
                            .instances = draw.run.count,
                            .firstIndex = draw.range().firstIndex,
                            .baseInstance = draw.run.first});
    }
    commands_ = gl::Buffer(commands);  // A new buffer, so as not to wait for draws that still read the last.
    list_.reserve(draws.size() * gpu::kMeshesPerDraw * sizeof(uint32_t));

    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);  // Earlier draws may still read the list.
    cull_.use(inputs + mostCells_.holding({viewer_ == Viewer::Sun ? kMostGridCells : 0}) +
              gl::storage(gpu::kCommandBuffer, commands_) + gl::storage(gpu::kListBuffer, list_));
    glDispatchCompute(static_cast<GLuint>(draws.size()), 1, 1);
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT);
}

void MeshDrawer::send(const PartDraw& draw, size_t index, const gl::Bindings& inputs) {
    const MeshPart& part = *draw.part;
    const bool seen = viewer_ == Viewer::Camera;
    const bool round = seen && part.shape == PartShape::Stems && draw.level <= kLastRoundedLevel;
    if (seen && draw.sectionLayers.size() > 1) {
        (isMasked(part) ? closeMasked_ : closeOpaque_).use(inputs);
        setCloseSections(draw.sectionLayers);
    } else {
        gl::Program& unmasked = round ? rounded_ : opaque_;
        (isMasked(part) ? masked_ : unmasked).use(inputs);
    }
    (isTwoSided(part.shape) ? glDisable : glEnable)(GL_CULL_FACE);
    // A widened prism's corners would shade the round stem inside it.
    const float scale = draw.range().offsetScale *
                        (round || (!seen && part.shape == PartShape::Stems) ? 1 : girthScale(part.shape));
    glUniform4f(gpu::kPartLocation, scale, static_cast<float>(draw.sectionLayers.front()),
                isTwoSided(part.shape) ? 0 : 1, isMasked(part) ? 1 : 0);
    glUniform1ui(gpu::kFirstInListLocation, static_cast<GLuint>(index * gpu::kMeshesPerDraw));
    glVertexArrayVertexBuffer(vertexArray_.get(), 0, draw.mesh->vertices.name(), 0, sizeof(MeshVertex));
    glVertexArrayElementBuffer(vertexArray_.get(), draw.mesh->indices.name());
    glDrawElementsIndirect(round ? GL_PATCHES : GL_TRIANGLES, draw.mesh->indexType,
                           gl::bufferOffset(index * sizeof(gpu::DrawCommand)));
}

}  // namespace verdure
