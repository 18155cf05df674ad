// Only the spawns of a file without NDEBUG know their line.
#include <ez/timeline/view.hpp>

ez::sequence spawn_in_release_build(ez::scope& scope);

int main() {
    ez::scope own;
    const bool knows_own = ez::view_of(own.spawn().delay(1)).line == __LINE__;
    const ez::sequence other = spawn_in_release_build(own);
    ez::update(0.5F);
    return knows_own && ez::view_of(other).line == 0 && other.time() == 0.5F ? 0 : 1;
}
