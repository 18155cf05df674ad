// Popups whose scheduler is saved before each update, against popups that only play.
#include <ez/ez.hpp>

#include "effects.hpp"

namespace bench {
namespace {

template <bool Restores>
struct saved_popups : contender {
    explicit saved_popups(std::size_t count) : popups(make_ez_effects(count, effect::popup)) {}

    void frame() override {
        scheduler_of(*popups).snapshot(saved);
        if (Restores) scheduler_of(*popups).restore(saved);
        popups->frame();
    }

    [[nodiscard]] std::vector<float> values() const override { return popups->values(); }

    std::unique_ptr<contender> popups;
    ez::scheduler_snapshot saved;
};

}  // namespace

void add_snapshot_rows() {
    const entry plain{"sequences", [](std::size_t count) { return make_ez_effects(count, effect::popup); }};
    rows().push_back({"snapshot", 1'000, {enter<saved_popups<false>>("ez"), plain}, 180, 160, 5});
    rows().push_back({"snapshot and restore", 1'000, {enter<saved_popups<true>>("ez"), plain}, 180, 160, 5});
}

}  // namespace bench
