#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace spawnwell {

/// What a name resolves to. Ids of one kind count from 0, so they can index an array. The default is null.
template <class Tag>
class Id {
public:
    constexpr Id() = default;
    constexpr explicit Id(std::size_t index) : index_(static_cast<std::uint32_t>(index)) {}

    [[nodiscard]] constexpr std::uint32_t index() const { return index_; }
    constexpr explicit operator bool() const { return index_ != UINT32_MAX; }
    constexpr auto operator<=>(const Id&) const = default; // NOLINT(modernize-use-nullptr)

private:
    std::uint32_t index_ = UINT32_MAX;
};

/// A prefab and its pool. It never changes while its PoolManager or SlotTable lives.
using PrefabId = Id<struct PrefabTag>;

} // namespace spawnwell
