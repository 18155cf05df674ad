// Loads a clip and saves it, to show that ez::compiled has the bodies of JSON.
#include <ez/json.hpp>

int main() {
    const ez::result<ez::clip> loaded = ez::load_clip(R"({"ez": 1, "steps": [{"delay": 2}]})");
    return loaded && ez::to_json(*loaded).find(R"({"delay": 2})") != std::string::npos ? 0 : 1;
}
