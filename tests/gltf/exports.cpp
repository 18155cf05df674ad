// What real exporters write beyond the plain format. Expected values follow the texts of KHR_animation_pointer and
// EXT_meshopt_compression.
#include <support/heap.hpp>

#include "file.hpp"

TEST_CASE_METHOD(file, "a pointer drives a node as a plain channel does, and anything else under its own name") {
    root["extensionsRequired"] = json::array({"KHR_animation_pointer"});
    pointer("/nodes/0/translation", accessor({0, 0, 0, 4, 8, -4}, 3));
    pointer("/nodes/0/rotation", accessor({0, 0, 0, 1, 0, 1, 0, 0}, 4));
    pointer("/nodes/0/weights/1", accessor({0, 8}));
    pointer("/materials/0/extensions/KHR_texture_transform/offset", accessor({0, 0, 4, 8}, 2));
    pointer("/cameras/0/perspective/yfov", accessor({1, 2}));
    const std::size_t flags = accessor<std::uint8_t>({0, 255}, 1, 5121);
    root["accessors"][flags]["normalized"] = false;
    pointer("/nodes/0/extensions/KHR_node_visibility/visible", flags, "STEP");
    const ez::animation_set set = ez::load_gltf(glb()).value();
    CHECK(set.begin()->duration() == 3);
    CHECK(set.begin()->values()[2] == "hip/weights");
    CHECK(set.left_out().empty());
    CHECK(at<vec3>(1.5, "hip/translation") == vec3{1, 2, -1});
    CHECK(at<joint_turn>(2, "hip/rotation").y == about(std::sqrt(0.5)));
    CHECK(at<std::array<float, 6>>(2, "hip/weights")[1] == 4);
    CHECK(at<vec2>(1.5, "/materials/0/extensions/KHR_texture_transform/offset") == vec2{1, 2});
    CHECK(at<float>(2, "/cameras/0/perspective/yfov") == 1.5F);
    CHECK_FALSE(at<bool>(2.9, "/nodes/0/extensions/KHR_node_visibility/visible", true));
    CHECK(at<bool>(3, "/nodes/0/extensions/KHR_node_visibility/visible"));
    channel("rotation", accessor({0, 0, 0, 1, 0, 1, 0, 0}, 4));
    CHECK(contains(fault(), "another channel drives \"hip/rotation\""));
    root["animations"][0]["channels"][0]["target"]["extensions"]["KHR_animation_pointer"]["pointer"] = "/nodes/7/scale";
    CHECK(contains(fault(), "pointer: there is no such node"));
}

TEST_CASE_METHOD(file, "what an animation leaves out is listed for the caller and by check") {
    channel("translation", accessor({0, 0, 0, 4, 8, -4}, 3));
    channel("colour", accessor({0, 1}));
    pointer("/extras/matrix", accessor({1, 0, 0, 1, 1, 0, 0, 1}, 4));
    root["accessors"][4]["type"] = "MAT2";
    root["animations"][0]["extensions"]["VENDOR_events"] = json::object();
    const ez::animation_set set = ez::load_gltf(glb()).value();
    const std::vector<ez::error> notes = set.left_out();
    REQUIRE(notes.size() == 3);
    CHECK(contains(notes[0].message, "animations[0]: its extension \"VENDOR_events\" is left out"));
    CHECK(contains(notes[1].message, "channels[1]: it is left out, since ez does not know its target \"colour\""));
    CHECK(contains(notes[2].message, "\"/extras/matrix\" is a matrix"));
    const ez::graph played =
        *ez::make_graph(ez::graph_document{}.state("a").controller({{"type", "animation"}, {"name", "animation0"}}),
                        ez::controllers{}.add(set));
    CHECK(ez::check(played).size() == 3);
}

TEST_CASE_METHOD(file, "a required extension is refused by name if it touches animations, and so is a later version") {
    channel("translation", accessor({0, 0, 0, 4, 8, -4}, 3));
    root["extensionsRequired"] = {"KHR_draco_mesh_compression", "VENDOR_packing"};
    root["asset"]["minVersion"] = "2.0";
    const json good = root;
    CHECK(fault() == "none");
    for (const char* place : {"/animations/0", "/animations/0/channels/0", "/animations/0/channels/0/target",
                              "/animations/0/samplers/0", "/accessors/0", "/bufferViews/1", "/buffers/0"}) {
        root = good;
        root[json::json_pointer{place}]["extensions"]["VENDOR_packing"] = json::object();
        CHECK(contains(fault(), "need the extension \"VENDOR_packing\""));
    }
    root = good;
    root["extensionsRequired"].push_back("EXT_Animation_curves");
    CHECK(contains(fault(), "\"EXT_Animation_curves\", which ez does not read. Export without it."));
    root = good;
    root["asset"]["minVersion"] = "2.1";
    CHECK(contains(fault(), "asset.minVersion: the file needs version \"2.1\""));
}

TEST_CASE_METHOD(file, "keys before 0 shape the start, and are listed") {
    channel("weights", accessor({0, 1, 2}));
    root["animations"][0]["samplers"][0]["input"] = accessor({-1 / 24.0F, 0.0F, 1.0F});
    CHECK(at<float>(0.5, "hip/weights") == 1.5F);
    CHECK(ez::load_gltf(glb())->begin()->duration() == 1);
    CHECK(contains(ez::load_gltf(glb())->left_out().at(0).message, "come before 0"));
}

TEST_CASE_METHOD(file, "a node rests at its own weights, or its mesh's, or zeros") {
    root["meshes"] = {{{"weights", {0.25, 0.5}}},
                      {{"primitives", {{{"targets", {json::object(), json::object(), json::object()}}}}}}};
    root["nodes"] = {{{"mesh", 0}, {"weights", {1, 0}}}, {{"mesh", 0}}, {{"mesh", 1}}, json::object()};
    const std::vector<ez::scene_node> nodes = ez::load_gltf(glb())->nodes();
    CHECK(nodes[0].weights == std::vector<float>{1, 0});
    CHECK(nodes[1].weights == std::vector<float>{0.25F, 0.5F});
    CHECK(nodes[2].weights == std::vector<float>{0, 0, 0});
    CHECK(nodes[3].weights.empty());
}

TEST_CASE_METHOD(file, "a part of an animation plays from 0, by range or by the keys of a graph") {
    channel("weights", accessor({0, 8}));
    const ez::animation whole = *ez::load_gltf(glb())->begin();
    CHECK(whole.first_key() == 1);
    const ez::animation part = whole.range(1, 9).range(0.5, 1.5);
    CHECK(part.duration() == 1);
    spawn().then(part, ez::bindings{}.bind("hip/weights", &x));
    update(0.25F);
    CHECK(x == 3);
    update(9);
    CHECK(x == 6);
    const auto load = [&](const std::string& keys) {
        return ez::load_graph(
            R"({"ez": 1, "states": {"a": {"length": "auto", "loop": true, "controllers": [{"type": "animation", "name": "animation0", )" +
                keys + "}]}}}",
            ez::controllers{}.add(whole));
    };
    ez::animator{*load(R"("from": "first_key")")}.bind("hip/weights", &x).update(2.5);
    CHECK(x == 2);
    ez::animator{*load(R"("from": 2, "to": 2.5)")}.bind("hip/weights", &x).update(1.25);
    CHECK(x == 5);
    CHECK(contains(load(R"("from": 2, "to": 1)").error().message, "to: it comes before \"from\""));
    CHECK(contains(load(R"("from": 24)").error().message, "from: the animation is only 3 seconds long"));
    CHECK(contains(load(R"("from": "first")").error().message, "\"first_key\""));
    CHECK(ez::check(*load(R"("to": 24)")).size() == 1);
    ez::set_default_scheduler(&scheduler);
    CHECK(whole.range(2, 1).duration() == 0);
    ez::set_default_scheduler(nullptr);
    CHECK(reported(ez::errc::bad_duration, "range()"));
}

#if defined(EZ_USE_MESHOPTIMIZER)
TEST_CASE_METHOD(file, "views that meshoptimizer has compressed are read, with their filters") {
    const char* extension = GENERATE("EXT_meshopt_compression", "KHR_meshopt_compression");
    const auto compress = [&](std::size_t index, const void* plain, std::size_t stride, const char* filter) {
        std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(2, stride));
        packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), plain, 2, stride));
        const std::size_t stored = view(packed);
        json place = root["bufferViews"][stored];
        place.update({{"mode", "ATTRIBUTES"}, {"count", 2}, {"byteStride", stride}, {"filter", filter}});
        root["bufferViews"][root["accessors"][index]["bufferView"].get<std::size_t>()] = {
            {"buffer", 1}, {"byteLength", 2 * stride}, {"extensions", {{extension, place}}}};
    };
    const float places[] = {0, 0, 0, 4, 8, -4};
    const float turns[] = {0, 0, 0, 1, 0, 1, 0, 0};
    std::uint32_t filtered[6];
    channel("translation", accessor(std::vector<float>(6), 3));
    channel("rotation", accessor(std::vector<std::int16_t>(8), 4, 5122));
    meshopt_encodeFilterExp(filtered, 2, 12, 16, places);
    compress(0, filtered, 12, "EXPONENTIAL");
    meshopt_encodeFilterQuat(filtered, 2, 8, 16, turns);
    compress(2, filtered, 8, "QUATERNION");
    root["buffers"][1] = {{"byteLength", 24}};
    root["extensionsRequired"] = json::array({extension});
    CHECK(at<vec3>(1.5, "hip/translation") == vec3{1, 2, -1});
    CHECK(at<joint_turn>(2, "hip/rotation").y == about(std::sqrt(0.5), 1e-4));
    json& packing = root["bufferViews"][0]["extensions"][extension];
    packing["byteLength"] = 9;
    CHECK(contains(fault(), "meshoptimizer cannot decompress it"));
    packing["filter"] = "QUATERNION";
    CHECK(contains(fault(), "mode, filter and stride"));
    packing["count"] = 4'000'000'000;
    CHECK(under_heap_cap(1'000'000, [&] { return contains(fault(), "33 million"); }));
}
#endif

TEST_CASE("a glTF file past a limit is refused by name, and extras take no memory") {
    const auto repeated = [](const char* key, const char* item, int count) {
        std::string text = std::string{R"({"asset": {"version": "2.0"}, ")"} + key + "\": [" + item;
        for (int i = 1; i < count; ++i) text.append(",").append(item);
        return text + "]}";
    };
    const auto fault = [](const std::string& text, std::size_t most_bytes) {
        const auto loaded = under_heap_cap(most_bytes, [&] { return ez::load_gltf(text); });
        return loaded ? "none" : loaded.error().message;
    };
    CHECK(fault(repeated("nodes", "0", 500'001), 20'000'000) == "nodes: a file has 500,000 at most.");
    CHECK(fault(repeated("animations", "0", 100'001), 5'000'000) == "animations: a file has 100,000 at most.");
    CHECK(fault(repeated("nodes", "{}", 10'000), 4'000'000) == "none");
    CHECK(fault(repeated("extras", R"({"a": [1]})", 20'000), 10'000) == "none");
    const ez::detail::json_limits few{.keys = 2, .values = 5};
    CHECK(contains(ez::detail::parse_within("[1, 2, [3, 4], 5]", few).error().message, "more than 5 values"));
    CHECK(contains(ez::detail::parse_within(R"({"a": 1, "b": 2, "c": 3})", few).error().message, "more than 2 keys"));
}
