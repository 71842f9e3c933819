#pragma once

#ifdef SPAWNWELL_HAS_WORKBOOKS

#include "tools/exchange/workbook.hpp"

#include <pugixml.hpp>

#include <memory>

struct zip;

namespace spawnwell::exchange {

// What ends the reading of a workbook.
class WorkbookFault : public std::runtime_error {
public:
    WorkbookFault(Code kind, const std::string& message, const char* advice = "")
        : std::runtime_error(message), code(kind), fix(advice) {}

    static WorkbookFault too_large();
    static WorkbookFault damaged(std::string_view detail);

    Code code;
    const char* fix;
};

// The XML files in a workbook's zip archive. All faults are thrown as WorkbookFault.
class WorkbookParts {
public:
    // The bytes must outlive it.
    explicit WorkbookParts(std::string_view bytes);

    struct Part {
        std::string text;
        pugi::xml_document document;
    };
    std::unique_ptr<Part> read(const std::string& path);

    struct Link {
        std::string id;
        // The last word of its type, such as "worksheet".
        std::string kind;
        std::string path;
    };
    // The parts that a part refers to. With no path, those that the archive starts from.
    std::vector<Link> links_of(const std::string& path);

private:
    std::unique_ptr<zip, void (*)(zip*)> archive_;
    std::size_t bytes_left_ = most_workbook_bytes;
};

// Some programs write a prefix before each name, as in <x:row>. These pass over it.
std::string_view local_name(const char* name);
pugi::xml_node child_named(pugi::xml_node node, std::string_view name);

} // namespace spawnwell::exchange

#endif
