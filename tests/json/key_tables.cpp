// A new key or type must also reach the files that the tests use, and the manual.
#include <ez/detail/graph/controllers/types.hpp>
#include <ez/detail/io/files.hpp>
#include <support/test.hpp>

namespace key_tables {

std::string text_of(const std::string& file) {
    return ez::detail::read_file(EZ_SOURCE_DIR "/" + file, 1U << 20U).value();
}

void add_keys(std::span<const ez::detail::field> table, std::vector<std::string>& words) {
    for (const ez::detail::field& row : table) {
        words.emplace_back(row.key);
        add_keys(row.table(), words);
    }
}

TEST_CASE("every key and type of the formats is in a sample file and in the manual") {
    std::vector<std::string> words;
    add_keys(ez::detail::keys::graph_file, words);
    add_keys(ez::detail::keys::state, words);
    for (const ez::detail::variety& step : ez::detail::step_types) add_keys(step.fields, words);
    for (const ez::detail::variety& controller : ez::detail::controller_types) {
        words.emplace_back(controller.name);
        add_keys(controller.fields, words);
    }
    // These need other files, so they have tests of their own.
    std::erase_if(words, [](const std::string& word) { return word == "file" || word == "animation"; });
    const std::string samples = text_of("tests/json/every_key.json") + text_of("tests/json/every_step.json") +
                                text_of("tests/json/more_steps.json");
    const std::string manual = text_of("docs/formats.md");
    for (const std::string& word : words) {
        INFO(word);
        const bool is_in_a_sample_of_tests_json = contains(samples, '"' + word + '"');
        const bool is_in_formats_md = contains(manual, '`' + word + '`') || contains(manual, '"' + word + '"');
        CHECK(is_in_a_sample_of_tests_json);
        CHECK(is_in_formats_md);
    }
}

}  // namespace key_tables
