// Draws every easing as SVG on the standard output: the picture in the manual.
#include <cstdio>
#include <ez/easing.hpp>
#include <vector>

int main() {
    using namespace ez::ease;
    std::vector<entry> curves(table.begin() + 1, table.end());
    curves.insert(curves.end(), {table[0],
                                 {"beat", beat},
                                 {"arc", arc},
                                 {"random(1)", ez::ease::random(1)},
                                 {"steps(4)", steps(4)},
                                 {"cubic_bezier(1,0,0,1)", cubic_bezier(1, 0, 0, 1)}});
    std::puts(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="900" height="840" font-family="monospace" font-size="11" text-anchor="middle">)");
    std::puts(R"(<rect width="900" height="840" fill="#14161f"/>)");
    int cell = 0;
    for (const auto& [name, curve] : curves) {
        std::printf(R"svg(<g transform="translate(%d %d)"><rect width="120" height="70" fill="#202433"/>)svg",
                    15 + cell % 6 * 150, 30 + cell / 6 * 136);
        std::printf(R"(<text x="60" y="106" fill="#c8cde0">%.*s</text>)", static_cast<int>(name.size()), name.data());
        std::printf(R"svg(<polyline fill="none" stroke="hsl(%d,80%%,65%%)" stroke-width="2" points=")svg",
                    180 + cell / 3 * 30);
        for (int i = 0; i <= 120; ++i)
            std::printf("%d,%.1f ", i, static_cast<double>(70 - 70 * curve(static_cast<float>(i) / 120)));
        std::puts(R"("/></g>)");
        ++cell;
    }
    std::puts("</svg>");
    return 0;
}
