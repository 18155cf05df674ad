// Makes glTF files for the tests.
#pragma once

#include <ez/gltf.hpp>
#include <support/test.hpp>

using nlohmann::json;

struct joint_turn {
    float x = 0, y = 0, z = 0, w = 1;
    [[nodiscard]] joint_turn conjugate() const { return {-x, -y, -z, w}; }
};

struct file : game {
    json root = {
        {"asset", {{"version", "2.0"}}}, {"nodes", {{{"name", "hip"}}}}, {"images", {{{"uri", "absent.png"}}}}};
    std::string bytes;

    template <class T>
    std::size_t view(std::vector<T> numbers) {
        bytes.resize((bytes.size() + 3) / 4 * 4);
        root["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", bytes.size()}, {"byteLength", numbers.size() * sizeof(T)}});
        bytes.append(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T));
        root["buffers"][0]["byteLength"] = bytes.size();
        return root["bufferViews"].size() - 1;
    }

    template <class T = float>
    std::size_t accessor(std::vector<T> numbers, std::size_t width = 1, int type = 5126) {
        const std::size_t index = view(numbers);
        root["accessors"].push_back({{"bufferView", index},
                                     {"componentType", type},
                                     {"count", numbers.size() / width},
                                     {"normalized", type != 5126},
                                     {"type", width == 1 ? "SCALAR" : "VEC" + std::to_string(width)}});
        return root["accessors"].size() - 1;
    }

    /// Its keys are at 1 and 3 seconds.
    void channel(const char* path, std::size_t output, const char* interpolation = "LINEAR", int node = 0) {
        const std::size_t input = accessor({1, 3});
        json& animation = root["animations"][0];
        animation["channels"].push_back(
            {{"sampler", animation["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
        animation["samplers"].push_back({{"input", input}, {"output", output}, {"interpolation", interpolation}});
    }

    void pointer(const char* to, std::size_t output, const char* interpolation = "LINEAR") {
        channel("pointer", output, interpolation);
        root["animations"][0]["channels"].back()["target"] = {
            {"path", "pointer"}, {"extensions", {{"KHR_animation_pointer", {{"pointer", to}}}}}};
        root["extensionsUsed"] = json::array({"KHR_animation_pointer"});
    }

    [[nodiscard]] std::string glb() const {
        const auto word = [](std::size_t value) {
            return std::string{static_cast<char>(value), static_cast<char>(value >> 8U),
                               static_cast<char>(value >> 16U), 0};
        };
        const std::string text = root.dump();
        const std::string chunks =
            word(text.size()) + "JSON" + text + word(bytes.size()) + std::string{"BIN\0", 4} + bytes;
        return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    }

    template <class T>
    T at(double time, const char* name, T value = {}) {
        const ez::sequence s = spawn().then(*ez::load_gltf(glb()).value().begin(), ez::bindings{}.bind(name, &value));
        scheduler.update(time);
        s.kill();
        return value;
    }

    [[nodiscard]] std::string fault() const {
        const auto loaded = ez::load_gltf(glb());
        return loaded ? "none" : loaded.error().message;
    }
};
