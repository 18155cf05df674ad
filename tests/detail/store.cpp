// The engine's containers, each by itself.
#include <deque>
#include <ez/detail/engine/play/scheduler_state.hpp>
#include <set>
#include <support/test.hpp>

using namespace ez::detail;

TEST_CASE("the address table finds what a search of every entry finds, each once") {
    pool memory;
    address_table table{memory};
    std::deque<address_entry> entries;
    std::vector<address_entry*> filed;
    dice random{1};
    const auto any_range = [&] {
        constexpr std::array sizes{1, 4, 4, 8, 12, 16, 17, 64, 300, 5000};
        const auto begin = static_cast<std::uint64_t>(random.below(20'000)) + 100'000;
        return byte_range{begin, begin + static_cast<std::uint64_t>(sizes[static_cast<std::size_t>(random.below(10))])};
    };
    for (int round = 0; round < 1500; ++round) {
        if (filed.empty() || !random.one_in(round < 700 ? 3 : 1)) {
            entries.emplace_back().set_range(any_range());
            table.make_room();
            table.insert(*filed.emplace_back(&entries.back()));
        } else {
            std::swap(filed[static_cast<std::size_t>(random.below(static_cast<int>(filed.size())))], filed.back());
            table.erase(*filed.back());
            filed.pop_back();
        }
        if (random.one_in(100)) table.shrink();
        const byte_range asked = any_range();
        std::multiset<const address_entry*> expected;
        std::multiset<const address_entry*> found;
        for (const address_entry* entry : filed) {
            if (entry->address < asked.end && asked.begin < entry->address + entry->size) expected.insert(entry);
        }
        table.each_over(asked, [&](const address_entry& entry) { found.insert(&entry); });
        REQUIRE(found == expected);
        if (filed.empty() || filed.back()->size > 16) continue;
        const address_entry* same = table.find(filed.back()->range());
        REQUIRE((same != nullptr && same->range() == filed.back()->range()));
    }
}

namespace {

struct item : slot_header {};

}  // namespace

TEST_CASE("a handle finds its own item only, and its slot remembers six outcomes") {
    pool memory;
    handle_table<item> table{memory, nullptr};
    std::vector<handle> old;
    for (int use = 0; use < 8; ++use) {
        item& taken = table.acquire();
        old.push_back(table.handle_of(taken));
        CHECK(table.find(old.back()) == &taken);
        table.invalidate(taken, use % 2 == 0);
        table.release(taken);
    }
    for (std::size_t use = 0; use < old.size(); ++use) {
        CHECK(table.find(old[use]) == nullptr);
        CHECK(table.completed(old[use]) == (use >= 2 && use % 2 == 0));
    }
}

TEST_CASE("a handle table that shrinks keeps the items in use, and revives no handle") {
    pool memory;
    handle_table<item> table{memory, nullptr};
    std::vector<handle> old(100);
    for (handle& one : old) one = table.handle_of(table.acquire());
    item& kept = table.acquire();
    const handle to_kept = table.handle_of(kept);
    for (const handle& one : old) {
        item& over = *table.find(one);
        table.invalidate(over, false);
        table.release(over);
    }
    table.shrink();
    CHECK(table.at(old.front().slot) == nullptr);
    for (int i = 0; i < 200; ++i) REQUIRE(&table.acquire() != &kept);
    CHECK(table.find(to_kept) == &kept);
    for (const handle& one : old) REQUIRE(table.find(one) == nullptr);
}

TEST_CASE("the run list wakes a sleeper at its time, and keeps the order when it closes gaps") {
    pool memory;
    run_list list{memory};
    std::vector<sequence_state> all(300);
    for (std::size_t i = 0; i < all.size(); ++i) {
        list.make_room();
        list.add(all[i]);
        list.sleep(all[i], static_cast<ticks>(i));
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (i % 10 != 0) list.remove(all[i]);
    }
    list.tidy();
    clock_set clocks{memory};
    clocks.advance(150);
    list.wake_due(clocks);
    REQUIRE(list.end() == 30);
    for (std::uint32_t position = 0; position < 30; ++position) {
        CHECK(list.at(position) == &all[std::size_t{position} * 10]);
        CHECK(list.is_polled(*list.at(position)) == (position <= 15));
    }
}

// clang-cl cannot find that padding without the builtin.
#if defined(_MSC_VER) && defined(__clang__)
#define EZ_TEST_PADDING __has_builtin(__builtin_clear_padding)
#else
#define EZ_TEST_PADDING 1
#endif

#if EZ_TEST_PADDING
TEST_CASE("callables have one identity if they capture the same, whatever lies in the padding after that") {
    const auto reader = [](const float* values, int index) { return [values, index] { return values[index]; }; };
    const auto identity_in = [&](unsigned char filler, const float* values, int index) {
        using closure_type = decltype(reader(values, index));
        const closure_type made = reader(values, index);
        alignas(closure_type) std::array<unsigned char, sizeof(closure_type)> bytes{};
        bytes.fill(filler);
        std::memcpy(bytes.data(), &made, sizeof values + sizeof index);
        return identity_of(*reinterpret_cast<const closure_type*>(bytes.data()), [] {});
    };
    const std::array<float, 2> values{};
    CHECK(identity_in(0, values.data(), 1) == identity_in(255, values.data(), 1));
    CHECK(identity_in(0, values.data(), 1) != identity_in(0, values.data(), 0));
}
#endif

GAME_TEST("validate finds a broken invariant") {
    const auto s = spawn().to(&x, 1, 1).call([] {});
    update(0.5F);
    sequence_state& state = *locate(detail_handle(s)).state;
    CHECK(validate(&detail_state(scheduler)) == nullptr);
    ++state.blocking;
    CHECK(contains(validate(&detail_state(scheduler)), "cursor"));
    --state.blocking;
    state.paused = true;
    CHECK(contains(validate(&detail_state(scheduler)), "moving have lanes"));
    state.paused = false;
}
