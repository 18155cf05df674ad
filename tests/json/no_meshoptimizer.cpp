// These tests are built without meshoptimizer, unlike those of glTF.
#include <ez/gltf.hpp>
#include <support/test.hpp>

TEST_CASE("without meshoptimizer, a compressed view is refused with the cure, unless the file also has it plain") {
    // The buffer has the floats 1 and 3.
    const std::string rest = R"("asset": {"version": "2.0"}, "nodes": [{}],
        "buffers": [{"byteLength": 8, "uri": "data:application/gltf-buffer;base64,AACAPwAAQEA="}],
        "bufferViews": [{"buffer": 0, "byteLength": 8, "extensions": {"EXT_meshopt_compression":
            {"buffer": 0, "byteLength": 8, "byteStride": 4, "count": 2, "mode": "ATTRIBUTES"}}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"}],
        "animations": [{"channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}],
                        "samplers": [{"input": 0, "output": 0}]}]})";
    CHECK(ez::load_gltf("{" + rest).value().begin()->duration() == 3);
    const std::string message =
        ez::load_gltf(R"({"extensionsRequired": ["EXT_meshopt_compression"],)" + rest).error().message;
    CHECK(contains(message, "without meshoptimizer. Install that and link ez::gltf"));
}
