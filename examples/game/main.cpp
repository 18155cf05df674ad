// A small match-3 in which all motion is ez. Start reading at game.hpp.
#include <map>

#include "autoplay.hpp"
#include "window.hpp"

namespace {

constexpr const char* usage = R"(Usage: game [OPTIONS]
Click two neighbouring gems to swap them. Escape pauses.
Save a file of examples/game/motion in the editor, and the game changes as it plays.
  --autoplay FRAMES  plays at random with no display, and fails if anything goes wrong
  --seed NUMBER      from 1 up; picks the boards, and that play
  --motion DIR       takes its effects from this copy of examples/game/motion
  --record DIR       draws a short game into DIR
)";

int print_usage(int status) { return static_cast<void>(std::fputs(usage, status == 0 ? stdout : stderr)), status; }

/// 0 unless the whole text is a positive number.
int number_in(const std::string& text) {
    char* end = nullptr;
    const long number = std::strtol(text.c_str(), &end, 10);
    return *end == 0 && number > 0 && number < 2'000'000'000 ? static_cast<int>(number) : 0;
}

}  // namespace

int main(int argc, char** argv) {
    std::map<std::string, std::string> given;
    for (int i = 1; i < argc; i += 2) {
        const std::string word = argv[i];
        if (word == "--help" || word == "-h") return print_usage(0);
        const bool takes_number = word == "--autoplay" || word == "--seed";
        if (i + 1 == argc || (takes_number ? number_in(argv[i + 1]) == 0 : word != "--record" && word != "--motion"))
            return print_usage(2);
        given[word] = argv[i + 1];
    }
    if (given.contains("--motion")) motion() = ez::library{given["--motion"]};

    const unsigned usual_seed = given.empty() ? std::random_device{}() : 1;
    const unsigned seed = given.contains("--seed") ? static_cast<unsigned>(number_in(given["--seed"])) : usual_seed;
    game played{seed};
    if (given.contains("--autoplay")) return autoplayer{played, seed}.play(number_in(given["--autoplay"]));
    if (!given.contains("--record")) return run_in_window(played, "Gem Drop");
    return record(played, given["--record"], 320, [&](int frame) {
        if (frame == 95) played.click(title_screen::play_at);
        if (frame == 285 || frame == 305) played.escape();
        if (frame % 5 == 0) make_good_move(played, frame);
    });
}
