// Offsets on what cannot be shared number by number: properties, quaternions and opaque types.
#pragma once

#include <ez/timeline/stage.hpp>
#include <ez/timeline/where.hpp>
#include <ez/value/displacement.hpp>

namespace ez::detail {

template <place W, object Shape>
struct private_offset_step final : step {
    using T = value_at<W>;
    static_assert(measurable<T> || has_operators<T>,
                  "ez: by, punch and shake need a type made of numbers, or one with +, - and * float.");

    private_offset_step(W target, const T& amount, Shape how)
        : step(step_kind::value),
          where_(std::move(target)),
          size_(amount),
          first_(amount),
          lap_first_(amount),
          base_(amount),
          shown_(amount),
          shape_(std::move(how)) {}

    void release(stage& world) noexcept override { world.memory.destroy(this); }

    void enter(const cue& now) override {
        const std::uint64_t entered_lap = lap_of(*this);
        if (now.forward) {
            const bool again = Shape::lasting && touched && passed && lap_ == entered_lap;
            shown_ = place_traits<W>::read(where_);
            base_ = again ? lap_first_ : shown_;
            lap_first_ = base_;
            if (!touched) first_ = base_;
            applied_ = -1;
        } else if (!touched || lap_ != entered_lap) {
            shown_ = place_traits<W>::read(where_);
            base_ = moved(shown_, applied_ = endless, -1);
        }
        lap_ = entered_lap;
    }

    void draw(const cue& /*now*/, ticks elapsed) override {
        const T found = place_traits<W>::read(where_);
        if (!same(found, shown_)) base_ = moved(found, applied_, -1);
        shown_ = moved(base_, applied_ = elapsed, 1);
        if (owner_of(*parent).silenced) return;
        place_traits<W>::write(where_, shown_);
    }

    void undo(const cue& /*now*/) override {
        if (Shape::lasting) place_traits<W>::write(where_, first_);
    }

    bool abandon(stage& /*world*/, bool may_write) override { return may_write && !Shape::lasting; }

    /// Takes a killed punch or shake off the value.
    bool run(const cue& now) override {
        draw(now, -1);
        return true;
    }

    bool heat(stage& /*world*/, const timing& /*when*/) override { return true; }

private:
    static bool same(const T& a, const T& b) {
        if constexpr (flat<T>) return numbers_of(a) == numbers_of(b);
        else if constexpr (std::equality_comparable<T>) return a == b;
        else return false;
    }

    /// `value` with the offset of a time added, or with a `sign` of -1, taken off.
    T moved(const T& value, ticks elapsed, double sign) {
        if constexpr (measurable<T>) {
            displacement<T> way;
            if constexpr (quaternion<T>) way = rotation::of(size_).shortest_turn();
            else way = numbers_of(size_);
            for (std::size_t i = 0; i < way.size(); ++i) way[i] *= sign * shape_(i, elapsed, length);
            return displaced(value, way);
        } else {
            return static_cast<T>(value + size_ * static_cast<float>(sign * shape_(0, elapsed, length)));
        }
    }

    W where_;
    T size_;
    T first_;
    T lap_first_;
    T base_;
    T shown_;
    ticks applied_ = -1;
    std::uint64_t lap_ = 0;
    [[no_unique_address]] Shape shape_;
};

}  // namespace ez::detail
