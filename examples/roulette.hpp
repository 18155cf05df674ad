// A wheel spins up, waits for a result, and slows onto it. It can be cancelled at any moment.
#pragma once

#include <ez/task.hpp>
#include <optional>

struct roulette {
    static constexpr int pockets = 12;
    static constexpr float top_speed = 540;

    float angle = 0;
    float glow = 0;
    std::optional<int> result;  ///< Set by the game when its server has answered.
    ez::scope scope;

    ez::sequence spin() {
        cancel();
        result.reset();
        return scope.run([this]() -> ez::task {
            co_await ez::spawn().by(&angle, top_speed / 2, 1, ez::ease::in_quad);
            while (!result) co_await ez::spawn().by(&angle, 90, ez::per_second(top_speed));
            const float stop = 360 * (std::floor(angle / 360) + 2) + static_cast<float>(*result) * 360 / pockets;
            // out_cubic starts at three times its mean speed, so this begins at the wheel's own.
            co_await ez::spawn().to(&angle, stop, ez::per_second(top_speed / 3), ez::ease::out_cubic);
            co_await ez::spawn().loop(3).to(&glow, 1, 0.3F, ez::ease::beat);
        });
    }

    void cancel() { scope.kill(); }
};
