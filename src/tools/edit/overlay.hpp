#pragma once

#include "tools/edit/draft.hpp"

#include <map>

namespace spawnwell::edit {

// Many values to set in a chapter at once. An edit apiece would read the file once for each.
class Overlay {
public:
    // The path has keys and names only. What is missing on the way is made, in the order of these calls.
    void set(const KeyPath& path, std::string json);
    void apply(Draft& draft) const;

private:
    void splice(Splicer& splicer, const Node& object, const Shape& shape) const;
    [[nodiscard]] std::string json(std::string_view line_start, std::string_view indent) const;

    std::string key_;
    std::string value_;
    std::vector<Overlay> members_;
    std::map<std::string, std::size_t, std::less<>> places_;
};

} // namespace spawnwell::edit
