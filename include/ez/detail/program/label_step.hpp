// The step that names a place in a sequence.
#pragma once

#include <ez/detail/program/step.hpp>
#include <ez/detail/store/buffer.hpp>
#include <ez/detail/store/tag_index.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// A named place, or an unnamed one for steps to start at. With `is_marker`, its start lies `offset` after that of
/// `anchor`, or with none, after the end of all before it.
struct label_step final : step {
    explicit label_step(pool& memory) noexcept : step(step_kind::label), followers(memory) {}

    void release(scheduler_state& world) noexcept override;
    [[nodiscard]] std::uint64_t key() const noexcept { return filed_as; }

    label_step* chained = nullptr;
    std::uint64_t filed_as = 0;
    pooled_text name;
    buffer<step*> followers;
    step* previous = nullptr;  ///< The nearest step before it that is no label.
    const step* anchor = nullptr;
    ticks offset = 0;
    bool is_marker = false;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
