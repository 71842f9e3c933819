// The manual's programs and chapters work as they stand.

#include "support/catch.hpp"
#include "support/files.hpp"

#include "spawnwell/chapter/detail/keys.hpp"
#include "spawnwell/chapter/load.hpp"

namespace spawnwell::test {

namespace {

namespace fs = std::filesystem;

std::vector<fs::path> files_in(const fs::path& folder, const std::string& extension) {
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() == extension)
            files.push_back(entry.path());
    }
    return files;
}

std::vector<std::string> code_blocks(const std::string& language) {
    std::vector<fs::path> pages = files_in(root / "docs", ".md");
    pages.push_back(root / "README.md");
    std::vector<std::string> blocks;
    const std::string fence = "```" + language + "\n";
    for (const fs::path& page : pages) {
        const std::string text = read_file(page);
        for (std::size_t start = text.find(fence); start != std::string::npos; start = text.find(fence, start)) {
            start += fence.size();
            blocks.push_back(text.substr(start, text.find("```", start) - start));
        }
    }
    return blocks;
}

std::string without_spaces(std::string text) {
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
    return text;
}

} // namespace

TEST_CASE("Each example prints what its last line says") {
    const fs::path source = GENERATE(from_range(files_in(root / "docs/examples", ".cpp")));
    INFO(source);
    const std::string text = read_file(source);
    const std::string mark = "// Prints: ";
    REQUIRE(text.rfind(mark) != std::string::npos);
    const Finished done = shell("cd '" + root.string() + "' && example_" + source.stem().string());
    CHECK(done.status == 0);
    CHECK(done.out == text.substr(text.rfind(mark) + mark.size()));
}

TEST_CASE("Every piece of C++ in the manual is part of an example") {
    std::string examples;
    for (const char* folder : {"docs/examples", "docs/examples/entt"}) {
        for (const fs::path& source : files_in(root / folder, ".cpp"))
            examples += without_spaces(read_file(source));
    }
    const std::vector<std::string> blocks = code_blocks("cpp");
    CHECK(blocks.size() > 3);
    for (const std::string& block : blocks) {
        INFO(block);
        CHECK((examples.find(without_spaces(block)) != std::string::npos));
    }
}

TEST_CASE("Every whole chapter in the manual is sound, and every part of one is from a shipped file") {
    std::string shipped = without_spaces(read_file(root / "data/arena.json"));
    for (const std::string& name : shipped_chapters())
        shipped += without_spaces(read_file(root / "data" / name));
    const std::vector<std::string> blocks = code_blocks("jsonc");
    CHECK(blocks.size() > 3);
    for (const std::string& block : blocks) {
        INFO(block);
        CHECK((shipped.find(without_spaces(block)) != std::string::npos || parse_chapter(block).diagnostics.empty()));
    }
}

TEST_CASE("The manual names every key and every diagnostic") {
    const std::string format = read_file(root / "docs/format.md") + read_file(root / "docs/demo.md");
    for (auto type = static_cast<int>(detail::Type::value); type <= static_cast<int>(detail::Type::player); ++type) {
        for (const detail::Key& key : detail::section_of(static_cast<detail::Type>(type)).keys) {
            INFO(key.name);
            CHECK((format.find("`" + std::string(key.name) + "`") != std::string::npos));
        }
    }
    const std::string diagnostics = read_file(root / "docs/diagnostics.md");
    for (int code = 0; !name_of(static_cast<Code>(code)).empty(); ++code)
        CHECK_CONTAINS(diagnostics, "`" + std::string(name_of(static_cast<Code>(code))) + "`");
}

} // namespace spawnwell::test
