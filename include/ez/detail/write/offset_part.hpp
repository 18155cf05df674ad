// The offset of one step on one component.
#pragma once

#include <ez/detail/write/lap_stack.hpp>
#include <ez/detail/write/turn_order.hpp>
#include <optional>

namespace ez::inline EZ_DETAIL_VERSION::detail {

template <object U, bool Lasting>
class offset_part {
public:
    using math = offset_math<U>;
    using delta = typename math::delta;

    explicit offset_part(const delta& size) : size_(size), amount_(zero()) {}

    [[nodiscard]] const delta& size() const noexcept { return size_; }
    void resize(const delta& size) { size_ = size; }
    /// A component with a size of zero is never changed.
    [[nodiscard]] bool moves() const noexcept { return !math::is_zero(size_); }
    [[nodiscard]] bool joined() const noexcept { return channel_ != nullptr; }

    void join(scheduler_state& world, place_step& s, std::uint64_t address, const U& found) {
        if (!joined()) {
            channel* known = find_channel(world, {address, address + sizeof(U)}, type_info_of<U>);
            if (known == nullptr)
                register_channel(world, *(known = pool_of(world).make<offset_channel<U>>(address, found, zero())));
            channel_ = static_cast<offset_channel<U>*>(known);
            user_.who = &s;
            channel_->users.push_back(user_);
            ++own_total().count;
            if (Lasting) channel_->steady = false;
        }
        channel_->absorb(found);
    }

    /// Turns what was read from the place into what is to be written.
    EZ_DETAIL_INLINE void draw(U& value, const delta& amount) {
        channel_->absorb(value);
        set_amount(amount);
        value = channel_->show();
    }

    /// Takes the offset off the channel, and if `value` is given, shows the result there.
    void part(scheduler_state& world, U* value) {
        if (value != nullptr) channel_->absorb(*value);
        set_amount(zero());
        if (--own_total().count == 0) own_total().sum = zero();
        if (value != nullptr) *value = channel_->show();
        user_.unlink();
        offset_channel<U>* old = std::exchange(channel_, nullptr);
        if (old->users.alone()) drop_channel(world, *old);
    }

    void move_to(scheduler_state& world, std::uint64_t address) const noexcept {
        if (joined()) move_channel(world, *channel_, address);
    }

    void release(scheduler_state& /*world*/) const noexcept {}

protected:
    [[nodiscard]] delta zero() const { return math::scaled(size_, 0); }
    [[nodiscard]] typename offset_channel<U>::total& own_total() const noexcept {
        return Lasting ? channel_->lasting : channel_->passing;
    }

    EZ_DETAIL_INLINE void set_amount(const delta& amount) {
        auto& all = own_total();
        if constexpr (Lasting && !math::commutes) {
            user_.own = amount;
            all.sum = turn_user::product(channel_->users);
        } else {
            // Alone, it leaves no rounding behind.
            all.sum = EZ_DETAIL_LIKELY(all.count == 1)
                          ? amount
                          : math::sum(all.sum, math::sum(amount, math::scaled(amount_, -1)));
        }
        amount_ = amount;
    }

    delta size_;
    delta amount_;
    offset_channel<U>* channel_ = nullptr;
    std::conditional_t<math::commutes, channel_user, turn_user> user_;
};

/// That of a `by`, which becomes part of the value when it ends, and so must be able to leave it again: in
/// reverse, in the next pass of a loop, and on a rewind.
template <object U>
class lasting_part : public offset_part<U, true> {
public:
    using math = offset_math<U>;
    using delta = typename math::delta;

    explicit lasting_part(const delta& size) : offset_part<U, true>(size) {}

    /// The playhead enters at the start. `under` is the base at this instant.
    void begin(step_context& at, const step& s, const loop_position& where, const U& under, bool again) {
        open_ledger(at, s);
        if constexpr (!math::commutes) this->user_.start(this->channel_->users, ledger_, true);
        std::optional<delta>* taken = taken_back_.find(key_of(where.repeating));
        if (taken != nullptr) taken->reset();
        const mark here = mark_at(under);
        if (!first_) first_ = here;
        if (!laps_.go_to(pool_of(at.world), where)) return laps_.push(pool_of(at.world), where, here);
        if (!again) return;
        const delta change = go_back_to(at.world, laps_.top() != nullptr ? *laps_.top() : *first_);
        if (taken != nullptr) *taken = change;
        else if (where.repeating != nullptr) taken_back_.push(pool_of(at.world), {key_of(where.repeating), 1}, change);
    }

    /// The playhead enters at the end, where the offset was `amount`.
    void reopen(step_context& at, const step& s, const delta& amount) {
        open_ledger(at, s);
        if (!first_) first_ = mark_at(this->channel_->base);
        bool was_in_base = true;
        if constexpr (!math::commutes) was_in_base = reopen_turn(at.world, amount);
        if (was_in_base) shift(at.world, math::scaled(amount, -1));
        if (was_in_base && before_fold_) snap(*before_fold_, amount);
        this->set_amount(amount);
    }

    /// Makes the present offset part of the base.
    void fold(scheduler_state& world) {
        if (ledger_ == nullptr) return;
        if constexpr (math::commutes) {
            auto& all = this->own_total();
            const delta added = std::exchange(this->amount_, this->zero());
            all.sum = math::sum(all.sum, math::scaled(added, -1));
            before_fold_ = this->channel_->base;
            shift(world, added);
        } else {
            fold_turn(world);
        }
    }

    /// Going out backwards in a later pass, returns what starting that pass took back. Gives whether it had.
    bool give_back(scheduler_state& world, const loop_position& where) {
        const std::optional<delta>* taken = taken_back_.find(key_of(where.repeating));
        if (taken == nullptr || !*taken) return false;
        shift(world, math::scaled(**taken, -1));
        return true;
    }

    void undo(scheduler_state& world) {
        fold(world);
        if (first_) go_back_to(world, *first_);
        first_.reset();
        taken_back_.clear(pool_of(world));
        laps_.clear(pool_of(world));
    }

    /// Moves the base, and the writer that owns it, if there is one.
    void shift(scheduler_state& world, const delta& amount, bool in_ledger = true) {
        if (math::is_zero(amount) || ledger_ == nullptr) return;
        offset_channel<U>& own = *this->channel_;
        ledger_->catch_up();
        const U old = std::exchange(own.base, math::moved(own.base, amount));
        writer_step* writer = owner_of_channel(world, own);
        // Under a writer the base is only what was last drawn, so its rounding means nothing.
        if (in_ledger)
            ledger_->sum = math::joined(ledger_->sum, writer != nullptr ? amount : math::between(old, own.base));
        if (writer == nullptr) return;
        offset_channel<U>& added = addition_in(world, memory_of(world, *writer));
        const step& by = *this->user_.who;
        const bool passes = loop_around(by) != nullptr && &root_around(*by.parent) == &root_around(*writer->parent);
        delta& sum = passes ? added.passing.sum : added.lasting.sum;
        sum = math::joined(sum, amount);
        poll_sequence_of(world, *writer);
    }

    void move_to(scheduler_state& world, std::uint64_t address) const noexcept {
        offset_part<U, true>::move_to(world, address);
        if (ledger_ != nullptr) move_ledger(world, *ledger_, address);
    }

    void release(scheduler_state& world) noexcept {
        laps_.clear(pool_of(world));
        taken_back_.clear(pool_of(world));
        if (ledger_ != nullptr && leave_ledger(world, *ledger_)) pool_of(world).destroy(ledger_);
    }

private:
    struct mark {
        U found;
        delta sum;
        delta since_overwrite;
        std::uint32_t overwrites;
    };

    void fold_turn(scheduler_state& world) requires(!math::commutes) {
        turn_user& own = this->user_;
        if (!std::exchange(own.open, false)) return;
        own.after_at_end = std::exchange(own.after, {});
        turn_user* older = own.older(this->channel_->users);
        own.waited = older != nullptr;
        if (older != nullptr) {
            hand_to(*older, turn_user::chained(own.own, own.after_at_end), own.own);
        } else {
            before_fold_ = this->channel_->base;
            shift(world, own.own);
            shift(world, own.after_at_end, own.after_is_own);
        }
        this->set_amount({});
    }

    /// Takes back what waited on it. Gives whether its own turn is still to be taken from the base.
    bool reopen_turn(scheduler_state& world, const delta& amount) requires(!math::commutes) {
        turn_user& own = this->user_;
        own.start(this->channel_->users, ledger_, false);
        own.after = own.after_at_end;
        turn_user* older = own.waited ? own.older(this->channel_->users) : nullptr;
        if (older == nullptr) return shift(world, math::scaled(own.after, -1), own.after_is_own), true;
        hand_to(*older, math::scaled(turn_user::chained(amount, own.after), -1), math::scaled(amount, -1));
        return false;
    }

    /// Has `all` wait on an older step. If that has another ledger, this one's takes its `own` part now.
    void hand_to(turn_user& older, const delta& all, const delta& own) requires(!math::commutes) {
        older.after = turn_user::chained(older.after, all);
        older.after_is_own = older.after_is_own && older.ledger == ledger_;
        if (older.ledger != ledger_) ledger_->catch_up(), ledger_->sum = math::joined(ledger_->sum, own);
    }

    mark mark_at(const U& base) {
        ledger_->catch_up();
        const delta since = math::joined(math::scaled(ledger_->sum_at_overwrite, -1), ledger_->sum);
        return {base, ledger_->sum, since, ledger_->overwrites};
    }

    void open_ledger(step_context& at, const step& s) {
        if (ledger_ != nullptr) return;
        const auto make = [&](ledger*& made) {
            made = pool_of(at.world).template make<offset_ledger<U>>(this->zero());
        };
        ledger_ = &static_cast<offset_ledger<U>&>(use_ledger(at, s, *this->channel_, make));
    }

    offset_channel<U>& addition_in(scheduler_state& world, writer_memory& memory) {
        const offset_channel<U>& own = *this->channel_;
        for (address_entry* known = memory.additions; known != nullptr; known = known->chained) {
            if (known->address == own.address && static_cast<channel*>(known)->type->same_as(*own.type))
                return static_cast<offset_channel<U>&>(*known);
        }
        auto* made = pool_of(world).make<offset_channel<U>>(own.address, own.base, this->zero());
        made->chained = std::exchange(memory.additions, made);
        return *made;
    }

    /// Takes `known` if the base differs from it only by the rounding of adding `amount` and taking it off.
    void snap(const U& known, const delta& amount) {
        U& base = this->channel_->base;
        if (!math::is_near(base, known, amount)) return;
        ledger_->sum = math::joined(ledger_->sum, math::between(base, known));
        base = known;
    }

    /// Takes back what this loop has added since `then`, and gives the change. If the sequence has also
    /// set the value outright, nothing that others added is left, so the old value itself comes back.
    delta go_back_to(scheduler_state& world, const mark& then) {
        const U old = this->channel_->base;
        const bool overwritten = ledger_->overwrites != then.overwrites;
        ledger_->catch_up();
        // A writer has been given only what was added since it started.
        const delta wanted = overwritten ? math::joined(ledger_->sum_at_overwrite, then.since_overwrite) : then.sum;
        const delta amount = math::joined(math::scaled(ledger_->sum, -1), wanted);
        shift(world, amount);
        if (owner_of_channel(world, *this->channel_) == nullptr) {
            if (overwritten) this->channel_->base = then.found;
            else snap(then.found, amount);
        }
        ledger_->sum = then.sum;
        if (overwritten) ledger_->sum_at_overwrite = math::joined(then.sum, math::scaled(then.since_overwrite, -1));
        return math::between(old, this->channel_->base);
    }

    offset_ledger<U>* ledger_ = nullptr;
    std::optional<mark> first_;
    lap_stack<mark> laps_;
    std::optional<U> before_fold_;
    lap_stack<std::optional<delta>> taken_back_;  ///< For each loop around it, by the start of its latest later pass.
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
