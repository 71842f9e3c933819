#include "spawnwell/spawn/detail/run/stat_memory.hpp"

namespace spawnwell::detail {

void StatRows::reserve(std::size_t rows, std::size_t width) {
    rows = std::max(rows, sizes_.size());
    if (width > width_) {
        std::vector<Stat> wider(rows * width);
        for (std::size_t row = 0; row < sizes_.size(); ++row)
            std::copy_n(stats_.data() + row * width_, width_, wider.data() + row * width);
        stats_.swap(wider);
        width_ = width;
    }
    stats_.resize(rows * width_);
    traits_.resize(rows);
    sizes_.resize(rows, none);
}

void StatRows::set(Index row, const std::optional<Remembered>& what) {
    const auto [stats, traits] = what.value_or(Remembered{});
    if (row >= sizes_.size() || stats.size() > width_)
        reserve(row < sizes_.size() ? 0 : std::size_t{row} + row / 2 + 16, stats.size());
    sizes_[row] = what ? size_of(stats) : none;
    traits_[row] = traits;
    std::copy(stats.begin(), stats.end(), stats_.data() + row * width_);
}

std::optional<Remembered> StatRows::get(Index row) const {
    if (row >= sizes_.size() || sizes_[row] == none)
        return {};
    return Remembered{std::span(stats_).subspan(row * width_, sizes_[row]), traits_[row]};
}

void StatMemory::reserve(const Plan& plan, std::size_t slots, std::size_t orders) {
    std::size_t of_prefab = 0;
    std::size_t of_spawner = 0;
    for (const PrefabPlan& prefab : plan.prefabs)
        of_prefab = std::max(of_prefab, prefab.stats.size());
    for (const SpawnerPlan& spawner : plan.spawners)
        of_spawner = std::max(of_spawner, spawner.stats.size());
    living.reserve(slots + 1, of_prefab + of_spawner);
    waiting.reserve(orders, of_prefab + of_spawner);
}

void StatMemory::save(SnapshotData& data, const Plan& plan, const StatNames& names) const {
    data.stat_rows.clear();
    data.stats.clear();
    const auto add = [&](bool is_waiting, Index key, const std::optional<Remembered>& what) {
        if (!what)
            return;
        data.stat_rows.push_back({is_waiting, key, size_of(what->stats)});
        data.stats.insert(data.stats.end(), what->stats.begin(), what->stats.end());
        for (const TraitInfo& trait : what->traits)
            data.stat_rows.back().traits |= plan.trait_list->bit_of(trait.id);
    };
    for (const SnapshotData::Monster& monster :
         std::span(data.monsters).first(living.has_rows() ? data.monsters.size() : 0))
        add(false, monster.slot, living.get(monster.slot));
    for (Index place = 0; place < data.entries.size(); ++place) {
        if (const SnapshotData::Entry& entry = data.entries[place]; entry.order.is_sent_again())
            add(true, place, waiting.get(entry.index));
    }
    data.stat_names.resize(living.has_rows() ? names.size() : 0);
    for (std::size_t i = 0; i < data.stat_names.size(); ++i)
        data.stat_names[i] = names.name(StatId(i));
}

void StatMemory::restore(const SnapshotData& data, const Plan& plan, StatNames& names) {
    living.clear();
    waiting.clear();
    ids_.clear();
    for (const std::string& name : data.stat_names)
        ids_.push_back(names.add(name));
    auto next = data.stats.begin();
    for (const SnapshotData::StatRow& saved : data.stat_rows) {
        row_.clear();
        for (; row_.size() < saved.size; ++next)
            row_.push_back({ids_[next->id.index()], next->value});
        (saved.is_waiting ? waiting : living).set(saved.key, Remembered{row_, {saved.traits, *plan.trait_list}});
    }
}

} // namespace spawnwell::detail
