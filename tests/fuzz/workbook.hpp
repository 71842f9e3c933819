#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace spawnwell::test {

// An .xlsx file with one sheet, "Waves", from what lies within its <worksheet>, <sst> and <styleSheet>. Nothing in the
// archive is compressed. With a `claimed_size`, it says that the sheet is so large.
inline std::string workbook_of(std::string_view sheet, std::string_view strings = {}, std::string_view styles = {},
                               std::uint32_t claimed_size = 0) {
    const auto link = [](const std::string& kind, const std::string& target) {
        return "<Relationship Id='" + kind + "' Type='x/" + kind + "' Target='" + target + "'/>";
    };
    const auto within = [](const std::string& tag, std::string_view text) {
        return "<" + tag + ">" + std::string(text) + "</" + tag + ">";
    };
    const std::vector<std::pair<std::string, std::string>> parts{
        {"xl/sheet.xml", within("worksheet", sheet)},
        {"xl/strings.xml", within("sst", strings)},
        {"xl/styles.xml", within("styleSheet", styles)},
        {"xl/book.xml", within("x:workbook", "<x:sheets><x:sheet name='Waves' r:id='worksheet'/></x:sheets>")},
        {"xl/_rels/book.xml.rels",
         within("Relationships", link("worksheet", "/xl/sheet.xml") + link("sharedStrings", "strings.xml") +
                                     link("styles", "styles.xml"))},
        {"_rels/.rels", within("Relationships", link("officeDocument", "xl/book.xml"))}};
    const auto little = [](std::size_t number, int bytes) {
        std::string text;
        for (; bytes > 0; --bytes, number >>= 8U)
            text += static_cast<char>(number & 0xFFU);
        return text;
    };
    std::string files;
    std::string directory;
    for (const auto& [name, text] : parts) {
        std::uint32_t checksum = ~0U;
        for (const char byte : text) {
            checksum ^= static_cast<unsigned char>(byte);
            for (int bit = 0; bit < 8; ++bit)
                checksum = (checksum >> 1U) ^ ((checksum & 1U) * 0xEDB88320U);
        }
        std::string header = little(20, 10);
        header += little(~checksum, 4) + little(text.size(), 4);
        header += little(files.empty() && claimed_size > 0 ? claimed_size : text.size(), 4) + little(name.size(), 4);
        directory.append("PK\x01\x02")
            .append(little(20, 2))
            .append(header)
            .append(10, '\0')
            .append(little(files.size(), 4))
            .append(name);
        files.append("PK\x03\x04").append(header).append(name).append(text);
    }
    return files + directory + "PK\x05\x06" + little(0, 4) + little(parts.size(), 2) + little(parts.size(), 2) +
           little(directory.size(), 4) + little(files.size(), 4) + little(0, 2);
}

} // namespace spawnwell::test
