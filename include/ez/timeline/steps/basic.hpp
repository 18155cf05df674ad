// The steps that write no value: delays, labels, calls, waits and groups.
#pragma once

#include <ez/timeline/lifetime.hpp>

namespace ez::detail {

struct delay_step final : step {
    delay_step() noexcept : step(step_kind::delay) {}

    void release(stage& world) noexcept override { world.memory.destroy(this); }
};

struct label_step final : step, annex {
    label_step() noexcept : step(step_kind::label) {}

    static std::uint64_t key_for(const record& owner, std::string_view text) noexcept {
        return hash_of(text) + owner.slot + (std::uint64_t{owner.generation} << 32U);
    }

    /// Makes it unknown to `seek` and `at`.
    void forget(stage& world) noexcept {
        if (std::exchange(known, false)) world.labels.erase(*this);
    }

    void release(stage& world) noexcept override {
        forget(world);
        name.release(world.memory);
        world.memory.destroy(this);
    }

    pooled_text name;
    bool known = false;
};

/// A `call`, or a `wait`.
template <std::invocable F, step_kind Kind>
struct callback_step final : step {
    template <std::convertible_to<F> G>
    callback_step(std::in_place_t /*tag*/, G&& made) : step(Kind), fn(static_cast<G&&>(made)) {}

    void release(stage& world) noexcept override { world.memory.destroy(this); }

    bool run(const cue& /*now*/) override {
        if constexpr (Kind == step_kind::wait) {
            return static_cast<bool>(fn());
        } else {
            static_cast<void>(fn());
            return true;
        }
    }

    F fn;
};

/// A loop, or the branches of a stagger.
struct block_step final : group {
    explicit block_step(step_kind what) noexcept : group(what) {
        body = &steps;
        steps.holder = this;
    }

    void release(stage& world) noexcept override {
        release_steps(world, steps);
        world.memory.destroy(this);
    }

    track steps;
};

struct nested_step final : group {
    nested_step() noexcept : group(step_kind::nested) {}

    void release(stage& world) noexcept override {
        if (record* child = nested_in(*this)) release_record(world, *child);
        world.memory.destroy(this);
    }
};

}  // namespace ez::detail
