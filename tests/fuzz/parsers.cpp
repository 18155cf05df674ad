// libFuzzer targets for the parsers. EZ_FUZZ in the environment names one: easing, color, condition,
// graph, clip, spacing, gltf or aseprite. Whatever is accepted must also play, and save to text that loads back equal.
#include <editor/model/json_text.cpp>  // NOLINT(bugprone-suspicious-include): the rest of the editor needs ImGui
#include <editor/model/json_tree.cpp>  // NOLINT(bugprone-suspicious-include)
#include <ez/aseprite.hpp>
#include <ez/gltf.hpp>
#include <map>

namespace {

void require(bool holds) {
    if (!holds) std::abort();
}

void fuzz_easing(std::string_view text) {
    const auto simple = ez::parse_easing(text);
    const auto curve = ez::parse_curve(text);
    require(curve || (!simple && !curve.error().message.empty()));
    for (int i = 0; curve && i <= 16; ++i) require(std::isfinite((*curve)(static_cast<float>(i) / 16)));
}

void fuzz_color(std::string_view text) {
    const auto tint = ez::parse_color(text);
    for (int space = 0; tint && space < 5; ++space)
        require(std::isfinite(ez::mix(*tint, {0, 1, 0, 0.5F}, 0.3F, static_cast<ez::space>(space)).r));
}

void play(const ez::graph& loaded) {
    float x = 0;
    ez::color tint;
    std::string face;
    std::array<float, 2> place{};
    std::array<float, 4> turn{0, 0, 0, 1};
    ez::degrees lean;
    ez::animator other{loaded};
    ez::animator actor{loaded};
    for (ez::animator* one : {&other, &actor}) one->on_error([](const ez::error& /*fault*/) {});
    actor.bind("arm", &x).bind("flash", &x).bind("tint", &tint).bind("body", &other).bind("shutter", [] {});
    actor.bind("face", &face)
        .bind("place", &place)
        .bind("root", &x)
        .bind("lean", &lean)
        .bind("turn", ez::as_rotation(&turn));
    const ez::graph_document& source = loaded.document();
    for (std::size_t i = 0; i < std::min<std::size_t>(source.states.size(), 12); ++i) {
        actor.go(source.states[i].name);
        if (i < source.triggers.size()) actor.fire(source.triggers[i]);
        actor.update(0.3F);
        other.update(0.3F);
        if (i == 1) require(actor.restore(actor.snapshot()));
        if (i == 2) actor.reload(loaded);
        if (i == 4) actor.play(source.states[0].name, {.at = 0.5, .fade = 1});
        float sum = 0;
        for (const auto& state : source.states)
            sum += state.name.find('/') == std::string::npos ? actor.weight(state.name) : 0;
        require(std::abs(sum - 1 - static_cast<float>(source.layers.size())) < 1e-2F &&
                actor.route().size() <= source.states.size());
    }
}

void fuzz_condition(std::string_view text) {
    const auto made = ez::make_graph(ez::graph_document{}
                                         .variable("n", 2)
                                         .variable("on", true)
                                         .variable("s", "a")
                                         .trigger("t")
                                         .state("a")
                                         .state("b")
                                         .transition("a", "b", {.when = std::string{text}}));
    if (made) play(*made);
}

void fuzz_graph(std::string_view text) {
    const auto loaded = ez::load_graph(text);
    if (!loaded) return;
    require(*ez::load_graph(ez::to_json(*loaded)) == *loaded && !ez::to_dot(*loaded).empty() &&
            !ez::to_mermaid(*loaded).empty());
    for (const ez::error& warning : ez::check(*loaded)) require(!warning.message.empty());
    play(*loaded);
}

void play(const ez::result<ez::animation_set>& loaded) {
    if (!loaded) return require(!loaded.error().message.empty());
    for (const ez::animation& one : *loaded) {
        std::array<float, 4> four{};
        std::array<float, 3> three{};
        ez::animator actor{*ez::make_graph(ez::graph_document{}
                                               .state("a", {.loop = true, .auto_length = true})
                                               .controller({{"type", "animation"}, {"name", one.name()}}),
                                           ez::controllers{}.add(one.range(one.first_key(), 9)))};
        actor.on_error([](const ez::error& /*fault*/) {});
        for (std::size_t i = 0; i < std::min<std::size_t>(one.values().size(), 8); ++i) {
            const std::string& name = one.values()[i];
            name.ends_with("rotation") ? actor.bind(name, &four)
                                       : (name == "frame" ? actor.bind(name, four.data()) : actor.bind(name, &three));
        }
        for (int i = 0; i < 4; ++i) actor.update(one.duration() * 0.3F);
        require(loaded->find(one.name()) == &one);
    }
}

void fuzz_gltf(std::string_view bytes) { play(ez::load_gltf(bytes)); }
void fuzz_aseprite(std::string_view text) { play(ez::load_aseprite(text)); }

void fuzz_clip(std::string_view text) {
    const auto loaded = ez::load_clip(text);
    if (!loaded) return;
    require(*ez::load_clip(ez::to_json(*loaded)) == *loaded);
    float alpha = 0;
    std::array<float, 2> place{};
    ez::color tint;
    ez::scheduler scheduler;
    scheduler.on_error([](const ez::error& /*fault*/) {});
    const auto s = scheduler.spawn().then(*loaded, ez::bindings{}
                                                       .bind("alpha", &alpha)
                                                       .bind("place", &place)
                                                       .bind("tint", &tint)
                                                       .bind("ping", [] {})
                                                       .bind("ready", [] { return true; }));
    for (int i = 0; i < 8; ++i) scheduler.update(0.4F);
    s.reverse();
    scheduler.update(0.7F);
    s.restart();
}

/// The editor writes back what it read byte for byte, and after an edit still writes the right data.
void fuzz_spacing(std::string_view text) {
    namespace ui = ez::detail::ui;
    auto file = ui::read_json_text(text);
    if (!file) return;
    require(print_json_text(*file) == text);
    const auto check_printed = [&] {
        const auto again = ui::read_json_text(print_json_text(*file));
        require(again && again->root.to_params() == file->root.to_params());
    };
    for (ui::json_path where; file->root[where].size() > 0;) {
        const ui::json siblings = file->root[where];
        file->root.move(where / siblings.key_at(siblings.size() - 1), 0), check_printed();
        file->root.set(where / "added", ez::params{{"key", 1}}), check_printed();
        file->root.take(where / file->root[where].key_at(text.size() % siblings.size())), check_printed();
        if (where.size() == 8) break;
        where = where / file->root[where].key_at(0);
    }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const auto target = [] {
        const std::map<std::string, void (*)(std::string_view)> all{
            {"easing", fuzz_easing}, {"color", fuzz_color}, {"condition", fuzz_condition}, {"graph", fuzz_graph},
            {"clip", fuzz_clip},     {"gltf", fuzz_gltf},   {"aseprite", fuzz_aseprite},   {"spacing", fuzz_spacing}};
        const char* name = std::getenv("EZ_FUZZ");
        return all.at(name != nullptr ? name : "graph");
    }();
    target({reinterpret_cast<const char*>(data), size});
    return 0;
}
