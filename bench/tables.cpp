// Prints the results as Markdown. A table with no measured row is left out.
#include <cstdio>

#include "effects.hpp"
#include "results.hpp"

namespace bench {
namespace {

const measurement* find(const results& all, const std::string& name) {
    const auto found = all.find(name);
    return found == all.end() ? nullptr : &found->second;
}

void print_number(double number, const char* unit = "") {
    if (number < 0.1) std::printf(" %.2g%s |", number, unit);
    else std::printf(" %.*f%s |", number < 10 ? 2 : (number < 100 ? 1 : 0), number, unit);
}

/// Two cells: the peer's time, and how many times faster ez is.
void print_peer(const measurement& own, const measurement* peer) {
    if (peer == nullptr) {
        std::printf(" | |");
    } else {
        print_number(peer->nanoseconds);
        print_number(peer->nanoseconds / own.nanoseconds, "x");
    }
}

std::string with_commas(std::size_t count) {
    std::string text = std::to_string(count);
    for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
    return text;
}

void print_effects(const results& all) {
    std::size_t table_count = 0;
    for (const row& r : rows()) {
        const measurement* own = find(all, name_of(r, "ez"));
        if (own == nullptr || !r.name.starts_with(effect_prefix)) continue;
        if (std::exchange(table_count, r.count) != r.count)
            std::printf(
                "\n| effect on %s objects | ez, ns | flat, ns | against flat | Tweeny, ns | against Tweeny | ez's "
                "heap calls |\n|---|--:|--:|--:|--:|--:|--:|\n",
                with_commas(r.count).c_str());
        std::printf("| %s |", r.name.substr(effect_prefix.size()).c_str());
        print_number(own->nanoseconds);
        print_peer(*own, find(all, name_of(r, "flat")));
        print_peer(*own, find(all, name_of(r, "Tweeny")));
        std::printf(" %zu |\n", own->heap_calls);
    }
}

void print_workloads(const results& all, std::size_t count) {
    bool begun = false;
    for (const row& r : rows()) {
        const measurement* own = find(all, name_of(r, "ez"));
        if (own == nullptr || r.count != count || r.name.starts_with(effect_prefix)) continue;
        if (!std::exchange(begun, true))
            std::printf(
                "\n| workload of %s | ez, ns | flat, ns | against flat | Tweeny, ns | against Tweeny | limit, ns | "
                "against the limit |\n|---|--:|--:|--:|--:|--:|--:|--:|\n",
                with_commas(count).c_str());
        std::printf("| %s |", r.name.c_str());
        print_number(own->nanoseconds);
        print_peer(*own, find(all, name_of(r, "flat")));
        print_peer(*own, find(all, name_of(r, "Tweeny")));
        const measurement* limit = nullptr;
        for (const char* name : {"hand loop", "sequences", "one thread"})
            limit = limit != nullptr ? limit : find(all, name_of(r, name));
        print_peer(*own, limit);
        std::printf("\n");
    }
}

void print_memory(const results& all) {
    struct line {
        const char* title;
        std::string row;
        double object_bytes;
    };
    const line lines[] = {{"a one-step sequence, of 10,000", "floats/10000/", sizeof(float)},
                          // The list of targets has grown to 16,384 pointers, which is 13 bytes an object.
                          {"a lambda, of 10,000", "lambdas/10000/", sizeof(object) + 13},
                          {"a popup, of 2,000", "effect: popup/2000/", sizeof(sprite)},
                          {"a popup, of 200,000", "effect: popup/200000/", sizeof(sprite)},
                          {"an animator of the crowd, with one binding", "crowd/10000/", sizeof(float)}};
    bool begun = false;
    for (const line& one : lines) {
        if (find(all, one.row + "ez") == nullptr) continue;
        if (!std::exchange(begun, true))
            std::printf("\n| heap bytes while live, without the object | ez | flat | Tweeny |\n|---|--:|--:|--:|\n");
        std::printf("| %s |", one.title);
        for (const char* who : {"ez", "flat", "Tweeny"}) {
            if (const measurement* result = find(all, one.row + who))
                std::printf(" %.0f |", result->bytes - one.object_bytes);
            else std::printf(" |");
        }
        std::printf("\n");
    }
}

}  // namespace

void print_tables(const results& all) {
    if (all.empty()) return;
    std::printf("Times are for one object and frame. A ratio is how many times faster ez is; below 1 is a loss.\n");
    print_effects(all);
    for (const std::size_t count : {10'000U, 1'000U, 100U, 1'000'000U}) print_workloads(all, count);
    print_memory(all);
}

}  // namespace bench
