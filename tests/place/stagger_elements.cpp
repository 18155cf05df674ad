// Which elements the function of a stagger may take by value. tests/mistakes has the message for the others.
#include <memory>
#include <span>
#include <support/test.hpp>

namespace stagger_elements {

struct card {
    vec2 scale{};
};

class dial {
public:
    [[nodiscard]] float get_rotation() const { return rotation_; }
    void set_rotation(float to) { rotation_ = to; }

private:
    float rotation_ = 0;
};

struct pointing_handle {
    vec2* scale;
};

struct referring_handle {
    vec2& scale;
};

struct forwarding_handle {
    dial* target;

    [[nodiscard]] float get_rotation() const { return target->get_rotation(); }
    void set_rotation(float to) const { target->set_rotation(to); }
};

template <class Element, class F>
constexpr bool refused(F /*fn*/) {
    return ez::detail::copies_its_target<F, std::array<Element, 1>>();
}

TEST_CASE("a stagger refuses a copy of an object that steps write into") {
    STATIC_REQUIRE(refused<card>([](ez::sequence, card) {}));
    STATIC_REQUIRE(refused<card>([](const ez::sequence&, card, unsigned) mutable noexcept {}));
    STATIC_REQUIRE(refused<card>(+[](ez::sequence, card) {}));
    STATIC_REQUIRE(refused<card>([](ez::sequence, auto) {}));
    STATIC_REQUIRE(refused<card>([](const auto&, auto, auto) { return 1; }));
    STATIC_REQUIRE(refused<std::reference_wrapper<card>>([](ez::sequence, card) {}));
    STATIC_REQUIRE(refused<dial>([](ez::sequence, dial) {}));
    STATIC_REQUIRE(refused<ez::animated<float>>([](ez::sequence, auto) {}));
    STATIC_REQUIRE(!refused<forwarding_handle>([](ez::sequence, forwarding_handle) {}));
}

GAME_TEST("a stagger takes references, and by value pointers, handles, plain values and const elements") {
    const auto shared = std::make_shared<card>();
    card& one = *shared;
    const auto play = [this](auto&& range, auto fn) { spawn().stagger(range, 0, fn); };
    const auto grow = [](ez::sequence branch, auto element) { branch.scale(element, 2, 1); };
    SECTION("auto&") {
        play(std::span{&one, 1}, [](ez::sequence branch, auto& own) { branch.scale(own, 2, 1); });
    }
    SECTION("auto&&") {
        play(std::span{&one, 1}, [](auto branch, auto&& own, auto) { branch.scale(own, 2, 1); });
    }
    SECTION("a pointer") { play(std::array{&one}, grow); }
    SECTION("a smart pointer") { play(std::array{shared}, grow); }
    SECTION("a handle with a reference") { play(std::array{referring_handle{one.scale}}, grow); }
    SECTION("a handle with a pointer") {
        play(std::array{pointing_handle{&one.scale}}, [](ez::sequence branch, pointing_handle own) {
            branch.to(own.scale, {2, 2}, 1);
        });
    }
    SECTION("an end") {
        play(std::array{vec2{2, 2}}, [&](ez::sequence branch, vec2 end) { branch.scale(one, end, 1); });
    }
    SECTION("a const element") {
        const std::array models{card{{2, 2}}};
        play(models, [&](ez::sequence branch, card model) { branch.scale(one, model.scale, 1); });
    }
    update(0.5F);
    CHECK(one.scale == vec2{1, 1});
}

}  // namespace stagger_elements
