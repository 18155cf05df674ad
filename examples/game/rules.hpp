// The rules of match-3, with no motion.
#pragma once

#include <SFML/System/Vector2.hpp>
#include <array>
#include <cstdlib>
#include <optional>
#include <random>
#include <utility>

using cell = sf::Vector2i;

/// The kind of gem in each cell.
struct grid {
    static constexpr int side = 8;
    static constexpr int cells = side * side;
    static constexpr unsigned kinds = 6;

    std::array<int, cells> gems{};

    static cell cell_number(int number) { return {number % side, number / side}; }
    static bool contains(cell at) { return at.x >= 0 && at.y >= 0 && at.x < side && at.y < side; }
    static bool are_neighbours(cell a, cell b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y) == 1; }

    int& operator[](cell at) { return gems[static_cast<unsigned>(at.y * side + at.x)]; }
    int operator[](cell at) const { return contains(at) ? gems[static_cast<unsigned>(at.y * side + at.x)] : -1; }

    /// Whether it is one of three or more in a line.
    [[nodiscard]] bool is_matched(cell at) const {
        const auto run = [&](cell way) {
            int count = 0;
            for (cell next = at + way; (*this)[next] == (*this)[at]; next += way) ++count;
            return count;
        };
        return run({1, 0}) + run({-1, 0}) >= 2 || run({0, 1}) + run({0, -1}) >= 2;
    }

    [[nodiscard]] bool has_match() const {
        for (int i = 0; i < cells; ++i) {
            if (is_matched(cell_number(i))) return true;
        }
        return false;
    }

    /// A swap that makes a match. The search starts at the cell with the number `first`.
    [[nodiscard]] std::optional<std::pair<cell, cell>> find_move(int first = 0) const {
        for (int i = 0; i < 2 * cells; ++i) {
            const cell a = cell_number((first + i / 2) % cells);
            const cell b = a + (i % 2 == 0 ? cell{1, 0} : cell{0, 1});
            if (!contains(b)) continue;
            grid tried = *this;
            std::swap(tried[a], tried[b]);
            if (tried.is_matched(a) || tried.is_matched(b)) return std::pair{a, b};
        }
        return std::nullopt;
    }

    static int random_kind(std::mt19937& random) { return static_cast<int>(random() % kinds); }

    /// One with no match, and a move to make.
    static grid dealt(std::mt19937& random) {
        grid made;
        do {
            made.gems.fill(-1);
            for (int i = 0; i < cells; ++i) {
                do made[cell_number(i)] = random_kind(random);
                while (made.is_matched(cell_number(i)));
            }
        } while (!made.find_move());
        return made;
    }
};
