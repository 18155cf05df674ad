// A car body is dented by tweening all its vertices in one lambda.
#pragma once

#include <ez/ez.hpp>
#include <vector>

#include "stagecraft.hpp"

struct car {
    std::vector<vec2> body;
    ez::scope scope;

    car() {
        const auto outline = ez::catmull_rom<vec2>({{-2.2F, 0},
                                                    {-2.2F, 0.6F},
                                                    {-1.5F, 0.8F},
                                                    {-0.9F, 1.3F},
                                                    {0.4F, 1.3F},
                                                    {1.1F, 0.8F},
                                                    {2.1F, 0.6F},
                                                    {2.2F, 0}});
        for (int i = 0; i <= 48; ++i) body.push_back(outline.sample(static_cast<float>(i) / 48));
    }

    /// Pushes the vertices within `reach` of `impact`, the nearest ones most.
    void dent(vec2 impact, vec2 push, float reach) {
        std::vector<vec2> dented = body;
        for (vec2& vertex : dented) {
            const float distance = std::hypot(vertex.x - impact.x, vertex.y - impact.y);
            vertex = ez::remap(distance, reach, 0, vertex, vec2{vertex.x + push.x, vertex.y + push.y},
                               ez::ease::in_out_sine);
        }
        scope.kill();
        scope.spawn().tween(0.6F, ez::ease::out_elastic, [this, from = body, to = std::move(dented)](float t) {
            for (std::size_t i = 0; i < body.size(); ++i) body[i] = ez::lerp(from[i], to[i], t);
        });
    }
};
