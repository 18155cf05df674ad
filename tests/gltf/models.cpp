// Models that the game has loaded with tinygltf. Version 2 is the real library, and version 3 a stand-in with the
// members of its published structs. EZ_TEST_TINYGLTF says whether it is linked.
#if defined(EZ_TEST_TINYGLTF)
#if !EZ_TEST_TINYGLTF
#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#endif
#include <tiny_gltf.h>
#endif

#include "file.hpp"

namespace tg3 {

template <class T>
using list = const T*;

struct str {
    const char* data;
    std::uint32_t len;
};

struct member;

struct value {
    int type;
    std::int64_t int_val;
    double real_val;
    str string_val;
    list<member> object_data;
    std::uint32_t object_count;
};

struct member {
    str key;
    tg3::value value;
};

struct extension {
    str name;
    tg3::value value;
};

struct extras_ext {
    list<extension> extensions;
    std::uint32_t extensions_count;
};

struct mesh {
    struct primitive {
        list<const void*> targets;
        std::uint32_t targets_count;
    };
    list<primitive> primitives;
    std::uint32_t primitives_count;
    list<double> weights;
    std::uint32_t weights_count;
};

struct buffer {
    struct {
        const std::uint8_t* data;
        std::uint64_t count;
    } data;
};

struct buffer_view {
    std::int32_t buffer;
    std::uint64_t byte_offset, byte_length;
    std::uint32_t byte_stride;
    extras_ext ext{};
};

struct accessor {
    std::int32_t buffer_view;
    std::uint64_t byte_offset;
    std::int32_t normalized, component_type;
    std::uint64_t count;
    std::int32_t type;
    struct {
        std::int32_t count, is_sparse;
        struct {
            std::uint64_t byte_offset;
            std::int32_t buffer_view, component_type;
        } indices;
        struct {
            std::int32_t buffer_view;
            std::uint64_t byte_offset;
        } values;
    } sparse;
    extras_ext ext{};
};

struct node {
    str name;
    list<std::int32_t> children;
    std::uint32_t children_count;
    double rotation[4], scale[3], translation[3], matrix[16];
    std::int32_t has_matrix;
    std::int32_t mesh = 0;
    list<double> weights{};
    std::uint32_t weights_count = 0;
};

struct channel {
    std::int32_t sampler;
    struct {
        std::int32_t node;
        str path;
        extras_ext ext;
    } target;
    extras_ext ext{};
};

struct sampler {
    std::int32_t input, output;
    str interpolation;
    extras_ext ext{};
};

struct animation {
    str name;
    list<channel> channels;
    std::uint32_t channels_count;
    list<sampler> samplers;
    std::uint32_t samplers_count;
    extras_ext ext{};
};

struct model {
    list<accessor> accessors;
    list<animation> animations;
    list<buffer> buffers;
    list<buffer_view> buffer_views;
    list<node> nodes;
    list<mesh> meshes;
    list<str> extensions_used{}, extensions_required{};
    struct {
        str min_version;
    } asset{};
    std::uint32_t meshes_count = 1, extensions_used_count = 0, extensions_required_count = 0;
    std::uint32_t accessors_count = 2, animations_count = 1, buffers_count = 1, buffer_views_count = 1, nodes_count = 1;
};

}  // namespace tg3

GAME_TEST("a stand-in for a model of tinygltf 3 plays") {
    const float numbers[] = {1, 3, 0, 0, 0, 4, 8, -4};
    const tg3::buffer bytes{{reinterpret_cast<const std::uint8_t*>(numbers), sizeof numbers}};
    const tg3::buffer_view view{0, 0, sizeof numbers, 0};
    const tg3::accessor accessors[] = {{0, 0, 0, 5126, 2, 65, {}}, {0, 8, 0, 5126, 2, 3, {}}};
    const tg3::node hip{{"hip", 3}, nullptr, 0, {0, 0, 0, 1}, {2, 2, 2}, {}, {}, 0};
    const tg3::mesh::primitive face{nullptr, 2};
    const tg3::mesh head{&face, 1, nullptr, 0};
    const tg3::member target{{"pointer", 7}, {4, 0, 0, {"/nodes/0/scale", 14}, nullptr, 0}};
    const tg3::extension pointer{{"KHR_animation_pointer", 21}, {7, 0, 0, {}, &target, 1}};
    const tg3::channel channels[] = {{0, {0, {"translation", 11}, {}}}, {0, {-1, {"pointer", 7}, {&pointer, 1}}}};
    const tg3::sampler keys{0, 1, {}};
    const tg3::animation walk{{"walk", 4}, channels, 2, &keys, 1};
    const ez::animation_set set = ez::animations_of(tg3::model{accessors, &walk, &bytes, &view, &hip, &head}).value();
    CHECK(set.nodes()[0].scale[1] == 2);
    CHECK(set.nodes()[0].weights.size() == 2);
    CHECK(set.begin()->values() == std::vector<std::string>{"hip/translation", "hip/scale"});
    vec3 at{};
    spawn().then(*set.find("walk"), ez::bindings{}.bind("hip/translation", &at));
    update(1.5F);
    CHECK(at == vec3{1, 2, -1});
}

#if defined(EZ_TEST_TINYGLTF)
TEST_CASE_METHOD(file, "a model of tinygltf 2 plays, and one that is inconsistent is refused") {
    root.erase("images");
    root["nodes"] = {{{"name", "hip"}, {"children", {1}}, {"translation", {1, 2, 3}}},
                     {{"matrix", {2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 4, 0, 5, 6, 7, 1}}}};
    channel("translation", accessor({0, 0, 0, 4, 8, -4}, 3));
    const std::size_t weights = accessor<std::uint8_t>({0, 0}, 1, 5121);
    const std::size_t places = view<std::uint16_t>({1});
    const std::size_t changed = view<std::uint8_t>({204});
    root["accessors"][weights]["sparse"] = {{"count", 1},
                                            {"indices", {{"bufferView", places}, {"componentType", 5123}}},
                                            {"values", {{"bufferView", changed}}}};
    channel("weights", weights);
    pointer("/nodes/0/scale", 0);
    // tinygltf wants each chunk to be a multiple of four bytes long.
    root["extras"] = "";
    root["extras"] = std::string(3 - (root.dump().size() + 3) % 4, ' ');
    const std::string stored = glb();
    tinygltf::Model model;
    std::string complaints;
    REQUIRE(tinygltf::TinyGLTF{}.LoadBinaryFromMemory(&model, &complaints, &complaints,
                                                      reinterpret_cast<const unsigned char*>(stored.data()),
                                                      static_cast<unsigned>(stored.size())));
    const ez::animation_set set = ez::animations_of(model).value();
    CHECK(set.nodes()[0].translation == std::array<float, 3>{1, 2, 3});
    CHECK((set.nodes()[1].parent == 0 && set.nodes()[1].scale == std::array<float, 3>{2, 3, 4}));
    // Older versions drop a channel that has no node.
    CHECK(set.begin()->values().size() + set.left_out().size() == 3);
    vec3 at{};
    spawn().then(*set.begin(), ez::bindings{}.bind("hip/translation", &at).bind("hip/weights", &x));
    update(1.5F);
    CHECK((at == vec3{1, 2, -1} && x == about(0.2)));
    tinygltf::Model extended = model;
    extended.extensionsRequired = {"VENDOR_packing"};
    extended.bufferViews[0].extensions["VENDOR_packing"] =
        tinygltf::Value{tinygltf::Value::Object{{"count", tinygltf::Value{2}}}};
    CHECK(contains(ez::animations_of(extended).error().message, "VENDOR_packing"));
    model.buffers[0].data.resize(8);
    CHECK(contains(ez::animations_of(model).error().message, "reaches past the 8 bytes of its buffer"));
}
#endif
