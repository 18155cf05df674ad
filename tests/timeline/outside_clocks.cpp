// Time groups that follow a clock of the game's, and sequences that the game moves by hand.
#include <chrono>
#include <memory>
#include <optional>
#include <support/test.hpp>

namespace {

struct concert : game {
    double audio = 0;
    int times_asked = 0;
    ez::time_group music{scheduler};

    concert() {
        music.drive([this] { return ++times_asked, audio; });
    }

    /// Takes 8 s, in which `x` is its time. It says a letter at each odd second.
    ez::sequence spawn_song() {
        const auto song = spawn().group(music).keep().from_to(&x, 0, 8, 8);
        return song.at(1).call(say("a")).at(3).call(say("b")).at(5).call(say("c")).at(7).call(say("d"));
    }

    void hear(double time) {
        audio = time;
        update(1 / 64.0F);
    }
};

}  // namespace

#define CONCERT_TEST(name) TEST_CASE_METHOD(concert, name)

CONCERT_TEST("a driven group stays on a jittering clock for an hour, and fires each cue once") {
    int beats = 0;
    double shown = 0;
    double latest = 0;
    double worst = 0;
    int wrong_counts = 0;
    spawn().group(music).loop().delay(0.5).call([&] { ++beats; });
    spawn().group(music).to(&shown, 4096.0, 4096);
    dice random{1};
    // The sound card runs 0.1 % fast, tells its time by buffers of 1,024 samples, and is up to 20 ms out.
    for (int frame = 1; frame <= 3600 * 60; ++frame) {
        audio = std::floor((frame / 60.0 * 1.001 + random.below(41) / 1000.0 - 0.02) * 48000 / 1024) * 1024 / 48000;
        latest = std::max(latest, audio);
        scheduler.update(1 / 60.0F);
        worst = std::max(worst, std::abs(shown - latest));
        wrong_counts += beats != static_cast<int>(latest * 2 + 1e-9) ? 1 : 0;
    }
    CHECK(worst < 1e-3);  // Progress is a float, and the tween is 4,096 s long.
    CHECK(wrong_counts == 0);
    CHECK(beats == 7207);
    CHECK(times_asked == 3600 * 60 + 1);
}

CONCERT_TEST("a driven group waits while its clock is a little behind") {
    spawn_song();
    hear(1.25);
    hear(0.75);
    hear(1.125);
    CHECK((x == 1.25F && log == "a"));
    hear(1.5);
    CHECK((x == 1.5F && log == "a"));
}

CONCERT_TEST("a driven group follows a track that is sought") {
    spawn_song();
    hear(5.5);
    CHECK((x == 5.5F && log == "abc"));
    hear(2);
    CHECK((x == 2 && log == "abc"));
    hear(3);
    CHECK((x == 3 && log == "abcb"));
}

CONCERT_TEST("a driven group follows a track that loops, and fires the cues at its seam") {
    const double length = GENERATE(8.0, 10.0);
    spawn_song().at(0).call(say("<")).at(7.5).call(say(">"));
    spawn().group(music).keep().loop().delay(0.5).call([this] { ++y; });
    for (int frame = 0; frame < 3 * length * 64; ++frame) {
        hear(std::fmod(frame / 64.0 + 1 / 256.0, length));
        REQUIRE(x == static_cast<float>(std::min(audio, 8.0)));
    }
    CHECK(log == "<abcd><abcd><abcd>");
    CHECK(y == 3 * (2 * length - 1));
}

CONCERT_TEST("the cue at the start of a loop fires in each pass of a clock that goes by buffers, and its effects end") {
    const double rate = GENERATE(30.0, 60.0, 144.0);
    const double start = GENERATE(0.0, 4.0);
    int effects = 0;
    spawn().group(music).keep().at(start).call(
        [&] { spawn().group(music).delay(1).call([&] { ++effects; }).delay(9); });
    for (int frame = 0; frame < (start + 4 * 20 - 1) * rate; ++frame) {
        const double played = std::floor(frame / rate * 44100 / 2048) * 2048 / 44100;
        audio = played < start ? played : start + std::fmod(played - start, 4);
        scheduler.update(1 / rate);
    }
    CHECK(effects == 20);
    CHECK(scheduler.size() <= 4);
}

CONCERT_TEST("a timeline keeps its place in the track through any seeks, before its start and after its end") {
    hear(2);
    spawn().group(music).keep().speed(2).from_to(&x, 0, 8, 8);
    hear(3);
    dice random{1};
    for (int round = 0; round < 300; ++round) {
        const double next = random.below(96) / 8.0;
        if (next < audio && next >= audio - 1) continue;
        hear(next);
        REQUIRE(x == about(std::clamp(2 * (next - 2), 0.0, 8.0)));
    }
}

CONCERT_TEST("a timeline that the game sends back itself is not sent back twice, and need not wait for its start") {
    const auto song = spawn_song();
    hear(4);
    const auto flash = spawn().group(music).keep().from_to(&y, 0, 1, 1);
    hear(6);
    song.restart();
    hear(0);
    flash.restart();
    hear(0.5);
    CHECK((x == about(0.5, 0.02) && y == 0.5F));
}

CONCERT_TEST("a paused group follows a seek of its track only when it plays again") {
    spawn_song();
    hear(6);
    music.pause();
    hear(2);
    CHECK(x == 6);
    music.play();
    hear(2);
    CHECK(x == 2);
}

CONCERT_TEST("a snapshot from before a group got its clock does not make it jump") {
    spawn_song();
    hear(1);
    const auto saved = *scheduler.snapshot();
    music.drive([this] { return audio + 50; });
    scheduler.restore(saved);
    hear(1.5);
    CHECK(x == 1.5F);
}

CONCERT_TEST("a sequence that is not kept plays on when the track is sought") {
    hear(6);
    spawn().group(music).to(&y, 4, 1);
    hear(6.25);
    hear(1);
    CHECK(y == about(1 + 4 / 64.0));
}

CONCERT_TEST("a driven group ignores speeds and freezes above it, and catches up after a pause") {
    ez::time_group slow = music.child();
    spawn_song();
    spawn().group(slow.speed(0.5)).keep().to(&y, 8, 8);
    scheduler.speed(3);
    scheduler.freeze(10);
    scheduler.max_dt(0.01);
    hear(2);
    CHECK((x == 2 && y == 1));
    music.pause();
    hear(4);
    CHECK(x == 2);
    music.play();
    hear(4.5);
    CHECK((x == 4.5F && y == 2.25F && log == "ab"));
    hear(1);
    CHECK((x == 1 && y == 0.5F));
}

CONCERT_TEST("a group takes up a clock from its present answer, and can go back to dt") {
    spawn_song();
    hear(1);
    double other = 500;
    music.drive([&] { return std::chrono::duration<double>{other}; });
    other += 0.5;
    hear(7);
    CHECK(x == 1.5F);
    music.drive(nullptr);
    update(0.25F);
    CHECK(x == 1.75F);
}

CONCERT_TEST("a clock that gives NaN is reported, and its group waits") {
    spawn_song();
    hear(0.5);
    hear(not_a_number);
    CHECK((reported(ez::errc::bad_value, "drive()") && x == 0.5F));
    hear(1);
    CHECK(x == 1);
}

CONCERT_TEST("a driven group is rolled back with its clock") {
    spawn_song();
    hear(0.5);
    const auto saved = *scheduler.snapshot();
    hear(1.25);
    scheduler.restore(saved);
    hear(1);
    CHECK((x == 1 && log == "aa"));
}

GAME_TEST("a clock is destroyed with its group or its scheduler, and may destroy its own group") {
    const auto capture = std::make_shared<double>();
    std::optional<ez::time_group> group{scheduler};
    group->drive([capture, &group] { return *capture > 0 ? group.reset() : void(), *capture; });
    spawn().group(*group).to(&x, 1, 1);
    *capture = 9;
    update(0.25F);
    CHECK((capture.use_count() == 1 && x == 0.25F));
    {
        ez::scheduler other;
        group.emplace(other).drive([capture] { return *capture; });
    }
    CHECK(capture.use_count() == 1);
}

GAME_TEST("advance_to fires each call once, and going back is a seek") {
    const auto line =
        spawn().keep().pause().call(say("0")).to(&x, 4, 1).call(say("1")).to(&x, 0, 1).on_complete(say("!"));
    line.advance_to(0.5);
    CHECK((x == 2 && log == "0"));
    line.advance_to(0.5).advance_to(1.25);
    update(1);
    CHECK((x == 3 && log == "01" && line.time() == 1.25F && !line.playing()));
    line.advance_to(0.25);
    CHECK((x == 1 && log == "01"));
    line.advance_to(9).advance_to(10);
    CHECK((x == 0 && log == "011!"));
}

GAME_TEST("advance_to plays loops and nested sequences, stops at a wait, and leaves a playing sequence playing") {
    bool open = false;
    const auto line =
        spawn().loop(3).then(spawn().delay(0.5).call(say("n"))).end_loop().wait([&] { return open; }).to(&x, 4, 1);
    line.advance_to(2);
    CHECK((log == "nnn" && x == 0 && line.time() == 1.5F));
    open = true;
    line.advance_to(2);
    CHECK(x == 2);
    update(0.25F);
    CHECK(x == 3);
    line.advance_to(not_a_number);
    CHECK(reported(ez::errc::bad_duration, "advance_to()"));
    CHECK(line.time() == 0);
}

GAME_TEST("progress seeks to a share of the true length, and clamps") {
    const auto played = spawn().keep().delay(1).spring(&y, 100, {.damping = 3});
    frames(1200);
    const auto line = spawn().keep().pause().delay(1).call(say("call")).spring(&x, 100, {.damping = 3});
    line.progress(0.5);
    played.seek(played.duration() / 2);
    CHECK((line.time() == about(played.duration() / 2) && line.time() > 2 && x == about(y, 1e-3)));
    line.progress(7);
    CHECK(x == 100);
    line.progress(-1);
    CHECK((x == 0 && log.empty()));
    line.progress(not_a_number);
    CHECK(reported(ez::errc::bad_value, "progress()"));
    spawn().loop().delay(1).progress(0.5);
    CHECK(reported(ez::errc::bad_value, "no end"));
}
