// A file that loads and saves a graph and a clip.
#include <ez/json.hpp>

bool copy_files() {
    const ez::result<ez::graph> graph = ez::load_graph_file("hero.json");
    const ez::result<ez::clip> clip = ez::load_clip_file("popup.json");
    return graph && clip && !ez::save_file("hero_copy.json", *graph) && !ez::save_file("popup_copy.json", *clip);
}
