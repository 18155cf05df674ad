// The short path through an update, for a plain chain of steps.
#pragma once

#include <ez/timeline/events.hpp>
#include <ez/timeline/steps/basic.hpp>
#include <ez/timeline/steps/lambda.hpp>

namespace ez::detail {

/// The turn of a plain sequence: what `visit` does, without the search for the next event. It stops at
/// the first thing that it does not know, and `visit` goes on from there.
class plain_visit {
public:
    EZ_DETAIL_INLINE plain_visit(stage& world, record& root) noexcept
        : world_(world), root_(root), now_(world.now().at[root.clock()]) {}

    /// Gives `over` if it has done the whole turn, and else what `visit` is to go on from.
    EZ_DETAIL_INLINE verdict play() {
        while (root_.is_plain(true)) {
            step* s = root_.cursor;
            if (s == nullptr) return complete() ? verdict::over : verdict::go_on;
            const outlook next = s->inside ? resume(*s) : enter(*s);
            if (next.ends) return next.why;
        }
        return root_.live ? verdict::go_on : verdict::over;
    }

private:
    /// Whether the short path ends at a step, and if so with what.
    struct outlook {
        bool ends;
        verdict why;
    };

    static constexpr outlook passed{false, verdict::go_on};
    static constexpr outlook parked{true, verdict::over};
    static constexpr outlook stuck{true, verdict::go_on};

    EZ_DETAIL_INLINE bool complete() {
        if (root_.time < root_.length) return false;
        world_.turn.hands_on = true;
        finish_turn(world_, root_);
        world_.turn.hands_on = false;
        return !root_.live || root_.completed;
    }

    /// When a step ends, on the clock of the sequence.
    [[nodiscard]] EZ_DETAIL_INLINE ticks end_of(const step& s) const noexcept {
        return root_.synced + (s.start + s.length - root_.time);
    }

    [[nodiscard]] EZ_DETAIL_INLINE timing timing_of(const step& s, ticks end) const noexcept {
        return {end - s.length, static_cast<float>(s.length), root_.clock()};
    }

    EZ_DETAIL_INLINE void catch_up() noexcept {
        root_.time += now_ - root_.synced;
        root_.synced = now_;
    }

    /// Goes into a step, and if it outlasts this update, leaves it to play by itself.
    EZ_DETAIL_INLINE outlook enter(step& s) {
        if (s.start > root_.time || world_.turn.steps_taken >= step_limit) return stuck;
        if (s.kind == step_kind::call) return call(static_cast<action_step&>(s));
        const ticks end = end_of(s);
        if (end - half_tick > now_ && !is_endless(end)) {
            const ticks elapsed = root_.time + (now_ - root_.synced) - s.start;
            if (s.kind == step_kind::lambda) {
                auto& lambda = static_cast<lambda_step&>(s);
                begin(s);
                catch_up();
                world_.order.run(root_, end - half_tick, *lambda.tween, timing_of(s, end));
                // Last, so that whatever the callback does to the sequence stands.
                lambda.apply(progress_of(elapsed, s.length));
                return parked;
            }
            if (s.kind == step_kind::delay ||
                (s.kind == step_kind::pointer &&
                 static_cast<pointer_step&>(s).launch(world_, timing_of(s, end), progress_of(elapsed, s.length)))) {
                begin(s);
                catch_up();
                world_.order.sleep(root_, end - half_tick);
                return parked;
            }
        }
        return enter_other(world_, root_, s);
    }

    EZ_DETAIL_INLINE void begin(step& s) noexcept {
        ++world_.turn.steps_taken;
        s.inside = true;
        s.touched = true;
    }

    EZ_DETAIL_INLINE outlook call(action_step& s) {
        ++world_.turn.steps_taken;
        leave_chained(root_, s);
        world_.turn.hands_on = true;
        run_action(s.action());
        world_.turn.hands_on = false;
        return passed;
    }

    /// Goes on with a step that the playhead is in.
    EZ_DETAIL_INLINE outlook resume(step& s) {
        if (s.is_group()) return stuck;
        const ticks end = end_of(s);
        if (end - half_tick > now_) return park_other(world_, root_, s);
        root_.time = s.start + s.length;
        root_.synced = lesser(end, now_);
        leave_chained(root_, s);
        if (s.kind == step_kind::lambda) static_cast<lambda_step&>(s).apply(1);
        else if (s.kind != step_kind::delay) s.leave({world_, root_});
        return passed;
    }

    // These are static, so that the members can stay in registers on the common paths.
    EZ_DETAIL_NOINLINE static outlook enter_other(stage& world, record& root, step& s) {
        if (s.kind == step_kind::wait || s.kind == step_kind::gate) return wait_at(world, root, s);
        if (s.is_instant() || s.is_group() || s.unmeasured) return stuck;
        ++world.turn.steps_taken;
        s.inside = true;
        const std::uint16_t version = root.version;
        if (s.kind >= step_kind::value) s.enter({world, root});
        s.touched = true;
        // A property's getter is user code.
        return root.version == version ? passed : stuck;
    }

    static outlook wait_at(stage& world, record& root, step& s) {
        ++world.turn.steps_taken;
        const verdict why = ask(world, root, s);
        world.turn.hands_on = false;
        if (why == verdict::go_on) return passed;
        if (!root.is_plain(true)) return {true, why};
        root.synced = world.now().at[root.clock()];
        root.held = true;
        world.order.sleep(root, endless);
        if (why == verdict::waiting) world.order.poll(root);
        return parked;
    }

    EZ_DETAIL_NOINLINE static outlook park_other(stage& world, record& root, step& s) {
        plain_visit turn{world, root};
        const ticks end = turn.end_of(s);
        turn.catch_up();
        if (is_endless(end)) return stuck;
        const timing when = turn.timing_of(s, end);
        if (s.batch == 0 && s.heat(world, when)) run_alone(world, root, end - half_tick, s, when);
        else world.order.sleep(root, end - half_tick);
        if (s.is_drawn()) s.draw({world, root}, root.time - s.start);
        return parked;
    }

    stage& world_;
    record& root_;
    ticks now_;
};

}  // namespace ez::detail
