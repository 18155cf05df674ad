// The bases of steps that set a value outright: one for pointers, and one for properties.
#pragma once

#include <ez/timeline/kernels.hpp>
#include <ez/timeline/ownership.hpp>
#include <ez/timeline/where.hpp>
#include <ez/value/displacement.hpp>

namespace ez::detail {

/// The value without any active offsets.
template <object T>
T under_offsets([[maybe_unused]] const stage& world, T* where) {
    T value = *where;
    if constexpr (flat<T>) {
        for (std::size_t i = 0; i < count_of<T> && world.moved.any_active(); ++i) {
            if (auto* moved = world.moved.find(component_address(where, i))) {
                moved->absorb();
                std::memcpy(component_address(&value, i), &moved->base, sizeof moved->base);
            }
        }
    }
    return value;
}

template <object T>
void write_under_offsets([[maybe_unused]] const stage& world, T* where, const T& value) {
    if constexpr (flat<T>) {
        for (std::size_t i = 0; i < count_of<T>; ++i)
            world.moved.set_base(component_address(where, i), component(value, i));
    } else {
        *where = value;
    }
}

template <place W>
struct writer : step {
    using value_type = value_at<W>;

    explicit writer(W target) : step(step_kind::value), where(std::move(target)) {}

    bool heat(stage& /*world*/, const timing& /*when*/) override { return true; }

protected:
    ~writer() = default;

    // Only pointer steps are asked these; they are here so that one step can serve both.
    virtual bool launch(stage& /*world*/, const timing& /*when*/, float /*progress*/) { return false; }
    [[nodiscard]] virtual double velocity(stage& /*world*/, std::size_t /*part*/, ticks /*elapsed*/) { return 0; }

    void acquire(const cue& /*now*/) const noexcept {}
    void look(const cue& /*now*/) const noexcept {}
    void let_go(stage& /*world*/) const noexcept {}
    void forget(stage& /*world*/) const noexcept {}
    value_type read(const stage& /*world*/) { return place_traits<W>::read(where); }
    void write(const cue& /*now*/, const value_type& value) { place_traits<W>::write(where, value); }

    W where;
};

template <object T>
struct writer<T*> : pointer_step {
    using value_type = T;

    explicit writer(T* target) noexcept : pointer_step(target, size_class(sizeof(T), alignof(T))) {}

    [[nodiscard]] extent shape() const noexcept final { return {sizeof(T), unit}; }

    bool abandon(stage& world, bool /*may_write*/) final {
        let_go(world);
        return false;
    }

    bool heat(stage& world, const timing& /*when*/) override {
        if (overlapped == 0) return true;
        for (const part_state& part : *find_overlap(world, *this)) {
            if (!part.lost()) return true;
        }
        return false;
    }

protected:
    ~writer() = default;

    [[nodiscard]] T* target() const noexcept { return reinterpret_cast<T*>(address); }

    /// Takes the value over as the playhead enters.
    void acquire(const cue& now) {
        if (overlapped != 0) renew_overlap(now, *this);
        now.world.services->claim(now, *this, sizeof(T));
        if constexpr (flat<T>) {
            for (std::size_t i = 0; i < count_of<T> && now.world.moved.any_tallies(); ++i)
                now.world.moved.note_overwrite(address + i * unit, now.root);
        }
    }

    void look(const cue& now) { look_at(now, *this, address, sizeof(T)); }

    void let_go(stage& world) noexcept {
        if constexpr (batch_shape<T>() != 0) {
            if (batch != 0) world.hot.take_out(*this, count_of<T>);
        }
        world.owners.remove(*this, size_class(sizeof(T), alignof(T)));
    }

    EZ_DETAIL_INLINE void forget(stage& world) noexcept {
        if (overlapped != 0) drop_overlap(world, *this);
    }

    [[nodiscard]] T read(const stage& world) const { return under_offsets(world, target()); }

    EZ_DETAIL_INLINE void write(const cue& now, const T& value) {
        if (overlapped == 0 && now.only == nullptr && !now.world.moved.any_active()) *target() = value;
        else write_parts(now, value);
    }

    /// Whether nothing else has a hand in the value.
    [[nodiscard]] bool undisputed([[maybe_unused]] const stage& world) const noexcept {
        if constexpr (flat<T>) {
            for (std::size_t i = 0; i < count_of<T> && world.moved.any_active(); ++i) {
                if (world.moved.find(component_address(target(), i)) != nullptr) return false;
            }
        }
        return overlapped == 0;
    }

private:
    static constexpr bool is_plain = std::is_trivially_copy_constructible_v<T> && std::is_trivially_destructible_v<T>;
    static constexpr std::size_t unit =
        flat<T> ? sizeof(typename layout<T>::scalar) : (is_plain ? lesser<std::size_t>(alignof(T), 4) : sizeof(T));

    EZ_DETAIL_NOINLINE void write_parts(const cue& now, const T& value) {
        overlap* shared = find_overlap(now.world, *this);
        for (std::size_t i = 0; i * unit < sizeof(T); ++i) {
            const part_state state = shared != nullptr ? shared->begin()[i] : part_state{};
            char* bytes = address + i * unit;
            if (state.lost() || (now.only != nullptr &&
                                 (key_of(bytes) + unit <= key_of(now.only) || key_of(bytes) >= key_of(now.only_end))))
                continue;
            if constexpr (flat<T>) {
                now.world.moved.set_base(component_address(target(), i), shifted(component(value, i), state.bias));
            } else if constexpr (is_plain) {
                std::memcpy(bytes, reinterpret_cast<const char*>(&value) + i * unit, unit);
            } else {
                *target() = value;
            }
        }
    }
};

/// Joins a writer to a step's own `T sample(stage&, ticks)` and `void begin(const cue&)`.
template <class Self, place W>
struct writing_step : writer<W> {
    using T = value_at<W>;
    using writer<W>::writer;

    void release(stage& world) noexcept final {
        this->forget(world);
        self().clean_up(world);
        world.memory.destroy(&self());
    }

    void enter(const cue& now) final {
        this->acquire(now);
        if (this->inside) self().begin(now);
    }

    EZ_DETAIL_NOINLINE void draw(const cue& now, ticks elapsed) final {
        this->write(now, self().sample(now.world, elapsed));
    }

    void leave(const cue& now) final {
        this->let_go(now.world);
        if (now.forward) this->write(now, self().value_after(now.world));
        else leave_backwards(now);
    }

    EZ_DETAIL_COLD void undo(const cue& now) final {
        this->forget(now.world);
        self().clean_up(now.world);
        draw(now, -1);
    }

    /// By a difference across two milliseconds.
    [[nodiscard]] EZ_DETAIL_COLD double velocity(stage& world, std::size_t part, ticks elapsed) override {
        if constexpr (std::is_pointer_v<W> && measurable<T>) {
            const ticks early = greater(0.0, elapsed - ticks_per_second / 1000);
            const ticks late = lesser(this->length, elapsed + ticks_per_second / 1000);
            if (late <= early || elapsed >= this->length || part >= freedom_of<T>) return 0;
            return displacement_between(self().sample(world, early), self().sample(world, late))[part] *
                   ticks_per_second / (late - early);
        } else {
            return 0;
        }
    }

    void begin(const cue& /*now*/) const noexcept {}
    void clean_up(stage& /*world*/) const noexcept {}
    T value_after(stage& world) { return self().sample(world, endless); }
    /// What the playhead leaves behind when it goes out backwards.
    T value_before(stage& world) { return self().sample(world, -1); }

protected:
    ~writing_step() = default;

private:
    Self& self() noexcept { return static_cast<Self&>(*this); }

    EZ_DETAIL_COLD void leave_backwards(const cue& now) {
        this->write(now, self().value_before(now.world));
        if constexpr (std::is_pointer_v<W>) {
            if (this->took_over) now.world.services->hand_back(now, *this);
        }
    }
};

}  // namespace ez::detail
