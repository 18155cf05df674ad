// Random graphs, commands and frame splits. Times are whole 64ths of a second.
#include <map>

#include "support.hpp"

namespace {

std::string name_of(int state) { return std::string(1, static_cast<char>('a' + state)); }

/// There is one transition a pair, so that a change of state tells which was taken.
ez::graph_document random_graph(dice& random, int states) {
    ez::graph_document source;
    source.variable("v", false).trigger("t");
    for (int i = 0; i < states; ++i) {
        source.state(name_of(i), {.length = (1 + random.below(4)) / 4.0, .loop = random.one_in(2)})
            .controller({{"type", "watch"}})
            .controller(pose("x", i));
    }
    for (int from = 0; from < states; ++from) {
        for (int to = 0; to < states; ++to) {
            if (from == to || !random.one_in(3)) continue;
            ez::transition_options options{.duration = (1 + random.below(4)) / 8.0,
                                           .cost = static_cast<double>(random.below(4))};
            const int opens = 1 + random.below(4);
            if (random.one_in(2)) options.window = {opens / 4.0, (opens + random.below(5 - opens)) / 4.0};
            // A condition that stays true needs a window, or a cycle of them would take no time.
            if (random.one_in(3)) options.when = options.window[0] > 0 ? (random.one_in(2) ? "v" : "!v") : "t";
            source.transition(name_of(from), name_of(to), options);
        }
    }
    for (std::size_t i = source.transitions.size(); i > 1; --i)
        std::swap(source.transitions[i - 1],
                  source.transitions[static_cast<std::size_t>(random.below(static_cast<int>(i)))]);
    return source;
}

struct run {
    const ez::graph_document& source;
    int entries = 0;
    float x = 0;
    float weight_sum = 0;
    std::string log;
    ez::animator actor;

    struct watch final : ez::controller {
        bool active = false;

        void enter(ez::context& state) override {
            REQUIRE_FALSE(std::exchange(active, true));
            ++state.object<run>()->entries;
            state.object<run>()->log.append("+").append(state.state());
        }
        void update(ez::context& state, float /*dt*/, float weight) override {
            REQUIRE((active && weight >= 0));
            state.object<run>()->weight_sum += weight;
        }
        void exit(ez::context& state) override {
            REQUIRE(std::exchange(active, false));
            --state.object<run>()->entries;
            state.object<run>()->log.append("-").append(state.state());
        }
    };

    explicit run(const ez::graph_document& played)
        : source(played),
          actor(*ez::make_graph(played, ez::controllers{}.add(
                                            "watch", [](const ez::params&) { return std::make_unique<watch>(); })),
                {.object = this}) {
        actor.bind("x", &x);
    }

    [[nodiscard]] bool open(const ez::transition_options& edge) const {
        return edge.when.empty() || (edge.when == "t" ? actor.fired("t") : actor.flag("v") == (edge.when == "v"));
    }

    /// By Bellman and Ford; 99 if there is no way.
    [[nodiscard]] double cheapest(const std::string& goal) const {
        std::map<std::string, double> cost{{std::string{actor.current()}, 0}};
        for (std::size_t round = 0; round < source.states.size(); ++round) {
            for (const auto& edge : source.transitions) {
                if (open(edge) && cost.contains(edge.from) &&
                    (!cost.contains(edge.to) || cost[edge.from] + edge.cost < cost[edge.to]))
                    cost[edge.to] = cost[edge.from] + edge.cost;
            }
        }
        return cost.contains(goal) ? cost[goal] : 99;
    }

    [[nodiscard]] const ez::transition_options& edge_between(std::string_view from, std::string_view to) const {
        const auto found = std::find_if(source.transitions.begin(), source.transitions.end(),
                                        [&](const auto& edge) { return edge.from == from && edge.to == to; });
        REQUIRE(found != source.transitions.end());
        return *found;
    }

    void command(int what, const std::string& goal) {
        if (what == 0) actor.set("v", !actor.flag("v"));
        if (what == 1) actor.fire("t");
        if (what < 2) return;
        const double best = cheapest(goal);
        REQUIRE(actor.go(goal) == (best < 99));
        if (best == 99) return;
        double cost = 0;
        std::string_view at = actor.current();
        for (const std::string_view next : actor.route()) cost += edge_between(std::exchange(at, next), next).cost;
        REQUIRE((cost == best && at == goal));
    }

    void update(int ticks) {
        std::vector<float> before;
        for (const auto& state : source.states) before.push_back(actor.weight(state.name));
        weight_sum = 0;
        actor.update(ticks / 64.0);
        float sum = 0;
        float mixed = 0;
        for (std::size_t i = 0; i < before.size(); ++i) {
            const float weight = actor.weight(source.states[i].name);
            // The shortest fade takes eight ticks.
            REQUIRE(std::abs(weight - before[i]) <= static_cast<float>(ticks) / 8 + 1e-5F);
            sum += weight;
            mixed += weight * static_cast<float>(i);
        }
        REQUIRE((sum == about(1) && weight_sum == about(1) && x == about(mixed, 1e-4)));
    }

    /// Every event falls on a tick, so one at a time shows where each transition starts.
    void update_watching_windows(int ticks) {
        for (int i = 0; i <= ticks; ++i) {
            const std::string from{actor.current()};
            const float time = actor.time();
            std::vector<std::string> fading;
            for (const auto& state : source.states) {
                if (state.loop && state.name != from && actor.weight(state.name) > 0) fading.push_back(state.name);
            }
            const std::size_t logged = log.size();
            update(i == 0 ? 0 : 1);
            const std::string to{actor.current()};
            const std::string news = log.substr(logged);
            // A loop that is still fading is taken up with no entry, so a way through it would not show.
            const auto detour = [&](const std::string& via) { return linked(from, via) && via != to; };
            if (to == from || std::count(news.begin(), news.end(), '+') != 1 || !contains(news, "+" + to)) continue;
            if (std::none_of(fading.begin(), fading.end(), detour))
                check_window(from, to, time + (i == 0 ? 0 : 1 / 64.0) - actor.time());
        }
    }

    [[nodiscard]] bool linked(std::string_view from, std::string_view to) const {
        return std::any_of(source.transitions.begin(), source.transitions.end(),
                           [&](const auto& edge) { return edge.from == from && edge.to == to; });
    }

    void check_window(const std::string& from, std::string_view to, double time) {
        const auto& state = source.states[static_cast<std::size_t>(from[0] - 'a')];
        const auto window = edge_between(from, to).window;
        const double part = time / state.length;
        const bool inside = (part >= window[0] && part <= window[1]) ||
                            (part >= 1 && (!state.loop || window[0] == 0)) ||
                            (part == 0 && state.loop && window[1] == 1);
        REQUIRE(inside);
        ++windows_checked;
    }

    int windows_checked = 0;
};

}  // namespace

TEST_CASE("random graphs keep every rule, at any frame rate") {
    int windows_checked = 0;
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        dice random{seed};
        const int states = 2 + random.below(7);
        const ez::graph_document source = random_graph(random, states);
        run whole{source};
        run split{source};
        run fine{source};
        for (int round = 0; round < 20; ++round) {
            const int what = random.below(5);
            const std::string goal = name_of(random.below(states));
            const int ticks = random.below(random.one_in(2) ? 10 : 80);
            for (run* one : {&whole, &split, &fine}) one->command(what, goal);
            whole.update(ticks);
            const int part = random.below(ticks + 1);
            split.update(part);
            split.update(ticks - part);
            fine.update_watching_windows(ticks);
            for (const run* other : {&split, &fine})
                REQUIRE((whole.log == other->log && whole.x == other->x &&
                         whole.actor.arrived() == other->actor.arrived()));
        }
        windows_checked += fine.windows_checked;
        whole.actor = ez::animator{{}};
        REQUIRE(whole.entries == 0);
    }
    CHECK(windows_checked > 500);
}
