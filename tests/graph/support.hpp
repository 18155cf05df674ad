#pragma once

#include <ez/graph.hpp>
#include <support/test.hpp>

inline ez::params pose(const char* name, ez::params value) {
    return {{"type", "pose"}, {"values", {{name, std::move(value)}}}};
}

inline ez::params list_of(ez::params item) { return ez::params::list({std::move(item)}); }

/// A fixture with one animator, whose entries and exits are logged as "+name" and "-name".
struct character : game {
    ez::animator actor{{}};

    void play(const ez::graph_document& source, const ez::controllers& types = {}) {
        actor = ez::animator{ez::make_graph(source, types).value()};
        actor.on_error([this](const ez::error& fault) { errors.push_back(fault); });
        actor.on_enter([this](std::string_view name) { log.append("+").append(name); });
        actor.on_exit([this](std::string_view name) { log.append("-").append(name); });
        actor.bind("x", &x).bind("y", &y);
    }

    std::string route() const {
        std::string all;
        for (const std::string_view name : actor.route()) all += name;
        return all;
    }
};

#define GRAPH_TEST(name) TEST_CASE_METHOD(character, name)
