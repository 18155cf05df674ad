// An edit changes no more of a file than it must.
#include "support.hpp"

namespace {

std::string after(std::string_view text, const std::function<void(json&)>& change) {
    ui::json_text file = read(text);
    change(file.root);
    std::string printed = print_json_text(file);
    CHECK(read(printed).root.to_params() == file.root.to_params());
    return printed;
}

}  // namespace

TEST_CASE("a file that is not edited is written back byte for byte") {
    for (const char* name : sample_files) CHECK(print_json_text(read(sample(name))) == sample(name));
    for (const char* text :
         {"{}", "\xEF\xBB\xBF\xEF\xBB\xBF\xEF\xBB\xBF\n{\"a\": 1}",
          "\xEF\xBB\xBF// head\r\n{\r\n\t\"a\" : 1.50 , /* b */ \"\\u00e9\":[ 1e2,\r\n2 ] // c\r\n}\r\n\r\n// tail",
          "{\"a\":{ /* empty */ },\r\"b\":[\r]}", "{\"a\": \"// not a comment \\\" ]\"\n  , \"b\": null}"})
        CHECK(print_json_text(read(text)) == text);
}

TEST_CASE("a changed number is all that changes") {
    const std::string text = "{ \"a\" : 1.50, // why\n  \"b\":[ 1e2,2 ] }";
    CHECK(after(text, [](json& root) { root.set(path("/b/1"), 3); }) == "{ \"a\" : 1.50, // why\n  \"b\":[ 1e2,3 ] }");
    CHECK(after(text, [](json& root) { root.set(path("/a"), 1.5); }) == text);
}

TEST_CASE("what is added takes the file's indent and line ends") {
    const auto add = [](json& root) { root.set(path("/b"), ez::params{{"c", 1}}); };
    CHECK(after("{\r\n\t\"a\": 1 // one\r\n}", add) == "{\r\n\t\"a\": 1, // one\r\n\t\"b\": {\"c\": 1}\r\n}");
    CHECK(after("{\"a\": 1}", add) == "{\"a\": 1, \"b\": {\"c\": 1}}");
}

TEST_CASE("comments go with what they are about") {
    const std::string text = "{\n  // first\n  \"a\": 1,\n  \"b\": 2 // second\n}";
    CHECK(after(text, [](json& root) { root.move(path("/b"), 0); }) ==
          "{\n  \"b\": 2, // second\n  // first\n  \"a\": 1\n}");
    CHECK(after(text, [](json& root) { root.take(path("/a")); }) == "{\n  \"b\": 2 // second\n}");
    CHECK(after(text, [](json& root) { root.rename(path("/a"), "c"); }) ==
          "{\n  // first\n  \"c\": 1,\n  \"b\": 2 // second\n}");
}
