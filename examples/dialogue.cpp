// A dialogue that branches on the player's choice, and can be skipped.
#include <ez/task.hpp>
#include <optional>

#include "stagecraft.hpp"

namespace {

struct gate_scene {
    std::string_view shown;
    std::optional<bool> pays;
    int gold = 10;
    float gate = 0;
    ez::scope scope;

    ez::sequence say(std::string_view line) {
        return scope.spawn()
            .tween(0.04F * static_cast<float>(line.size()), [this, line](float t) { shown = ez::typewriter(line, t); })
            .call([this] { std::printf("  %.*s\n", static_cast<int>(shown.size()), shown.data()); })
            .delay(1);
    }

    ez::task play() {
        co_await say("Halt! The toll is five gold.");
        co_await ez::any_of(scope.spawn().wait([this] { return pays.has_value(); }), scope.spawn().delay(10));
        if (!pays.value_or(false)) {
            co_await say("Then you may swim.");
            co_return;
        }
        gold -= 5;
        co_await ez::all_of(say("Safe travels."), scope.spawn().to(&gate, 1, 2, ez::ease::in_out_sine));
    }
};

}  // namespace

int main() {
    std::puts("The player says nothing:");
    gate_scene silent;
    silent.scope.run(silent.play());
    while (ez::size() > 0) ez::update(frame_time);

    std::puts("The player pays, and skips the rest:");
    gate_scene hurried;
    const ez::sequence scene = hurried.scope.run(hurried.play());
    ez::update(3);
    hurried.pays = true;
    scene.complete();
    return conclude(silent.gate == 0 && silent.gold == 10 && hurried.gate == 1 && hurried.gold == 5 && ez::size() == 0,
                    "each choice had its ending, skipped or not");
}
