// The steps that write no value: delays, labels, calls, waits and groups.
#pragma once

#include <ez/timeline/lifetime.hpp>

namespace ez::detail {

/// Aligned, so that playing it reads one cache line.
struct alignas(64) delay_step final : step {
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

/// A `call`, or a `wait`. Its closure follows it in memory.
struct action_step final : step {
    using step::step;

    [[nodiscard]] EZ_DETAIL_INLINE closure& action() noexcept { return *reinterpret_cast<closure*>(this + 1); }
    bool run(const cue& /*now*/) override { return run_action(action()); }

    void release(stage& world) noexcept override {
        action().destroy();
        world.memory.deallocate(this, sizeof(action_step) + action().type->size);
    }
};

/// A loop, or the branches of a stagger.
struct block_step final : group {
    explicit block_step(step_kind what) noexcept : group(what) {
        body = &steps;
        steps.links = &body_links;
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
