// Loads the graphs and clips of the release in the working folder. The demo loads its walker and its sprite sheet.
#include <cstdio>
#include <ez/json.hpp>

namespace {

template <class T>
bool opens(const char* file, const ez::result<T>& loaded) {
    if (!loaded) std::fprintf(stderr, "%s does not load: %s\n", file, loaded.error().message.c_str());
    return loaded.has_value();
}

}  // namespace

int main() {
    bool all = true;
    for (const char* file : {"examples/data/zoo_body.json", "examples/data/zoo_script.json",
                             "examples/game/mascot.json", "tests/json/every_key.json"})
        all = opens(file, ez::load_graph_file(file)) && all;
    for (const char* file : {"examples/data/popup.json", "tests/json/every_step.json"})
        all = opens(file, ez::load_clip_file(file)) && all;
    return all ? 0 : 1;
}
