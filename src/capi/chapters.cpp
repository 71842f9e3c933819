#include "capi/registry.hpp"
#include "spawnwell/detail/text.hpp"

using namespace spawnwell;
using namespace spawnwell::capi;

namespace {

template <class Load>
spawnwell_result add_chapter(bool has_arguments, spawnwell_chapter* chapter, Load load) noexcept {
    if (chapter != nullptr)
        *chapter = 0;
    if (!has_arguments || chapter == nullptr)
        return SPAWNWELL_BAD_ARGUMENT;
    return guarded([&] {
        auto loaded = std::make_unique<LoadedChapter>();
        loaded->result = load();
        for (const Diagnostic& diagnostic : loaded->result.diagnostics)
            loaded->texts.push_back(to_string(diagnostic));
        const spawnwell_result result = loaded->result ? SPAWNWELL_OK : SPAWNWELL_CHAPTER_HAS_ERRORS;
        *chapter = Chapters::add(std::move(loaded));
        return result;
    });
}

} // namespace

const char* spawnwell_version(void) {
    return SPAWNWELL_VERSION;
}

const char* spawnwell_result_text(spawnwell_result result) {
    switch (result) {
    case SPAWNWELL_OK:
        return "done";
    case SPAWNWELL_END:
        return "there is no more";
    case SPAWNWELL_BAD_ARGUMENT:
        return "an argument is null, or a struct's size is not set";
    case SPAWNWELL_STALE:
        return "the chapter, director or monster is gone";
    case SPAWNWELL_REFUSED:
        return "the chapter has no such name, the number is out of range, or it cannot be done now";
    case SPAWNWELL_CHAPTER_HAS_ERRORS:
        return "the chapter has errors; read its diagnostics";
    case SPAWNWELL_BUFFER_TOO_SMALL:
        return "the buffer is too small";
    case SPAWNWELL_SNAPSHOT_DAMAGED:
        return "the snapshot is damaged";
    case SPAWNWELL_SNAPSHOT_NEWER:
        return "the snapshot is from a newer Spawnwell";
    case SPAWNWELL_SNAPSHOT_OF_OTHER_CHAPTER:
        return "the snapshot is of another chapter";
    case SPAWNWELL_OUT_OF_MEMORY:
        return "out of memory";
    case SPAWNWELL_FAILED:
        break;
    }
    return "an unexpected failure";
}

spawnwell_result spawnwell_load_chapter(const char* path, spawnwell_chapter* chapter) {
    return add_chapter(path != nullptr, chapter, [path] { return load_chapter(detail::path_from_text(path)); });
}

spawnwell_result spawnwell_parse_chapter(const void* bytes, size_t size, const char* path,
                                         spawnwell_include_reader reader, void* user, spawnwell_chapter* chapter) {
    const auto read = [reader, user](const std::filesystem::path& file) -> std::optional<std::string> {
        const void* found = nullptr;
        std::size_t length = 0;
        if (reader == nullptr || reader(user, detail::path_text(file).c_str(), &found, &length) == 0)
            return {};
        return found != nullptr ? std::string(static_cast<const char*>(found), length) : "";
    };
    return add_chapter(bytes != nullptr && path != nullptr, chapter, [&] {
        return parse_chapter({static_cast<const char*>(bytes), size}, detail::path_from_text(path), read);
    });
}

spawnwell_result spawnwell_get_diagnostic(spawnwell_chapter chapter, uint32_t index, spawnwell_diagnostic* diagnostic) {
    const auto get = [&](const LoadedChapter& loaded) {
        if (index >= loaded.texts.size())
            return SPAWNWELL_END;
        return give_diagnostic(loaded.result.diagnostics[index], loaded.texts[index], diagnostic);
    };
    return Chapters::with(chapter, get, diagnostic);
}

spawnwell_result spawnwell_destroy_chapter(spawnwell_chapter chapter) {
    return Chapters::remove(chapter);
}
