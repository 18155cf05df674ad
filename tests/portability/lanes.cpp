// Every back end of `lanes` gives the bits that plain floats give, and so the same bits as every other.
// Build it with no optimisation and no fused multiply-add, and with EXPECTED_LANES defined.
#include <array>
#include <cstdio>
#include <ez/detail/easing/formulas.hpp>
#include <utility>

namespace {

using namespace ez::detail;

#if defined(EXPECTED_LANES)
static_assert(lane_count == EXPECTED_LANES);
#endif

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

int mismatches = 0;

void expect(bool holds, const char* claim) {
    if (!holds && ++mismatches <= 20) std::printf("FAILED: %s\n", claim);
}

bool same_bits(float a, float b) { return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b); }

constexpr std::size_t sample_count = 4096;
alignas(64) std::array<float, sample_count> samples;

/// The edges of the formulas, and then noise from a little below 0 to a little above 1.
void fill_samples() {
    samples = {0.0F,         -0.0F,  1.0F,         0.5F,     1 / 2.75F, 2 / 2.75F,
               2.5F / 2.75F, 1e-40F, 1 - 0x1p-24F, infinity, -infinity, not_a_number};
    for (std::size_t i = 12; i < sample_count; ++i) samples[i] = static_cast<float>(noise(1, i) * 1.2 - 0.1);
}

void expect_same(const char* claim, lanes (*wide)(lanes), float (*plain)(float)) {
    std::array<float, sample_count + 1> results{};
    float* unaligned = results.data() + 1;
    for (std::size_t i = 0; i < sample_count; i += lane_count) store(unaligned + i, wide(load(&samples[i])));
    bool same = true;
    for (std::size_t i = 0; i < sample_count; ++i) same = same && same_bits(unaligned[i], plain(samples[i]));
    expect(same, claim);
}

template <std::uint8_t Curve>
void curve_matches() {
    std::array<char, 16> name{};
    static_cast<void>(std::snprintf(name.data(), name.size(), "curve %d", Curve));
    expect_same(
        name.data(), [](lanes t) { return evaluate_lanes<Curve>(t); },
        [](float progress) {
            const float t = clamped(progress, 0.0F, 1.0F);
            const bool has_exact_ends = family_of(Curve) == family::expo || family_of(Curve) == family::elastic;
            return has_exact_ends ? evaluate<Curve>(t) : formula<Curve, float>(t);
        });
}

template <std::uint8_t... Curves>
void curves_match(std::integer_sequence<std::uint8_t, Curves...> /*all*/) {
    (curve_matches<Curves>(), ...);
}

void arithmetic_matches() {
    const auto negate = [](auto x) { return -x; };
    expect_same("negation", negate, negate);
    const auto compound = [](auto x) {
        x += 2.0F;
        x *= x;
        x -= 0.3F;
        x /= 7.0F;
        return x;
    };
    expect_same("compound assignment", compound, compound);
}

void late_times_stay_exact() {
    constexpr double now = 1e15;
    alignas(64) std::array<double, lane_count> starts{};
    for (std::size_t i = 0; i < lane_count; ++i) starts[i] = now - static_cast<double>(i + 1);
    std::array<float, lane_count> elapsed{};
    store(elapsed.data(), load_elapsed(now, starts.data()));
    for (std::size_t i = 0; i < lane_count; ++i) expect(elapsed[i] == static_cast<float>(i + 1), "load_elapsed");
}

void each_number_has_its_bit() {
    std::array<double, 64> numbers{};
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = noise(2, i);
    for (const double limit : numbers) {
        std::uint64_t expected = 0;
        for (std::size_t i = 0; i < numbers.size(); ++i) expected |= std::uint64_t{numbers[i] <= limit} << i;
        expect(bits_up_to(numbers.data(), limit) == expected, "bits_up_to");
    }
}

template <std::size_t Count>
void blend_writes_only_its_floats() {
    const float* from = &samples[20];
    const float* change = &samples[32];
    std::array<float, 6> row{9, 9, 9, 9, 9, 9};
    store_blend<Count>(reinterpret_cast<char*>(&row[1]), from, change, 0.3F);
    for (std::size_t i = 0; i < row.size(); ++i)
        expect(same_bits(row[i], i >= 1 && i <= Count ? from[i - 1] + change[i - 1] * 0.3F : 9), "store_blend");
}

EZ_DETAIL_INLINE const void* frame_of_marked_function() { return __builtin_frame_address(0); }

/// Without optimisation, only a function that is forced inline shares the frame of its caller.
void inlining_is_forced() { expect(frame_of_marked_function() == __builtin_frame_address(0), "forced inlining"); }

}  // namespace

int main() {
    fill_samples();
    curves_match(std::make_integer_sequence<std::uint8_t, named_count>{});
    arithmetic_matches();
    late_times_stay_exact();
    each_number_has_its_bit();
    blend_writes_only_its_floats<1>();
    blend_writes_only_its_floats<2>();
    blend_writes_only_its_floats<3>();
    blend_writes_only_its_floats<4>();
    inlining_is_forced();
    return mismatches > 0 ? 1 : 0;
}
