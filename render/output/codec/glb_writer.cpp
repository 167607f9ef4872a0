#include "render/output/codec/glb_writer.hpp"

#include <tiny_gltf.h>

#include <glm/gtc/quaternion.hpp>
#include <sstream>

#include "render/core/text.hpp"
#include "render/output/codec/json_text.hpp"
#include "render/output/codec/picture.hpp"

namespace verdure {
namespace {

constexpr int kClampedSampler = 0;
constexpr int kRepeatingSampler = 1;
constexpr double kNearMetres = 0.1;

/// East stays x, up becomes y, and north becomes -z.
const dmat3 kGltfFromWorld(1, 0, 0, 0, 0, -1, 0, 1, 0);

std::vector<vec3> inGltfAxes(std::vector<vec3> vectors) {
    for (vec3& vector : vectors) vector = {vector.x, vector.z, -vector.y};
    return vectors;
}

std::vector<double> numbersOf(const dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

/// Users' names may be in any encoding, and TinyGLTF throws on all but UTF-8.
std::string asUtf8(const std::string& text) {
    return OrderedJson::parse(jsonText(text)).get<std::string>();
}

tinygltf::Node nodeOf(const GlbNode& from) {
    tinygltf::Node node;
    node.name = asUtf8(from.name);
    node.mesh = from.mesh.value_or(-1);
    node.children = from.children;
    const glm::dquat turn =
        glm::normalize(glm::quat_cast(kGltfFromWorld * from.rotation * glm::transpose(kGltfFromWorld)));
    node.translation = numbersOf(kGltfFromWorld * from.position);
    node.rotation = {turn.x, turn.y, turn.z, turn.w};
    node.scale = {from.scale.x, from.scale.z, from.scale.y};
    tinygltf::Value::Object extras;
    for (const auto& [key, text] : from.texts) extras[key] = tinygltf::Value(asUtf8(text));
    for (const auto& [key, number] : from.numbers) extras[key] = tinygltf::Value(number);
    if (!extras.empty()) node.extras = tinygltf::Value(std::move(extras));
    return node;
}

/// Cameras and lights look along their -z, which is north in the world's axes.
GlbNode lookingAlong(std::string name, const dvec3& right, const dvec3& forward) {
    return {.name = std::move(name), .rotation = dmat3(right, forward, glm::cross(right, forward))};
}

/// Since TinyGLTF 2.8 a node has a member for its light, and the extension is written from that.
template <typename Node>
void attachLight(Node& node, int light) {
    if constexpr (requires { node.light; }) {
        node.light = light;
    } else {
        node.extensions["KHR_lights_punctual"] =
            tinygltf::Value(tinygltf::Value::Object{{"light", tinygltf::Value(light)}});
    }
}

template <typename T>
int append(std::vector<T>& items, T item) {
    items.push_back(std::move(item));
    return static_cast<int>(items.size()) - 1;
}

}  // namespace

GlbWriter::GlbWriter() : model_(std::make_unique<tinygltf::Model>()) {
    model_->asset.generator = "Verdure " VERDURE_VERSION;
    model_->buffers.emplace_back();
    for (const int wrap : {TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE, TINYGLTF_TEXTURE_WRAP_REPEAT}) {
        tinygltf::Sampler& sampler = model_->samplers.emplace_back();
        sampler.wrapS = sampler.wrapT = wrap;
    }
}

GlbWriter::~GlbWriter() = default;

int GlbWriter::addView(const void* data, size_t bytes, int target) {
    std::vector<unsigned char>& buffer = model_->buffers.front().data;
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = buffer.size();
    view.byteLength = bytes;
    view.target = target;
    const auto* first = static_cast<const unsigned char*>(data);
    buffer.insert(buffer.end(), first, first + bytes);
    buffer.resize((buffer.size() + 3) / 4 * 4);
    return append(model_->bufferViews, view);
}

template <typename T>
int GlbWriter::addAccessor(const std::vector<T>& values) {
    constexpr bool kIndices = std::is_same_v<T, uint32_t>;
    constexpr std::array kTypes{TINYGLTF_TYPE_SCALAR, TINYGLTF_TYPE_VEC2, TINYGLTF_TYPE_VEC3};
    tinygltf::Accessor accessor;
    accessor.bufferView =
        addView(values.data(), values.size() * sizeof(T),
                kIndices ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER);
    accessor.componentType = kIndices ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT : TINYGLTF_COMPONENT_TYPE_FLOAT;
    accessor.type = kTypes[sizeof(T) / 4 - 1];
    accessor.count = values.size();
    return append(model_->accessors, accessor);
}

int GlbWriter::addPositions(const std::vector<vec3>& positions) {
    Box3 bounds;
    for (const vec3 position : positions) bounds.add(position);
    const int index = addAccessor(positions);
    model_->accessors[index].minValues = numbersOf(bounds.min);
    model_->accessors[index].maxValues = numbersOf(bounds.max);
    return index;
}

int GlbWriter::addMaterial(const GlbMaterial& from) {
    const std::string png = encodePng(from.albedo);
    tinygltf::Image image;
    image.name = asUtf8(from.name);
    image.mimeType = "image/png";
    image.bufferView = addView(png.data(), png.size(), 0);
    tinygltf::Texture texture;
    texture.source = append(model_->images, image);
    texture.sampler = from.repeats ? kRepeatingSampler : kClampedSampler;

    tinygltf::Material material;
    material.name = asUtf8(from.name);
    material.pbrMetallicRoughness.baseColorTexture.index = append(model_->textures, texture);
    material.pbrMetallicRoughness.metallicFactor = 0;
    if (from.alphaCutoff) {
        material.alphaMode = "MASK";
        material.alphaCutoff = *from.alphaCutoff;
        material.doubleSided = true;
    }
    if (from.transmittedShare > 0) {
        const std::string name = "KHR_materials_diffuse_transmission";
        using tinygltf::Value;
        const dvec3 colour = from.transmittedColour;
        material.extensions[name] =
            Value(Value::Object{{"diffuseTransmissionFactor", Value(double{from.transmittedShare})},
                                {"diffuseTransmissionColorFactor",
                                 Value(Value::Array{Value(colour.r), Value(colour.g), Value(colour.b)})}});
        if (!isAmong(name, model_->extensionsUsed)) model_->extensionsUsed.push_back(name);
    }
    return append(model_->materials, material);
}

std::optional<int> GlbWriter::addMesh(const std::string& name, const std::vector<GlbSurface>& surfaces) {
    tinygltf::Mesh mesh;
    mesh.name = asUtf8(name);
    for (const GlbSurface& surface : surfaces) {
        if (surface.indices.empty()) continue;
        tinygltf::Primitive& primitive = mesh.primitives.emplace_back();
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.material = surface.material;
        primitive.indices = addAccessor(surface.indices);
        primitive.attributes["POSITION"] = addPositions(inGltfAxes(surface.positions));
        primitive.attributes["NORMAL"] = addAccessor(inGltfAxes(surface.normals));
        primitive.attributes["TEXCOORD_0"] = addAccessor(surface.uvs);
        if (!surface.colours.empty()) primitive.attributes["COLOR_0"] = addAccessor(surface.colours);
    }
    if (mesh.primitives.empty()) return std::nullopt;
    return append(model_->meshes, mesh);
}

int GlbWriter::addNode(const GlbNode& node) {
    return append(model_->nodes, nodeOf(node));
}

int GlbWriter::addSun(const dvec3& toSun, double lux) {
    tinygltf::Light light;
    light.name = "sun";
    light.type = "directional";
    light.color = {1, 1, 1};
    light.intensity = lux;
    const dvec3 aside = std::abs(toSun.z) < 0.9 ? dvec3(0, 0, 1) : dvec3(0, 1, 0);
    tinygltf::Node node = nodeOf(lookingAlong("sun", glm::normalize(glm::cross(aside, toSun)), -toSun));
    attachLight(node, append(model_->lights, light));
    return append(model_->nodes, node);
}

int GlbWriter::addCamera(const Camera& from, double farMetres) {
    const dvec2 half = dvec2(from.sizePixels) / 2.0 / from.pixelScale;
    tinygltf::Camera camera;
    camera.name = "camera";
    camera.type = from.orthographic ? "orthographic" : "perspective";
    camera.orthographic.xmag = half.x;
    camera.orthographic.ymag = half.y;
    camera.perspective.aspectRatio = half.x / half.y;
    camera.perspective.yfov = 2 * std::atan(half.y);
    camera.orthographic.znear = camera.perspective.znear = kNearMetres;
    camera.orthographic.zfar = camera.perspective.zfar = farMetres;
    GlbNode placed = lookingAlong("camera", from.right, from.forward);
    placed.position = from.eye;
    tinygltf::Node node = nodeOf(placed);
    node.camera = append(model_->cameras, camera);
    return append(model_->nodes, node);
}

std::string GlbWriter::bytes(const GlbNode& root) {
    model_->scenes.emplace_back().nodes = {addNode(root)};
    model_->defaultScene = 0;
    tinygltf::TinyGLTF gltf;
    gltf.SetImageWriter(nullptr, nullptr);  // The pictures are in the buffer already.
    std::ostringstream stream;
    if (!gltf.WriteGltfSceneToStream(model_.get(), stream, false, true))
        throw std::runtime_error("cannot make a GLB");
    return std::move(stream).str();
}

}  // namespace verdure
