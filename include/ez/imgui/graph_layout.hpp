// Places the states of a graph in columns, by their distance from the start. Each group is laid out
// within itself, and then counts as one box.
#pragma once

#include <algorithm>
#include <ez/graph/editing.hpp>
#include <ez/graph/state_names.hpp>
#include <ez/imgui/widgets.hpp>
#include <unordered_map>

namespace ez::inline EZ_DETAIL_VERSION::detail {

class graph_layout {
public:
    struct box {
        ImVec2 at{};
        ImVec2 size{};
        std::size_t parent = graph_link::none;
        std::size_t shown_as = 0;  ///< Itself, or the folded group that hides it.
        std::vector<std::size_t> children;
        std::vector<std::size_t> successors;  ///< Among its siblings.
        std::vector<std::size_t> neighbours;
        bool open = false;
    };

    /// One for each state, and last the root.
    std::vector<box> boxes;
    std::vector<graph_link> links;  ///< One for each transition, and then those of its further sources.

    template <std::predicate<const std::string&> F>
    graph_layout(const graph_document& source, F is_folded)
        : boxes(source.states.size() + 1),
          links(links_of(source)),
          source_(source),
          column_of_(boxes.size(), graph_link::none) {
        const std::size_t root = source.states.size();
        std::unordered_map<std::string_view, std::size_t> places;
        for (std::size_t i = 0; i < root; ++i) {
            const auto group = places.find(group_of(source.states[i].name));
            boxes[i].parent = group != places.end() ? group->second : root;
            boxes[boxes[i].parent].children.push_back(i);
            places.emplace(source.states[i].name, i);
        }
        for (std::size_t i = 0; i <= root; ++i)
            boxes[i].open = i == root || (!boxes[i].children.empty() && !is_folded(source.states[i].name));
        for (const graph_link& ends : further_links_of(source)) links.push_back(ends);
        for (const graph_link& ends : links) join_siblings(ends);
        measure(root);
        boxes[root].shown_as = root;
        place(root);
    }

    [[nodiscard]] static float unit() { return ImGui::GetFontSize(); }

private:
    void join_siblings(const graph_link& ends) {
        for (std::size_t a = ends.from; a != graph_link::none; a = boxes[a].parent) {
            for (std::size_t b = ends.to; b != graph_link::none; b = boxes[b].parent) {
                if (a == b || boxes[a].parent != boxes[b].parent) continue;
                boxes[a].successors.push_back(b);
                boxes[a].neighbours.push_back(b);
                boxes[b].neighbours.push_back(a);
            }
        }
    }

    /// Breadth first from the initial state, and then from any that was not reached.
    std::vector<std::vector<std::size_t>> columns_of(std::size_t group) {
        const bool top = group == source_.states.size();
        const std::string initial =
            top ? source_.initial : joined(source_.states[group].name, source_.states[group].initial);
        std::vector<std::size_t> starts = boxes[group].children;
        std::stable_partition(starts.begin(), starts.end(),
                              [&](std::size_t i) { return is_within(initial, source_.states[i].name); });
        std::vector<std::vector<std::size_t>> columns;
        for (const std::size_t start : starts) {
            if (column_of_[start] != graph_link::none) continue;
            column_of_[start] = 0;
            std::vector<std::size_t> queue{start};
            for (std::size_t head = 0; head < queue.size(); ++head) {
                const std::size_t at = queue[head];
                columns.resize(max_of(columns.size(), column_of_[at] + 1));
                columns[column_of_[at]].push_back(at);
                for (const std::size_t next : boxes[at].successors) {
                    if (column_of_[next] != graph_link::none) continue;
                    column_of_[next] = column_of_[at] + 1;
                    queue.push_back(next);
                }
            }
        }
        return columns;
    }

    /// Stacks a column about the line y = 0, and gives its size.
    ImVec2 stack(const std::vector<std::size_t>& column) {
        ImVec2 size{0, -unit()};
        for (const std::size_t i : column) size = {max_of(size.x, boxes[i].size.x), size.y + boxes[i].size.y + unit()};
        float y = -size.y / 2;
        for (const std::size_t i : column) y = (boxes[i].at.y = y) + boxes[i].size.y + unit();
        return size;
    }

    /// Sorts a column by the mean height of each box's neighbours in the others, so that few links cross.
    void untangle(std::vector<std::size_t>& column) {
        for (const std::size_t i : column) {
            float sum = 0;
            float count = 0;
            for (const std::size_t other : boxes[i].neighbours) {
                if (column_of_[other] != column_of_[i]) sum += boxes[other].at.y + boxes[other].size.y / 2, ++count;
            }
            if (count > 0) boxes[i].at.y = sum / count;
        }
        std::stable_sort(column.begin(), column.end(),
                         [&](std::size_t a, std::size_t b) { return boxes[a].at.y < boxes[b].at.y; });
        stack(column);
    }

    void measure(std::size_t index) {
        box& own = boxes[index];
        const std::string_view name = index < source_.states.size() ? own_name_of(source_.states[index].name) : "";
        own.size = {ImGui::CalcTextSize(name.data(), name.data() + name.size()).x +
                        unit() * (own.children.empty() ? 1.2F : 2.6F),
                    unit() * 1.7F};
        if (!own.open) return;
        for (const std::size_t child : own.children) measure(child);
        auto columns = columns_of(index);
        float height = 0;
        for (const auto& column : columns) height = max_of(height, stack(column).y);
        for (int sweep = 0; sweep < 4; ++sweep) {
            for (auto& column : columns) untangle(column);
        }
        const float header = name.empty() ? unit() : own.size.y + unit() / 4;
        float x = unit() / 2;
        for (const auto& column : columns) {
            const float width = stack(column).x;
            for (const std::size_t i : column)
                boxes[i].at = {x + (width - boxes[i].size.x) / 2, boxes[i].at.y + height / 2 + header};
            x += width + unit() * 2.5F;
        }
        own.size = {max_of(own.size.x, x - unit() * 2), header + height + unit() * 0.7F};
    }

    void place(std::size_t group) {
        for (const std::size_t i : boxes[group].children) {
            boxes[i].at = shifted_by(boxes[i].at, boxes[group].at.x, boxes[group].at.y);
            boxes[i].shown_as = boxes[group].open && boxes[group].shown_as == group ? i : boxes[group].shown_as;
            place(i);
        }
    }

    const graph_document& source_;
    std::vector<std::size_t> column_of_;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
