#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory_resource>
#include <string>
#include <string_view>
#include <vector>

namespace spawnwell::detail {

// Gives each name an id that never changes. Looking one up allocates nothing.
template <class IdType>
class NameTable {
public:
    explicit NameTable(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : ids_(memory), names_(memory) {}
    NameTable(const NameTable&) = delete;
    NameTable& operator=(const NameTable&) = delete;

    IdType add(std::string_view name) {
        if (const IdType known = find(name))
            return known;
        if (names_.size() == names_.capacity())
            names_.reserve(names_.size() * 2 + 8);
        const IdType id(names_.size());
        names_.emplace_back(ids_.emplace(name, id).first->first);
        return id;
    }

    [[nodiscard]] IdType find(std::string_view name) const {
        const auto found = ids_.find(name);
        return found == ids_.end() ? IdType{} : found->second;
    }

    [[nodiscard]] std::string_view name(IdType id) const {
        return id.index() < names_.size() ? names_[id.index()] : std::string_view{};
    }

    [[nodiscard]] std::size_t size() const { return names_.size(); }

private:
    std::pmr::map<std::pmr::string, IdType, std::less<>> ids_;
    std::pmr::vector<std::string_view> names_;
};

} // namespace spawnwell::detail
