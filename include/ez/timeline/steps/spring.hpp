// `spring`: a step that lasts until its spring has settled.
#pragma once

#include <ez/timeline/steps/writer.hpp>
#include <ez/value/spring.hpp>

namespace ez::detail {

template <place W>
requires measurable<value_at<W>>
struct spring_step final : writing_step<spring_step<W>, W> {
    using T = value_at<W>;

    spring_step(W written, const T& last, spring_params feel)
        : writing_step<spring_step, W>(std::move(written)), from_(last), end_(last), params_(feel) {
        this->unmeasured = true;
    }

    ticks measure(const cue& now) override {
        typename oscillation<freedom_of<T>>::state first;
        this->look(now);
        if constexpr (std::is_pointer_v<W>) inherit_velocity(now, first.velocity);
        from_ = this->read(now.world);
        first.distance = displacement_between(end_, from_);
        motion_ = {params_, first};
        return motion_.settling_time();
    }

    [[nodiscard]] double velocity(stage& /*world*/, std::size_t part, ticks elapsed) override {
        return part < freedom_of<T> && elapsed < this->length ? motion_.at(elapsed / ticks_per_second).velocity[part]
                                                              : 0;
    }

    T sample(stage& /*world*/, ticks elapsed) const noexcept {
        if (elapsed >= this->length) return end_;
        return elapsed <= 0 ? from_ : displaced(end_, motion_.at(elapsed / ticks_per_second).distance);
    }

private:
    void inherit_velocity(const cue& now, displacement<T>& into) {
        const extent own = this->shape();
        const double own_rate = magnitude(now.root.velocity() * rate_in(*this->parent));
        each_rival(now, *this, this->address, own.size, [&](const rival& other) {
            const extent theirs = other.who.shape();
            if (other.newer || own_rate == 0 || theirs.unit != own.unit) return;
            if (other.root.guarded && broken_guard(*other.who.parent) != nullptr) return;
            each_part_over(other.who, this->address, own.size, [&](std::size_t part) {
                const auto index =
                    static_cast<std::size_t>(key_of(other.who.address) + part * own.unit - key_of(this->address)) /
                    own.unit;
                if (index < into.size() && owns_part(now.world, other.who, part)) {
                    into[index] = other.who.velocity(now.world, part, other.elapsed) * other.rate / own_rate;
                }
            });
        });
    }

    T from_;
    T end_;
    spring_params params_;
    oscillation<freedom_of<T>> motion_;
};

}  // namespace ez::detail
