// Lookups beside pointers. A pointer's lane ends by itself, while the playhead must wake for a lookup.
#include <map>
#include <support/test.hpp>

#include "moving_world.hpp"

namespace {

struct looked_up_map {
    std::map<int, vec2> all;

    void create(int number) { all.emplace(number, vec2{}); }
    void destroy(int number) { all.erase(number); }
    void shuffle(dice& /*random*/) {}
    vec2 value(int number) { return all.at(number); }

    auto place(int number) {
        return ez::lookup(ez::key{number}, [this, number] { return all.contains(number) ? &all.at(number) : nullptr; });
    }
};

}  // namespace

TEST_CASE("lookups into a map give the values of fixed addresses") {
    moving::compare_with_fixed_addresses<looked_up_map>(300, moving::rounding_of_lookups);
}
