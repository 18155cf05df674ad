// Plays each recipe of the manual as an impatient player would, and looks at the game once it is at rest.
#include <docs/game.hpp>
#include <support/test.hpp>

void play_sound(const char* /*name*/) {}

namespace {

#include <recipes.inc>

struct recipe {
    const char* name;
    void (*trigger)(int choice);
    bool (*is_at_rest)(int last_choice);
    bool outlasts_scene = false;
};

/// The old objects are gone with their scene.
void load_scene() {
    ez::clear_scene();
    hero = {.position = {50, 20}, .color = {0, 0.5F, 1}};
    coin = panel = {};
    visible = true;
    sparks.clear();
    health.clear();
    cards.assign(8, {.position = {3, 4}, .color = {}});
}

bool cards_lie_still(int /*choice*/) {
    return std::ranges::all_of(cards, [](const sprite& card) {
        return card.position == glm::vec2{3, 4} && card.scale == glm::vec2{1};
    });
}

bool time_runs() {
    x = 0;
    ez::spawn().group(enemies).to(&x, 2, 2);
    ez::update(1);
    return x == 1;
}

void heal_and_respawn(int entity) {
    health.erase(entity ^ 1);
    health[entity] = 1;
    heal(entity);
}

bool wiggle_stays_near_zero(int /*choice*/) {
    wiggle();
    ez::update(0.3F);
    const bool is_near = std::abs(needle.angle - 350) < 0.01F;
    ez::update(1);
    return is_near && needle.angle == 0;
}

bool lift_rises_in_steps(int /*choice*/) {
    run_physics(3);
    height = 0;
    raise_lift();
    run_physics(0.25F);
    const bool is_on_a_step = std::abs(height - 1.2F) < 1e-4F || std::abs(height - 1.3F) < 1e-4F;
    run_physics(2);
    return is_on_a_step && height == 10;
}

bool frames_get_equal_time(int /*choice*/) {
    run_frames();
    std::array<int, 6> counts{};
    ez::update(0.005F);
    for (int i = 0; i < 120; ++i) ++counts.at(static_cast<std::size_t>(frame)), ez::update(0.01F);
    return std::ranges::count(counts, 20) == 6;
}

bool patrol_waits_for_play(int last_choice) {
    const bool has_waited = x == (last_choice % 2 == 1 ? 0 : 100.0F);
    pause_game(false);
    ez::update(2);
    return has_waited && x == 100;
}

/// Drags by 100 units a frame, to one side or the other, and lets go at full speed.
void flick(int choice) {
    static double seconds = 0;
    for (int i = 0; i <= 5; ++i)
        scroll_view(i < 5, static_cast<float>(i * (choice % 2 == 1 ? -100 : 100)), seconds += 0.01);
}

bool only_the_marker_moves(int /*choice*/) {
    set_comfort(true, 1);
    ez::update(0.1F);
    const float marker = coin.position.x;
    ez::update(0.3F);
    const bool holds = panel.position == glm::vec2{0, 100} && panel.scale == glm::vec2{1} && coin.position.x != marker;
    set_comfort(false, 1);
    return holds;
}

const recipe recipes[] = {
    {"vector", [](int) { add_spark(); },
     [](int) {
         return !sparks.empty() && std::ranges::all_of(sparks, [](const spark& one) { return *one.size == 1; });
     }},
    {"pool", [](int n) { fire_bullet(n % 4); },
     [](int n) {
         return bullets[n % 4].position == glm::vec2{300, 0} && bullets[n % 4].color.a == 0;
     }},
    {"ECS", heal_and_respawn, [](int n) { return health.at(n) == 100; }},
    {"setter", [](int n) { fade_music(n % 2 == 1); }, [](int n) { return music.level == static_cast<float>(n % 2); },
     true},
    {"short way", [](int) { wiggle(); }, wiggle_stays_near_zero},
    {"fixed steps", [](int n) { raise_lift(), run_physics(0.013F * static_cast<float>(n)); }, lift_rises_in_steps},
    {"sprite frames", [](int) { run_frames(); }, frames_get_equal_time},
    {"pausing", [](int n) { patrol(), pause_game(n % 2 == 1); }, patrol_waits_for_play},
    {"skipping", [](int n) { start_cutscene(), n % 2 == 1 ? skip_cutscene() : void(); },
     [](int) {
         return hero.position == glm::vec2{200, 20} && hero.color.a == 0;
     }},
    {"hover", [](int n) { hover(n % 2 == 1); }, [](int n) { return panel.scale == glm::vec2{n % 2 == 1 ? 1.1F : 1}; }},
    {"popup", [](int n) { show_popup(n % 2 == 1); },
     [](int n) { return visible == (n % 2 == 1) && panel.color.a == static_cast<float>(n % 2); }},
    {"menu", [](int n) { open_menu(n % 2 == 1); }, [](int n) { return menu.position.y == (n % 2 == 1 ? 0 : -300.0F); },
     true},
    {"hit", [](int) { hit(); },
     [](int) {
         return camera.position == glm::vec2{} && hero.color == ez::color{0, 0.5F, 1} && time_runs();
     },
     true},
    {"slow motion", [](int) { slow_enemies(); }, [](int) { return time_runs(); }, true},
    {"dealing", [](int) { deal(); }, cards_lie_still, true},
    {"ripple", ripple, cards_lie_still, true},
    {"coin", [](int) { collect(); }, [](int) { return coin.position == hero.position; }},
    {"counter", [](int n) { count_to(100 * n); }, [](int n) { return score == 100 * n; }, true},
    {"spinner", [](int n) { spin(n % 2 == 1); },
     [](int n) {
         return n % 2 == 1 ? ez::writers_of(&coin.rotation).size() == 1 : std::fmod(coin.rotation, 360.0F) == 0;
     }},
    {"toast", [](int n) { toast(n % 2 == 1 ? "odd" : "even"); },
     [](int n) { return alpha == 0 && shown == (n % 2 == 1 ? "odd" : "even"); }, true},
    {"follow camera", [](int n) { hero.position.x = static_cast<float>(n), follow_hero(n == 0); },
     [](int) { return lens == hero.position && ez::writers_of(&lens).size() == 1; }},
    {"scroll view", flick, [](int n) { return scroll == (n % 2 == 1 ? 2000.0F : 0); }, true},
    {"letters",
     [](int n) {
         say(n % 2 == 1 ? "<b>odd</b>" : "even"), drop_letters(std::string(static_cast<std::size_t>(3 * n), 'a'));
     },
     [](int n) {
         return shown == (n % 2 == 1 ? "<b>odd</b>" : "even") && std::ranges::count(letter_heights, 0.0F) == 3L * n;
     },
     true},
    {"reduced motion", [](int n) { set_comfort(n % 2 == 1, 1), show_banner(); }, only_the_marker_moves}};

static_assert(std::size(recipes) == recipe_count, "Each recipe of the manual needs a row here.");

}  // namespace

TEST_CASE("every recipe comes to rest where it should, however it is triggered, paused and cleared") {
    ez::on_error([](const ez::error& fault) { FAIL_CHECK("unexpected report: " << fault.message); });
    for (const recipe& tried : recipes) {
        for (std::uint64_t seed = 0; seed < 60; ++seed) {
            CAPTURE(tried.name, seed);
            dice random{seed};
            load_scene();
            int choice = -1;
            for (int round = 0; round < 25 || choice < 0; ++round) {
                const int event = random.below(12);
                if (event < 5) tried.trigger(choice = random.below(8));
                if (event == 5) ez::all().pause();
                if (event == 6) ez::all().play();
                if (event == 7) ez::speed(random.below(2));
                if (event == 8 && choice >= 0) load_scene(), choice = tried.outlasts_scene ? choice : -1;
                for (int left = random.below(8); left > 0; --left) ez::update(random.between(0.005F, 0.04F));
            }
            ez::all().play();
            ez::speed(1);
            ez::update(100);
            CHECK(tried.is_at_rest(choice));
        }
    }
}
