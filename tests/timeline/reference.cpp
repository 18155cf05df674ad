#include <support/test.hpp>

namespace {

float x, y, z;

struct timeline_row {
    ez::sequence (*build)();
    double duration;
    std::vector<std::array<double, 4>> samples;
};

const timeline_row rows[] = {
#include <reference/placing.inc>
#include <reference/timelines.inc>
};

struct stagger_row {
    ez::stagger_options options;
    std::vector<double> starts;
};

void check_values(const std::array<double, 4>& sample) {
    CAPTURE(sample[0]);
    CHECK(x == about(sample[1], 1e-3));
    CHECK(y == about(sample[2], 1e-3));
    CHECK(z == about(sample[3], 1e-3));
}

}  // namespace

TEST_CASE("timelines play, seek and reverse to the values that GSAP gives") {
    for (const auto& row : rows) {
        CAPTURE(&row - rows);
        x = 1;
        y = 2;
        z = 3;
        const ez::sequence s = row.build().keep();
        CHECK(s.duration() == row.duration);
        const auto play_to = [&](const auto& sample) {
            while (s.time() != sample[0]) ez::update(1 / 64.0);
            check_values(sample);
        };
        std::for_each(row.samples.begin(), row.samples.end(), play_to);
        s.reverse();
        std::for_each(row.samples.rbegin(), row.samples.rend(), play_to);
        for (const std::size_t i : {3U, 7U, 1U, 5U, 4U, 0U, 6U, 2U}) {
            const auto& sample = row.samples[i % row.samples.size()];
            s.seek(sample[0]);
            check_values(sample);
        }
        s.kill();
    }
}

GAME_TEST("the branches of a stagger start when GSAP's do") {
    const stagger_row staggers[] = {
#include <reference/staggers.inc>
    };
    for (const stagger_row& row : staggers) {
        CAPTURE(&row - staggers);
        std::vector<float> clocks(row.starts.size());
        spawn().stagger(clocks, row.options, [](ez::sequence branch, float& clock) { branch.to(&clock, 8, 8); });
        update(4);
        for (std::size_t i = 0; i < clocks.size(); ++i) CHECK(4 - clocks[i] == about(row.starts[i], 1e-4));
        scheduler.clear_scene();
    }
}
