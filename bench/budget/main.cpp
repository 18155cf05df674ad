// Plays one effect row for Callgrind to count, and prints its budget and the number to divide the count by.
// With no argument, it lists the rows.
#include <valgrind/callgrind.h>

#include <cstdio>

#include "../effects.hpp"

int main(int argc, char** argv) {
    constexpr std::size_t objects = 2'000;
    constexpr std::size_t warm_frames = 120;
    constexpr std::size_t counted_frames = 100;
    for (const bench::effect_row& row : bench::effect_rows) {
        if (argc < 2) std::puts(row.name);
        if (argc < 2 || std::string_view{argv[1]} != row.name) continue;
        const auto game = bench::make_ez_effects(objects, row.kind);
        for (std::size_t i = 0; i < warm_frames; ++i) game->frame();
        const std::vector<float> before = game->values();
        CALLGRIND_START_INSTRUMENTATION;
        for (std::size_t i = 0; i < counted_frames; ++i) game->frame();
        CALLGRIND_STOP_INSTRUMENTATION;
        // An effect that has stopped would be within any budget.
        if (game->values() == before) {
            std::fprintf(stderr, "%s: no value moved.\n", row.name);
            return 1;
        }
        std::printf("%d %zu\n", row.budget, objects * counted_frames);
    }
}
