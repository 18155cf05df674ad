// The joints of a glTF file, as lines.
#pragma once

#include <ez/graph.hpp>
#include <glm/gtc/quaternion.hpp>

#include "scene.hpp"

struct skeleton {
    struct joint {
        glm::vec3 translation;
        glm::quat rotation;
        glm::vec3 scale;
        int parent;
        bool is_drawn = false;
    };

    std::vector<joint> joints;

    /// Binds every joint. Those above the first that an animation drives are not drawn.
    void bind(const ez::animation_set& file, ez::animator& actor) {
        const auto is_driven = [&](const std::string& node) {
            return std::ranges::any_of(file, [&](const ez::animation& one) {
                return std::ranges::any_of(one.values(),
                                           [&](const std::string& value) { return value.starts_with(node + '/'); });
            });
        };
        joints.reserve(file.nodes().size());
        for (const ez::scene_node& node : file.nodes()) {
            const auto [x, y, z, w] = node.rotation;
            joint& own = joints.emplace_back(joint{{node.translation[0], node.translation[1], node.translation[2]},
                                                   {w, x, y, z},
                                                   {node.scale[0], node.scale[1], node.scale[2]},
                                                   node.parent,
                                                   is_driven(node.name)});
            actor.bind(node.name + "/translation", &own.translation)
                .bind(node.name + "/rotation", &own.rotation)
                .bind(node.name + "/scale", &own.scale);
        }
        for (joint& one : joints) {
            for (const joint* above = parent_of(one); above != nullptr; above = parent_of(*above))
                one.is_drawn = one.is_drawn || above->is_drawn;
        }
        glm::vec3 low{1e30F};
        glm::vec3 high{-1e30F};
        for (const joint& one : joints) {
            if (one.is_drawn) low = min(low, place_of(one)), high = max(high, place_of(one));
        }
        middle_ = (low + high) / 2.0F;
        zoom_ = std::min(290 / std::max(high.y - low.y, 1e-3F), 480 / std::max(length(high - low), 1e-3F));
    }

    void draw(const canvas& out) const {
        for (const joint& one : joints) {
            const joint* above = parent_of(one);
            if (above != nullptr && above->is_drawn)
                out.limb(on_screen(*above), on_screen(one), 9,
                         place_of(one).x < middle_.x - 5 / zoom_ ? ink::mist : ink::sky);
        }
        for (const joint& one : joints) {
            if (one.is_drawn) out.disc(on_screen(one), 4, ink::white);
        }
    }

private:
    [[nodiscard]] const joint* parent_of(const joint& one) const {
        return one.parent >= 0 ? &joints[static_cast<std::size_t>(one.parent)] : nullptr;
    }

    [[nodiscard]] glm::vec3 place_of(const joint& one) const {
        glm::vec3 place{0};
        for (const joint* at = &one; at != nullptr; at = parent_of(*at))
            place = at->translation + at->rotation * (at->scale * place);
        return place;
    }

    /// From the side, and a little from the front.
    [[nodiscard]] vec2 on_screen(const joint& one) const {
        const glm::vec3 place = (place_of(one) - middle_) * zoom_;
        return {320 + 0.9F * place.z - 0.44F * place.x, 200 - place.y};
    }

    glm::vec3 middle_{0};
    float zoom_ = 1;
};
