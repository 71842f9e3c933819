#include "spawnwell/chapter/detail/json/source.hpp"

#include "spawnwell/chapter/units.hpp"
#include "spawnwell/detail/text.hpp"

#include <array>
#include <cerrno>
#include <fstream>

namespace spawnwell::detail {

namespace {

constexpr const char* save_as_utf8 = "Save it as UTF-8.";
constexpr auto most_bytes = static_cast<std::size_t>(limits::file_bytes);

Fault too_large() {
    return {Code::over_limit, 0, join("the file is larger than the ", most_bytes >> 20U, " MiB that a chapter may be")};
}

std::optional<Fault> decode_utf16(std::string_view bytes, bool little, std::string& text) {
    const auto unit = [&](std::size_t offset) {
        const auto low = static_cast<unsigned char>(bytes[offset + (little ? 0 : 1)]);
        const auto high = static_cast<unsigned char>(bytes[offset + (little ? 1 : 0)]);
        return static_cast<char32_t>(high << 8U | low);
    };
    text.reserve(bytes.size() / 2);
    for (std::size_t offset = 0; offset < bytes.size(); offset += 2) {
        char32_t code = offset + 1 < bytes.size() ? unit(offset) : 0xDC00;
        if ((code & 0xFC00U) == 0xD800 && offset + 3 < bytes.size() && (unit(offset + 2) & 0xFC00U) == 0xDC00) {
            offset += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10U | (unit(offset) & 0x3FFU));
        } else if ((code & 0xF800U) == 0xD800) {
            return Fault{Code::unreadable, text.size(), "the file is UTF-16, but it is damaged here", save_as_utf8};
        }
        append_utf8(text, code);
    }
    return {};
}

std::optional<Fault> check_utf8(std::string_view text) {
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t start = offset;
        if (static_cast<unsigned char>(text[offset]) - 1U < 0x7FU) {
            ++offset;
            continue;
        }
        const char32_t code = next_code_point(text, offset);
        if (code == 0)
            return Fault{Code::unreadable, start, "the file has a NUL byte here, so it is not text or it is damaged"};
        if (code == bad_code_point) {
            return Fault{Code::unreadable, start,
                         "this is not UTF-8: the file seems to be in a legacy encoding, such as Windows-1252, "
                         "Shift-JIS or EUC-KR",
                         save_as_utf8};
        }
    }
    return {};
}

} // namespace

std::optional<Fault> read_bytes(const std::filesystem::path& path, std::string& bytes) {
    std::error_code error;
    const auto status = std::filesystem::status(path, error);
    if (status.type() == std::filesystem::file_type::not_found)
        return Fault{Code::unreadable, 0, "there is no such file"};
    if (std::filesystem::is_directory(status))
        return Fault{Code::unreadable, 0, "this is a folder, not a file"};
    if (const auto size = std::filesystem::file_size(path, error); !error) {
        if (size > most_bytes)
            return too_large();
        bytes.reserve(static_cast<std::size_t>(size));
    }
    std::ifstream file(path, std::ios::binary);
    std::array<char, 16384> block{};
    while (file && bytes.size() <= most_bytes) {
        file.read(block.data(), block.size());
        bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (bytes.size() > most_bytes)
        return too_large();
    if (!file.eof())
        return Fault{Code::unreadable, 0, "the file cannot be read: " + std::generic_category().message(errno)};
    return {};
}

std::optional<Fault> decode(std::string bytes, Source& source) {
    using namespace std::string_view_literals;
    const std::string_view view = bytes;
    if (view.size() > most_bytes)
        return too_large();
    if (view.starts_with("\xFF\xFE\0\0"sv) || view.starts_with("\0\0\xFE\xFF"sv))
        return Fault{Code::unreadable, 0, "the file is UTF-32", save_as_utf8};
    if (view.starts_with("PK\x03\x04"))
        return Fault{Code::unreadable, 0, "this is a zip archive or an office document, not a text file"};

    // JSON starts with an ASCII character, so UTF-16 with no mark shows by a NUL in its first two bytes.
    const bool marked = view.starts_with("\xFF\xFE") || view.starts_with("\xFE\xFF");
    if (marked || (view.size() >= 2 && (view[0] == 0) != (view[1] == 0))) {
        const bool little = marked ? view[0] == '\xFF' : view[1] == 0;
        source.encoding = little ? Encoding::utf16_little : Encoding::utf16_big;
        source.has_mark = marked;
        if (auto fault = decode_utf16(view.substr(marked ? 2 : 0), little, source.text))
            return fault;
    } else {
        source.has_mark = view.starts_with("\xEF\xBB\xBF");
        source.text = std::move(bytes);
        source.text.erase(0, source.has_mark ? 3 : 0);
    }
    return check_utf8(source.text);
}

std::string encode(const Source& source) {
    if (source.encoding == Encoding::utf8)
        return join(source.has_mark ? "\xEF\xBB\xBF" : "", source.text);
    std::string bytes;
    const auto put = [&](char32_t unit) {
        const bool little = source.encoding == Encoding::utf16_little;
        bytes += static_cast<char>(little ? unit & 0xFFU : unit >> 8U);
        bytes += static_cast<char>(little ? unit >> 8U : unit & 0xFFU);
    };
    if (source.has_mark)
        put(0xFEFF);
    for (std::size_t offset = 0; offset < source.text.size();) {
        const char32_t code = next_code_point(source.text, offset);
        if (code > 0xFFFF)
            put(0xD800 + ((code - 0x10000) >> 10U & 0x3FFU));
        put(code > 0xFFFF ? 0xDC00 + (code & 0x3FFU) : code);
    }
    return bytes;
}

} // namespace spawnwell::detail
