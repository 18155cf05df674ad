#include <algorithm>
#include <ez/ez.hpp>

ez::sequence plugin_animate(ez::scheduler& shared, float* values);

int main() {
    std::array<float, 100> values{};
    const ez::sequence theirs = plugin_animate(ez::default_scheduler(), values.data());
    for (std::size_t i = 0; i < 99; ++i) {
        if (i % 3 != 0) ez::spawn().to(&values[i], 1, 1, ez::ease::in_quad).id("both");
    }
    ez::update(0.25F);
    ez::update(0.25F);
    const bool played = std::count(values.begin(), values.end(), 0.25F) == 100 && theirs.time() == 0.5F;
    return played && ez::by_id("both").kill() == 99 && !theirs.kill().alive() ? 0 : 1;
}
