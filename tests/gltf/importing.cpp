// Files are made here, and expected values come from the formulas of the glTF 2.0 specification.
#include <numbers>
#include <support/heap.hpp>

#include "file.hpp"

TEST_CASE_METHOD(file, "step, linear and cubic tracks hold their ends, and follow the specification between") {
    channel("translation", accessor({0, 0, 0, 4, 8, -4}, 3));
    channel("scale", accessor({1, 1, 1, 2, 2, 2}, 3), "STEP");
    // In-tangent, value and out-tangent of each key, for one weight.
    channel("weights", accessor({9, 1, 2, -4, 5, 9}), "CUBICSPLINE");
    CHECK(at<vec3>(0.5, "hip/translation", {7, 7, 7}) == vec3{0, 0, 0});
    CHECK(at<vec3>(1.5, "hip/translation") == vec3{1, 2, -1});
    CHECK((at<vec3>(2.99, "hip/scale").x == 1 && at<vec3>(3, "hip/scale").x == 2));
    const double t = 0.25;
    const double hermite = (2 * t * t * t - 3 * t * t + 1) * 1 + 2 * (t * t * t - 2 * t * t + t) * 2 +
                           (-2 * t * t * t + 3 * t * t) * 5 + 2 * (t * t * t - t * t) * -4;
    CHECK(at<float>(1.5, "hip/weights") == about(hermite));
    const ez::animation loaded = *ez::load_gltf(glb())->find("animation0");
    CHECK((loaded.duration() == 3 &&
           loaded.values() == std::vector<std::string>{"hip/translation", "hip/scale", "hip/weights"}));
}

TEST_CASE_METHOD(file, "rotations slerp the short way, through any angle") {
    const float half = GENERATE(0.001F, 0.1F, 0.28F, 0.29F, 1.5F);
    const float sign = GENERATE(1.0F, -1.0F);
    channel("rotation", accessor({0, 0, 0, 1, 0, sign * std::sin(half), 0, sign * std::cos(half)}, 4));
    struct rgb {
        float r, g, b;
    };
    at<rgb>(0, "hip/rotation");
    CHECK(reported(ez::errc::bad_value, "4 number"));
    const auto q = at<joint_turn>(1.6, "hip/rotation");
    CHECK((q.y == about(std::sin(0.3 * static_cast<double>(half)), 3e-7) &&
           q.w == about(std::cos(0.3 * static_cast<double>(half)), 3e-7)));
}

TEST_CASE_METHOD(file, "normalised integers and sparse accessors are read, for any number of weights") {
    double expected = 0;
    SECTION("bytes") {
        channel("weights", accessor<std::int8_t>({-128, 0, 0, 0, 0, 0, 127, 0, 0, 0, 0, -64}, 1, 5120)),
            expected = -32.0 / 127;
    }
    SECTION("unsigned bytes") {
        channel("weights", accessor<std::uint8_t>({0, 0, 0, 0, 0, 255, 0, 0, 0, 0, 0, 51}, 1, 5121)), expected = 0.6;
    }
    SECTION("shorts") {
        channel("weights", accessor<std::int16_t>({0, 0, 0, 0, 0, -32768, 0, 0, 0, 0, 0, 0}, 1, 5122)), expected = -0.5;
    }
    SECTION("unsigned shorts") {
        channel("weights", accessor<std::uint16_t>({0, 0, 0, 0, 0, 65535, 0, 0, 0, 0, 0, 0}, 1, 5123)), expected = 0.5;
    }
    SECTION("sparse, over zeros or over other numbers") {
        const std::size_t output = accessor(std::vector<float>(12, 1));
        const std::size_t indices = view<std::uint16_t>({2, 11});
        const std::size_t values = view<float>({3, 7});
        root["accessors"][output]["sparse"] = {{"count", 2},
                                               {"indices", {{"bufferView", indices}, {"componentType", 5123}}},
                                               {"values", {{"bufferView", values}}}};
        const bool over_zeros = GENERATE(false, true);
        if (over_zeros) root["accessors"][output].erase("bufferView");
        channel("weights", output);
        expected = over_zeros ? 3.5 : 4;
    }
    CHECK((at<std::array<float, 6>>(2, "hip/weights")[5]) == about(expected));
    std::vector<float> weights(6);
    ez::animator actor{
        *ez::make_graph(ez::graph_document{}.state("a").controller({{"type", "animation"}, {"name", "animation0"}}),
                        ez::controllers{}.add(*ez::load_gltf(glb())))};
    CHECK(actor.unbound() == std::vector<std::string>{"hip/weights"});
    actor.bind("hip/weights", &weights).update(2);
    CHECK(weights[5] == about(expected));
}

TEST_CASE_METHOD(file, "unnamed and twice-named nodes get names of their own, and a matrix is taken apart") {
    root["nodes"] = {{{"name", "arm"}, {"children", {1, 2}}},
                     json::object(),
                     {{"name", "arm"}, {"matrix", {0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 5, 6, 7, 1}}}};
    for (int node = 0; node < 3; ++node) channel("scale", accessor({1, 1, 1, 2, 2, 2}, 3), "LINEAR", node);
    const auto set = ez::load_gltf(glb()).value();
    CHECK(set.begin()->values() == std::vector<std::string>{"arm/scale", "node1/scale", "arm#2/scale"});
    const ez::scene_node& last = set.nodes()[2];
    CHECK((last.parent == 0 && last.scale == std::array<float, 3>{2, 3, 4} &&
           last.translation == std::array<float, 3>{5, 6, 7}));
    CHECK((last.rotation[2] == about(std::sqrt(0.5)) && last.rotation[3] == about(std::sqrt(0.5))));
}

TEST_CASE_METHOD(file, "an inconsistent file gets an error that names the place and the cause") {
    channel("translation", accessor({0, 0, 0, 4, 8, -4}, 3));
    const json good = root;
    const std::tuple<const char*, json, const char*> cases[] = {
        {"/accessors/0/count", 3, "accessors[0]: its 3 elements reach past the 24 bytes of bufferViews[0]"},
        {"/accessors/0/count", 1, "samplers[0].output: it has 1 elements, but its times need 2"},
        {"/accessors/0/count", 2'000'000'000, "accessors[0]: the animations have more than 33 million"},
        {"/accessors/0/byteOffset", -4, "accessors[0].byteOffset: expected a number from 0"},
        {"/accessors/0/type", "VEC4", "samplers[0].output: accessors[0] must be of type VEC3"},
        {"/accessors/0/bufferView", 9, "accessors[0].bufferView: there is no view 9"},
        {"/accessors/1/bufferView", 0, "none"},
        {"/bufferViews/1/byteOffset", 16, "samplers[0].input: its times are not in order"},
        {"/bufferViews/1/byteLength", 99, "bufferViews[1]: it reaches past the 32 bytes of its buffer"},
        {"/buffers/0/byteLength", 99, "buffers[0]: it is cut off after 32 of 99 bytes"},
        {"/buffers/0/uri", "data:application/gltf-buffer;base64,AAAA",
         "buffers[0].uri: its base64 is cut off or broken after 3 of 32"},
        {"/buffers/0/uri", "beside.bin", "buffers[0].uri: \"beside.bin\" is not embedded"},
        {"/animations/0/channels/0/target/node", 1, "channels[0].target.node: there is no node 1"},
        {"/animations/0/channels/0/sampler", 1, "channels[0].sampler: there is no sampler 1"},
        {"/animations/0/channels/1", good["animations"][0]["channels"][0],
         "channels[1].target: another channel drives \"hip/translation\""},
        {"/animations/0/samplers/0/interpolation", "SMOOTH", "interpolation: expected LINEAR, STEP or CUBICSPLINE"},
        {"/nodes/0/children", json::array({0}), "nodes[0]: it is among its own children"},
        {"/asset/version", "1.0", "asset.version: this is not version 2"}};
    for (const auto& [place, value, message] : cases) {
        root = good;
        root[json::json_pointer{place}] = value;
        CAPTURE(place, fault());
        CHECK(contains(fault(), message));
    }
    root = good;
    for (std::size_t size = 0; size < glb().size(); ++size) REQUIRE_FALSE(ez::load_gltf(glb().substr(0, size)));
}

TEST_CASE_METHOD(file, "a buffer's file must lie within the folder of its glTF file") {
    namespace fs = std::filesystem;
    channel("translation", accessor({0, 0, 0, 4, 8, -4}, 3));
    fs::remove_all("gltf_files");
    fs::create_directories("gltf_files/model/data");
    for (const char* name : {"gltf_files/model/data/my keys.bin", "gltf_files/outside.bin"})
        std::ofstream{name, std::ios::binary} << bytes;
    std::error_code no_links;
    fs::create_symlink("../outside.bin", "gltf_files/model/link.bin", no_links);
    const auto load = [&](const std::string& uri) {
        root["buffers"][0]["uri"] = uri;
        std::ofstream{"gltf_files/model/model.gltf"} << root;
        const auto loaded = ez::load_gltf_file("gltf_files/model/model.gltf");
        return loaded ? "none" : loaded.error().message;
    };
    CHECK(load("data/my%20keys.bin") == "none");
    CHECK(contains(load("absent.bin"), "model.gltf: buffers[0].uri: \"absent.bin\": there is no such file"));
    for (const std::string& uri : {std::string{"../outside.bin"}, std::string{"%2e%2e/outside.bin"},
                                   fs::absolute("gltf_files/outside.bin").string(), std::string{"file:link.bin"}})
        CHECK(contains(load(uri), "is not within the file's own folder"));
    CHECK((no_links || contains(load("link.bin"), "is not within")));
}

TEST_CASE_METHOD(file, "base64 is read at each of its lengths, and a buffer that no animation uses is not opened") {
    // The times 1 and 3, and the bytes 0 and 51, as Python's base64 module writes them with none to two more.
    const auto text = GENERATE("AACAPwAAQEAAMw==", "AACAPwAAQEAAM/8=", "AACAPwAAQEAAM///");
    accessor({1, 3});
    channel("weights", accessor<std::uint8_t>({0, 51}, 1, 5121));
    root["animations"][0]["samplers"][0]["input"] = 0;
    root["buffers"] = {{{"byteLength", 10}, {"uri", std::string{"data:application/gltf-buffer;base64,"} + text}},
                       {{"byteLength", 99}, {"uri", "meshes.bin"}}};
    bytes.clear();
    CHECK(at<float>(2, "hip/weights") == about(0.1));
}

TEST_CASE("the walker keeps its feet in step from a walk to a run, looks about on top, and allocates nothing") {
    const auto set = ez::load_gltf_file(EZ_SOURCE_DIR "/examples/data/walker.gltf").value();
    const ez::graph body =
        ez::load_graph_file(EZ_SOURCE_DIR "/examples/data/walker.json", ez::controllers{}.add(set)).value();
    CHECK(ez::check(body).empty());
    ez::animator actor{body};
    joint_turn thigh;
    joint_turn head;
    int steps = 0;
    actor.bind("left thigh/rotation", &thigh).bind("head/rotation", &head).bind("footstep", [&] { ++steps; });
    actor.update(3);
    CHECK(steps == 0);
    actor.set("speed", 2.5);
    actor.update(2);
    actor.go("gaze:look");
    float widest = 0;
    float turned = 0;
    const auto run = [&] {
        // Half way from a walk of 1 s to a run of 0.6 s, a lap takes 0.8 s.
        for (int i = 0; i < 480; ++i)
            actor.update(1 / 60.0F), widest = std::max(widest, thigh.x), turned = std::max(turned, head.y);
    };
    run();
    steps = 0;
    CHECK(heap_calls_in(run) == 0);
    // The thigh swings 0.5 radians in the one and 0.9 in the other, and out of step they would cancel.
    CHECK((steps == 20 && widest == about(std::sin(0.7 / 2), 0.005) && turned > 0.3F));
}
