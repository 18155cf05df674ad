// Controlling many sequences at once.
#pragma once

#include <ez/detail/build/builder.hpp>
#include <ez/detail/play/update.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

/// The sequences with one id or target, or all of them. It is looked up anew by each call, and each
/// call gives how many it touched. Of nested sequences, `kill` and `count` see those with the id or target.
class selection {
public:
    /// Selects nothing.
    constexpr selection() noexcept = default;
    /// For the library's own use.
    constexpr selection(detail::handle scheduler, detail::tag_key key) noexcept : scheduler_(scheduler), key_(key) {}

    /// How many there are.
    [[nodiscard]] std::size_t count() const {
        const detail::scheduler_state* world = scheduler_.world();
        std::size_t found = 0;
        if (world != nullptr) each(*world, [&](const detail::sequence_state& /*r*/) { ++found; });
        return found;
    }

    /// Pauses them.
    std::size_t pause() const {
        return control(
            [](detail::scheduler_state& world, detail::sequence_state& r) { detail::set_paused(world, r, true); });
    }
    /// Lets them go on.
    std::size_t play() const {
        return control(
            [](detail::scheduler_state& world, detail::sequence_state& r) { detail::set_paused(world, r, false); });
    }
    /// Completes them, in spawn order.
    std::size_t complete() const { return control(detail::complete_sequence); }
    /// Restarts them, in spawn order.
    std::size_t restart() const { return control(detail::restart_sequence); }

    /// Kills them. All have stopped before the first `on_kill` runs.
    std::size_t kill() const {
        detail::scheduler_state* world = scheduler_.world();
        std::size_t touched = 0;
        if (world == nullptr) return 0;
        detail::end_together(*world, [&] {
            visit(*world, [&](detail::sequence_state& r) {
                touched += detail::stop(*world, r, detail::manner_of_kill(*world, r)) ? 1U : 0U;
            });
        });
        return touched;
    }

private:
    template <detail::callable<detail::sequence_state&> F>
    void each(const detail::scheduler_state& world, F fn) const {
        const auto if_alive = [&](detail::sequence_state& r) {
            if (!r.is_over()) fn(r);
        };
        if (key_.kind != detail::tag_kind::everything) return world.tags.each(key_, if_alive);
        for (std::uint32_t position = 0; position < world.order.end(); ++position) {
            if (detail::sequence_state* r = world.order.at(position)) if_alive(*r);
        }
    }

    /// Goes over a snapshot in spawn order, so that `fn` may run user code.
    template <detail::callable<detail::sequence_state&> F>
    void visit(detail::scheduler_state& world, F fn) const {
        detail::borrowed<detail::handle> found{world.handle_stack};
        each(world, [&](const detail::sequence_state& r) { found.push(world.handles.handle_of(r)); });
        const auto position = [&](const detail::handle& h) { return detail::root_of(*world.handles.find(h)).position; };
        detail::sort_items(found.data(), found.size(),
                           [&](const detail::handle& a, const detail::handle& b) { return position(a) < position(b); });
        for (std::size_t i = 0; i < found.size(); ++i) {
            detail::sequence_state* r = world.handles.find(found[i]);
            if (r != nullptr && !r->is_over()) fn(*r);
        }
    }

    std::size_t control(void (*fn)(detail::scheduler_state&, detail::sequence_state&)) const {
        detail::scheduler_state* world = scheduler_.world();
        std::size_t touched = 0;
        if (world == nullptr) return 0;
        detail::as_call(*world, [&] {
            visit(*world, [&](detail::sequence_state& r) {
                if (r.is_nested) return;
                ++touched;
                fn(*world, r);
            });
        });
        return touched;
    }

    detail::handle scheduler_;
    detail::tag_key key_;
};

}  // namespace ez::inline EZ_DETAIL_VERSION

#if !defined(EZ_SEPARATE_COMPILATION)
#include <ez/detail/engine_impl.hpp>
#endif
