#pragma once

#include "tools/edit/draft.hpp"

#include <map>

namespace spawnwell::edit {

// Many values to set in a chapter at once. An edit apiece would read the file once for each.
class Overlay {
public:
    // The path has keys and names only. What is missing on the way is made, in the order of these calls.
    // False if an earlier call has set a value on the way, or below.
    bool set(const KeyPath& path, std::string json);
    // Makes an empty object there, into which later calls can set values.
    void need_object(const KeyPath& path) { set(path, {}); }
    void apply(Draft& draft) const;
    // The values as an object of their own. With a `line_start`, each member gets a line.
    [[nodiscard]] std::string json(std::string_view line_start = {}, std::string_view indent = {}) const;

private:
    void splice(Splicer& splicer, const Node& object, const Shape& shape) const;

    std::string key_;
    std::string value_;
    std::vector<Overlay> members_;
    std::map<std::string, std::size_t, std::less<>> places_;
};

} // namespace spawnwell::edit
