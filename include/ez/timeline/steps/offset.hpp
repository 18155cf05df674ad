// Rule 8: offsets through a pointer add up with each other, with a `to`, and with the game's writes.
#pragma once

#include <ez/timeline/ownership.hpp>
#include <ez/value/displacement.hpp>

namespace ez::detail {

/// The offset of one step on one number.
template <number S>
class offset_part {
public:
    void aim(S* where, double size) noexcept {
        where_ = where;
        size_ = size;
    }

    /// A number with a size of zero is never touched.
    [[nodiscard]] bool moves() const noexcept { return size_ != 0; }

    void join(stage& world) {
        cell_ = &world.moved.join(where_);
        world.owners.each_over(where_, sizeof(S), [&](pointer_step& owner) { evict(world, owner); });
    }

    void draw(double share) noexcept {
        cell_->absorb();
        const double amount = size_ * share;
        cell_->sum = cell_->users == 1 ? amount : cell_->sum + (amount - amount_);
        amount_ = amount;
        cell_->show();
    }

    void part(stage& world, bool may_write) noexcept {
        if (may_write) cell_->absorb();
        world.moved.part(*std::exchange(cell_, nullptr), std::exchange(amount_, 0), may_write);
    }

    void release(stage& /*world*/) const noexcept {}

protected:
    S* where_ = nullptr;
    cell<S>* cell_ = nullptr;
    double size_ = 0;
    double amount_ = 0;
};

/// The offset of a `by`, which becomes part of the value when it ends, and so must be able to leave
/// it again: in reverse, in the next pass of a loop, and on a rewind.
template <number S>
class lasting_part : public offset_part<S> {
public:
    /// The playhead enters at the start.
    void begin(const cue& now, const step& s, bool again) {
        if (tally_ == nullptr) {
            const void* scope = &now.root;
            for (const group* g = s.parent->holder(); g != nullptr; g = g->parent->holder())
                scope = g->kind == step_kind::loop ? g : scope;
            tally_ = &now.world.moved.join_tally(this->where_, now.root, scope);
        }
        look_at(now, s, this->where_, sizeof(S));
        this->cell_->steady = false;
        taken_back_ = again ? go_back_to(now.world, lap_) : 0;
        if (!again) lap_ = {this->cell_->base, tally_->sum, tally_->overwrites};
        if (!s.touched) first_ = lap_;
        look_away(now, s, this->where_, sizeof(S));
    }

    /// The playhead enters at the end, where the offset was `share`.
    void reopen(const cue& now, const step& s, double share) {
        if (tally_ == nullptr) begin(now, s, false);
        this->cell_->steady = false;
        shift(now.world, -this->size_ * share);
        snap(before_fold_, this->size_ * share);
        this->draw(share);
    }

    /// Makes the present offset part of the value.
    void fold(stage& world) {
        this->cell_->absorb();
        before_fold_ = this->cell_->base;
        shift(world, this->amount_);
    }

    /// A killed `by` stays where it is. If the object may be gone, the number is not even read.
    void keep(stage& world, bool may_read) {
        if (may_read) this->cell_->absorb();
        shift(world, this->amount_);
    }

    /// Going out backwards in a later pass, returns what starting that pass took back.
    void give_back(stage& world) { shift(world, -taken_back_); }

    void undo(stage& world) {
        this->join(world);
        go_back_to(world, first_);
        this->part(world, true);
    }

    void release(stage& world) const noexcept {
        if (tally_ != nullptr) world.moved.part_tally(*tally_);
    }

private:
    struct mark {
        S found{};
        double sum = 0;
        std::uint32_t overwrites = 0;
    };

    /// Moves the base, and the `to` that is writing it, if there is one.
    void shift(stage& world, double amount) {
        if (amount == 0) return;
        const S old = this->cell_->base;
        this->cell_->base = shifted(old, amount);
        tally_->sum += difference(old, this->cell_->base);
        world.owners.each_over(this->where_, sizeof(S), [&](pointer_step& owner) {
            each_part_over(owner, this->where_, sizeof(S), [&](std::size_t part) {
                if (owns_part(world, owner, part)) overlap_of(world, owner).begin()[part].bias += amount;
            });
        });
    }

    /// Takes `known` if the base differs from it only by the rounding of adding `amount` and taking it off.
    void snap(S known, double amount) noexcept {
        if constexpr (std::floating_point<S>) {
            const double slack = 2 * static_cast<double>(std::numeric_limits<S>::epsilon()) *
                                 (magnitude(static_cast<double>(known)) + magnitude(amount));
            const double gap = difference(this->cell_->base, known);
            if (magnitude(gap) > slack) return;
            tally_->sum += gap;
            this->cell_->base = known;
        }
    }

    /// Takes back what this loop has added since `then`, and gives the change. If the sequence has also
    /// set the value outright, nothing that others added is left, so the old value itself comes back.
    double go_back_to(stage& world, const mark& then) {
        const S old = this->cell_->base;
        const double amount = then.sum - tally_->sum;
        if (tally_->overwrites != then.overwrites) {
            this->cell_->base = then.found;
        } else {
            shift(world, amount);
            snap(then.found, amount);
        }
        tally_->sum = then.sum;
        return difference(old, this->cell_->base);
    }

    tally* tally_ = nullptr;
    mark first_;
    mark lap_;
    S before_fold_{};
    double taken_back_ = 0;
};

template <flat T, object Shape>
struct offset_step final : step {
    offset_step(T* where, const T& size, Shape how) : step(step_kind::value), shape_(std::move(how)) {
        for (std::size_t i = 0; i < count_of<T>; ++i)
            parts_[i].aim(component_address(where, i), static_cast<double>(component(size, i)));
    }

    void release(stage& world) noexcept override {
        for (const part_type& part : parts_) part.release(world);
        world.memory.destroy(this);
    }

    void enter(const cue& now) override {
        const std::uint64_t entered_lap = lap_of(*this);
        const bool again = touched && folded_ && lap_ == entered_lap;
        lap_ = entered_lap;
        each_part([&](part_type& part, [[maybe_unused]] std::size_t i) {
            part.join(now.world);
            if constexpr (Shape::lasting) {
                if (now.forward) part.begin(now, *this, again);
                else part.reopen(now, *this, shape_(i, endless, length));
            }
        });
    }

    void draw(const cue& /*now*/, ticks elapsed) override {
        each_part([&](part_type& part, std::size_t i) { part.draw(shape_(i, elapsed, length)); });
    }

    void leave(const cue& now) override {
        draw(now, now.forward ? endless : -1);
        folded_ = now.forward || is_repeating(*this);
        each_part([&](part_type& part, std::size_t /*i*/) {
            if constexpr (Shape::lasting) {
                if (now.forward) part.fold(now.world);
                else if (folded_) part.give_back(now.world);
            }
            part.part(now.world, true);
        });
    }

    void undo([[maybe_unused]] const cue& now) override {
        if constexpr (Shape::lasting) each_part([&](part_type& part, std::size_t /*i*/) { part.undo(now.world); });
    }

    bool abandon(stage& world, bool may_write) override {
        each_part([&](part_type& part, std::size_t /*i*/) {
            if constexpr (Shape::lasting) part.keep(world, may_write);
            part.part(world, may_write);
        });
        return false;
    }

    bool heat(stage& /*world*/, const timing& /*when*/) override { return true; }

private:
    using part_type = std::conditional_t<Shape::lasting, lasting_part<scalar_of<T>>, offset_part<scalar_of<T>>>;

    template <callable<part_type&, std::size_t> F>
    void each_part(F fn) {
        for (std::size_t i = 0; i < count_of<T>; ++i) {
            if (parts_[i].moves()) fn(parts_[i], i);
        }
    }

    part_type parts_[count_of<T>];
    std::uint64_t lap_ = 0;
    bool folded_ = false;  ///< Its last pass is still in the value.
    [[no_unique_address]] Shape shape_;
};

}  // namespace ez::detail
