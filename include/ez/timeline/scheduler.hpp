// The owner of sequences.
#pragma once

#include <ez/timeline/selection.hpp>
#include <ez/timeline/sequence.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

/// The type of `persistent`.
struct persistent_t {
    /// Explicit, so that `spawn({})` is not persistent by accident.
    explicit persistent_t() = default;
};

/// Marks a sequence that `clear_scene` spares.
inline constexpr persistent_t persistent{};

class scheduler;

namespace detail {

/// The scheduler that the host chose for the free functions, if any.
inline scheduler* chosen_scheduler = nullptr;

/// Is defined by <ez/task.hpp>.
template <class Body>
struct task_launcher;

template <std::invocable<const error&> F>
struct error_handler_of final : error_handler {
    explicit error_handler_of(F made) : fn(std::move(made)) {}

    void report(scheduler_state& world, const error& fault) override {
        as_call(world, [&] {
            world.reporting = this;
            world.attempt([&] { fn(fault); });
            world.reporting = nullptr;
            if (world.handler != this) release(world.memory);
        });
    }

    void release(pool& memory) noexcept override { memory.destroy(this); }

    F fn;
};

/// One of the jobs of a parallel update.
struct batch_job {
    const scheduler_state* world;

    template <std::integral I>
    void operator()(I index) const noexcept {
        world->batched.run_job(static_cast<std::size_t>(index), world->now());
    }
};

}  // namespace detail

/// Owns sequences and plays them. It belongs to one thread at a time, and two share nothing.
class scheduler {
public:
    /// Takes its memory from `operator new`.
    constexpr scheduler() noexcept = default;

    /// Takes its memory from a `std::pmr::memory_resource`, which must outlive it.
    template <detail::memory_resource R>
    explicit scheduler(R* resource) noexcept : source_(resource) {}

    /// Takes over the sequences of `other`; their handles stay good.
    scheduler(scheduler&& other) noexcept : source_(other.source_), world_(std::exchange(other.world_, nullptr)) {}

    /// Ends its own sequences as the destructor does, and takes over those of `other`.
    scheduler& operator=(scheduler&& other) noexcept {
        if (this == &other) return *this;
        close();
        source_ = other.source_;
        world_ = std::exchange(other.world_, nullptr);
        return *this;
    }

    /// Kills its sequences, writing nothing and running none of their callbacks. Not from one of them.
    ~scheduler() {
        close();
        if (detail::chosen_scheduler == this) detail::chosen_scheduler = nullptr;
    }

    /// A new, empty sequence. Nothing of it runs until the next update.
    sequence spawn() { return sequence{detail::spawn_sequence(world(), false)}; }

    /// A new sequence that outlasts `clear_scene`.
    sequence spawn(persistent_t /*tag*/) { return sequence{detail::spawn_sequence(world(), true)}; }

    /// Starts a task in the next update, and keeps `body` alive for it. Needs <ez/task.hpp>.
    template <detail::object Body>
    sequence run(Body body) {
        return detail::task_launcher<Body>::launch(spawn(), std::move(body));
    }

    /// The same, for a task that outlasts `clear_scene`.
    template <detail::object Body>
    sequence run(persistent_t tag, Body body) {
        return detail::task_launcher<Body>::launch(spawn(tag), std::move(body));
    }

    /// Plays `dt` of time. If callbacks threw, rethrows the first exception when all have had their turn.
    template <time_span D>
    void update(D dt) {
        advance(dt);
    }

    /// The same, with the pointer tweens spread over the host's threads. `parallel_for(n, job)` must
    /// call `job(i)` for every `i < n`, and return when all are done.
    template <time_span D, std::invocable<std::size_t, const detail::batch_job&> ParallelFor>
    void update(D dt, ParallelFor&& parallel_for) {
        detail::scheduler_state& w = world();
        detail::update_scheduler(w, dt, [&] {
            const detail::batch_job job{&w};
            if (const std::size_t count = w.batched.job_count(); count > 0) parallel_for(count, job);
        });
    }

    /// Plays all that are not `unscaled` `factor` times as fast, from the next update on.
    template <detail::number T>
    void speed(T factor) {
        if (detail::accept_speed(&world(), static_cast<double>(factor)))
            world_->speed = detail::exact_factor(static_cast<double>(factor));
    }

    /// The factor that `speed` set.
    [[nodiscard]] float speed() const noexcept { return world_ != nullptr ? static_cast<float>(world_->speed) : 1; }

    /// Kills all that are not persistent, writing nothing.
    void clear_scene() { detail::end_all(world(), detail::ending::unbound, false); }

    /// The sequences with this name.
    [[nodiscard]] selection by_id(detail::name_argument name) { return select(detail::id_key(name.text)); }

    /// The sequences with this number.
    template <detail::integer_id Id>
    [[nodiscard]] selection by_id(Id number) {
        return select(detail::id_key(number));
    }

    /// The sequences with this target.
    [[nodiscard]] selection by_target(const volatile void* object) { return select(detail::target_key(object)); }
    /// All sequences that are not nested.
    [[nodiscard]] selection all() { return select({}); }
    /// How many sequences are alive, without the nested ones.
    [[nodiscard]] std::size_t size() const noexcept { return world_ != nullptr ? world_->order.size() : 0; }

    /// Takes memory now for `count` live sequences of a few steps each: 2 KiB apiece, touched only as used.
    void reserve(std::size_t count) { detail::reserve_scheduler(world(), count); }

    /// Gives back the memory that a peak left unused. Does nothing from within a callback.
    void shrink() {
        if (world_ != nullptr && world_->depth == 0) detail::shrink_scheduler(*world_);
    }

    /// Sends reports of bad input to `fn(const ez::error&)` instead of stderr. An empty one restores that.
    template <std::invocable<const error&> F>
    void on_error(F fn) {
        detail::scheduler_state& w = world();
        detail::replace_handler(
            w, detail::is_empty(fn) ? nullptr : w.memory.make<detail::error_handler_of<F>>(std::move(fn)));
    }

    /// For the library's own use.
    friend detail::scheduler_state& detail_state(scheduler& self) { return self.world(); }
    /// For the library's own use; null until it is first used.
    friend const detail::scheduler_state* detail_state_if_any(const scheduler& self) noexcept { return self.world_; }

private:
    EZ_DETAIL_INLINE detail::scheduler_state& world() { return world_ != nullptr ? *world_ : open(); }

    EZ_DETAIL_COLD detail::scheduler_state& open() {
        struct unused_block {
            const detail::upstream& source;
            void* block;

            ~unused_block() { source.deallocate(block, sizeof(detail::scheduler_state)); }
        } memory{source_, source_.allocate(sizeof(detail::scheduler_state))};
        world_ = new (memory.block) detail::scheduler_state(source_);
        memory.block = nullptr;
        return *world_;
    }

    void close() noexcept {
        if (world_ == nullptr) return;
        // The destructors of captures may spawn more.
        while (world_->order.size() > 0)
            world_->attempt([&] { detail::end_all(*world_, detail::ending::destroyed, true); });
        ++world_->depth;
        detail::free_dead(*world_);
        detail::replace_handler(*world_, nullptr);
        world_->~scheduler_state();
        source_.deallocate(std::exchange(world_, nullptr), sizeof(detail::scheduler_state));
    }

    void advance(detail::given_time dt) {
        detail::scheduler_state& w = world();
        detail::update_scheduler(w, dt, [&] { w.batched.run(w.now()); });
    }

    selection select(detail::tag_key key) { return {world().handles.reference(), key}; }

    detail::upstream source_;
    detail::scheduler_state* world_ = nullptr;
};

}  // namespace ez::inline EZ_DETAIL_VERSION
