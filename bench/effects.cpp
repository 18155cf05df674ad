// The effect rows: every object plays an effect, and starts it again when it ends.
#include "effects.hpp"

namespace bench {
namespace {

/// About how many frames pass before an effect starts again.
int frames_of_round(std::optional<effect> kind) {
    switch (kind.value_or(effect::popup)) {
        case effect::yoyo:
        case effect::shake:
        case effect::quaternion: return 15;
        case effect::hover: return 2 * hover_period;
        case effect::stagger: return 28;
        case effect::spring: return 80;
        default: return 33;
    }
}

void add_effect_row(const char* name, std::optional<effect> kind, std::size_t count) {
    const entry own{"ez", [kind](std::size_t n) { return make_ez_effects(n, kind); }};
    const entry flat{"flat", [kind](std::size_t n) { return make_flat_effects(n, kind); }};
    row added{std::string{effect_prefix} + name, count, {own, flat}};
    if (kind == effect::popup) added.contenders.push_back(enter_tweeny_popups());
    // The largest size has time for one round to warm up and one to be timed.
    const bool large = count > 2'000;
    const int round = frames_of_round(kind);
    added.warm_frames = large ? round + 5 : 180;
    added.timed_frames = large ? round : (count > 200 ? 160 : 640);
    added.repetitions = large ? 1 : 5;
    rows().push_back(std::move(added));
}

}  // namespace

void add_effect_rows() {
    for (const std::size_t count : {2'000U, 200U, 200'000U}) {
        for (const effect_row& one : effect_rows) add_effect_row(one.name, one.kind, count);
        add_effect_row("all mixed", std::nullopt, count);
    }
}

}  // namespace bench
