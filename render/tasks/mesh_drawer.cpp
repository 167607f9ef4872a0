#include "render/tasks/mesh_drawer.hpp"

#include "render/bake/view_layout.hpp"

namespace verdure {
namespace {

constexpr int kLastRoundedLevel = 1;
constexpr int kIndicesPerFace = 6;

struct Attribute {
    int components;
    GLenum type;
    size_t offset;
};
/// In the order of their locations in lib/mesh_vertex.glsl.
constexpr std::array<Attribute, 9> kAttributes{{{3, GL_FLOAT, offsetof(MeshVertex, anchor)},
                                                {3, GL_FLOAT, offsetof(MeshVertex, offset)},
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

}  // namespace

MeshDrawer::MeshDrawer(Viewer viewer)
    : viewer_(viewer),
      opaque_({"mesh.vert", "mesh.frag"}, viewer == Viewer::Sun ? "SHADOW" : ""),
      masked_({"mesh.vert", "mesh.frag"}, viewer == Viewer::Sun ? "MASKED SHADOW" : "MASKED") {
    for (GLuint location = 0; location < kAttributes.size(); ++location) {
        const Attribute& attribute = kAttributes.at(location);
        glEnableVertexArrayAttrib(vertexArray_.get(), location);
        glVertexArrayAttribFormat(vertexArray_.get(), location, attribute.components, attribute.type, GL_TRUE,
                                  static_cast<GLuint>(attribute.offset));
        glVertexArrayAttribBinding(vertexArray_.get(), location, 0);
    }
}

void MeshDrawer::draw(const std::vector<MeshBatch>& batches, const BoundModels& models, gl::Pacer& pacer) {
    if (batches.empty()) return;
    std::vector<uint32_t> list;
    for (const MeshBatch& batch : batches)
        list.insert(list.end(), batch.instances.begin(), batch.instances.end());
    list_ = gl::Buffer(list);  // A new buffer, so as not to wait for draws that still read the last.
    list_.bindAsRecords(gpu::kMeshListUnit, GL_R32UI);
    glBindVertexArray(vertexArray_.get());
    glPatchParameteri(GL_PATCH_VERTICES, kIndicesPerFace);

    // Wood first: it is cheap to draw, and hides leaves.
    drawParts(batches, models, Skin::Opaque, pacer);
    drawParts(batches, models, Skin::Masked, pacer);
}

void MeshDrawer::drawParts(const std::vector<MeshBatch>& batches, const BoundModels& models, Skin skin,
                           gl::Pacer& pacer) {
    size_t first = 0;
    for (const MeshBatch& batch : batches) {
        const BoundMesh& mesh = models.meshes.at(batch.model);
        glVertexArrayVertexBuffer(vertexArray_.get(), 0, mesh.stored->vertices.name(), 0, sizeof(MeshVertex));
        glVertexArrayElementBuffer(vertexArray_.get(), mesh.stored->indices.name());
        for (size_t index = 0; index < mesh.stored->parts.size(); ++index) {
            const MeshPart& part = mesh.stored->parts[index];
            if (isMasked(part) == (skin == Skin::Masked))
                drawPart(part, mesh.materialLayers[index], batch.level, {first, batch.instances.size()},
                         pacer);
        }
        first += batch.instances.size();
    }
}

void MeshDrawer::drawPart(const MeshPart& part, uint32_t materialLayer, int level, Instances instances,
                          gl::Pacer& pacer) {
    const MeshRange& range = part.levels.at(level);
    if (range.indices == 0) return;
    const bool seen = viewer_ == Viewer::Camera;
    const bool round = seen && part.shape == PartShape::Stems && level <= kLastRoundedLevel;
    gl::Program& unmasked = round ? rounded_ : opaque_;
    (isMasked(part) ? masked_ : unmasked).use();
    (isTwoSided(part.shape) ? glDisable : glEnable)(GL_CULL_FACE);
    // A widened prism's corners would shade the round stem inside it.
    const float scale =
        range.offsetScale * (round || (!seen && part.shape == PartShape::Stems) ? 1 : girthScale(part.shape));
    glUniform4f(gpu::kPartLocation, scale, static_cast<float>(materialLayer), isTwoSided(part.shape) ? 0 : 1,
                isMasked(part) ? 1 : 0);

    const size_t triangles = range.indices / 3;
    const size_t perDraw = std::max(pacer.batchTriangles() / triangles, size_t{1});
    for (size_t done = 0; done < instances.count; done += perDraw) {
        const size_t count = std::min(instances.count - done, perDraw);
        glUniform1ui(gpu::kFirstInListLocation, static_cast<GLuint>(instances.first + done));
        glDrawElementsInstanced(round ? GL_PATCHES : GL_TRIANGLES, static_cast<GLsizei>(range.indices),
                                GL_UNSIGNED_INT, gl::bufferOffset(range.firstIndex * sizeof(uint32_t)),
                                static_cast<GLsizei>(count));
        pacer.drew(triangles * count);
    }
}

}  // namespace verdure
