// Plays a controller of the game's own.
#pragma once

#include <ez/detail/graph/channels.hpp>
#include <ez/detail/graph/root_motion.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

class own_driver final : public driver {
public:
    explicit own_driver(std::unique_ptr<controller> made) noexcept : inner_(std::move(made)) {}

    void enter(const state_moment& at) override {
        updated_ = at.elapsed;
        written_.clear();
        roots_.assign(data_of(at.core).roots.size(), {});
        weight_ = 0;
        context state{at, *this};
        inner_->enter(state);
    }

    void exit(const state_moment& at) override {
        if (at.elapsed != updated_) update(at, 0);
        context state{at, *this};
        inner_->exit(state);
    }

    [[nodiscard]] driver_timing timing(const state_moment& /*at*/) override {
        const ticks length = duration_ticks(inner_->length());
        return {is_endless(length) ? 0 : length};
    }

    /// Its root motion is added as it writes. This only tells its velocity.
    void travel(const state_moment& at, ticks before, float weight) override {
        for (std::size_t i = 0; i < roots_.size(); ++i) {
            quad& step = at.core.more->roots[i].last_step;
            if (roots_[i])
                step = add_scaled(step, roots_[i]->velocity, (at.elapsed - before) * static_cast<double>(weight));
        }
    }

    /// To be looked at, it gives what it last wrote.
    void mix(const state_moment& at, float weight) override {
        if (!at.sampling) return update(at, weight);
        for (const auto& [index, value] : written_)
            at.core.channels[index].add(at.into[index], value, weight, at.source);
    }

    [[nodiscard]] bool holds(const state_moment& at) override { return inner_->holds(context{at, *this}); }

    void write(const state_moment& at, std::string_view name, quad value, std::size_t count, std::string_view text) {
        animator_core& core = at.core;
        const std::uint32_t index = find_channel(core, name);
        if (index == no_index) return;
        const bound_value* bound = core.channels[index].value();
        if (has_nan(value) || (bound != nullptr && !bound->takes(count))) {
            return report(core, errc::bad_value, "write(" + in_quotes(name) + ")",
                          "the value is NaN, or of another size than the bound one, so it is left out. Write the type "
                          "that was bound.");
        }
        if (is_root(core, index) && count <= 4) follow_root(at, index, value, count);
        if (index >= at.into.size()) return;
        if (count == width_of_text)
            value[0] = static_cast<double>(data_of(core).texts.size() + keep_text(*core.more, text));
        else if (data_of(core).needs_present || data_of(core).has_inertia || core.has_turns)
            written_.emplace_back(index, value);
        core.channels[index].add(at.into[index], value, weight_, at.source);
    }

private:
    struct root_sample {
        quad place;
        ticks elapsed;
        quad velocity;
        double lap = 0;
    };

    /// Where a lap has ended since its last write, the place may have jumped back, so the last velocity stands in.
    void follow_root(const state_moment& at, std::uint32_t channel, const quad& place, std::size_t count) {
        root_state& root = root_of(at.core, channel);
        if (data_of(at.core).channels[channel].width == 0) root.is_rotation = count == 4;
        std::optional<root_sample>& kept = roots_[data_of(at.core).channels[channel].root];
        const root_sample last = kept.value_or(root_sample{place, at.elapsed, {}});
        const ticks passed = at.elapsed - last.elapsed;
        const double lap = at.loop && at.length > 0 ? lap_of(at.elapsed, at.length, at.backwards) : 0;
        const bool wrapped = kept && lap != last.lap;
        const quad way =
            wrapped ? add_scaled({}, last.velocity, passed) : root_way(at.core, channel, last.place, place);
        if (at.node.layer == 0)
            add_root_way(root, way,
                         static_cast<double>(weight_ * own_share_of_root(at.core, at.core.now - passed / 2)));
        kept = {place, at.elapsed, passed != 0 ? add_scaled({}, way, 1 / passed) : last.velocity, lap};
    }

    void update(const state_moment& at, float weight) {
        written_.clear();
        weight_ = weight;
        context state{at, *this};
        inner_->update(state,
                       static_cast<float>((at.elapsed - std::exchange(updated_, at.elapsed)) * (1 / ticks_per_second)),
                       weight);
    }

    static std::size_t keep_text(animator_extras& extras, std::string_view text) {
        if (extras.written_count == extras.written_texts.size()) extras.written_texts.emplace_back();
        extras.written_texts[extras.written_count] = text;
        return extras.written_count++;
    }

    std::unique_ptr<controller> inner_;
    std::vector<std::pair<std::uint32_t, quad>> written_;
    std::vector<std::optional<root_sample>> roots_;
    ticks updated_ = 0;
    float weight_ = 0;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
