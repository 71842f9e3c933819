#pragma once

#include "tools/edit/overlay.hpp"
#include "tools/exchange/wave_table.hpp"

#include <set>

namespace spawnwell::exchange {

// The prefabs, points and stats that a table names and its chapter lacks.
class Additions {
public:
    // The draft must have a root, and stay as it is while this lives.
    explicit Additions(const edit::Draft& draft);

    [[nodiscard]] const Spellings& prefabs() const { return prefab_spellings_; }
    [[nodiscard]] const Spellings& stats() const { return stat_spellings_; }

    void add_for(const TableSpawner& spawner, Faults& faults);

    edit::Overlay overlay;
    std::vector<Change> changes;

private:
    using NameSet = std::set<std::string, std::less<>>;

    void need_prefab(std::string_view name, CellPlace place, Faults& faults, std::vector<std::string>& members);
    void need_point(std::string_view name, CellPlace place, Faults& faults);
    void need_stat(const std::vector<std::string>& members, const std::string& stat);
    void add_stat(const std::string& prefab, std::string_view stat);
    // False for a new name such as "Rat|Bat", "101,102" or "-", and with `is_one_pick` for "Rat x3".
    [[nodiscard]] bool is_one_name(std::string_view name, bool is_point, bool is_one_pick) const;
    void warn_if_near(Code code, std::string_view name, const NameSet& known, CellPlace place, Faults& faults);

    // With the names of their stats.
    std::map<std::string, NameSet, std::less<>> prefabs_;
    std::map<std::string, std::vector<std::string>, std::less<>> squads_;
    NameSet points_;
    NameSet first_prefabs_;
    NameSet first_points_;
    // The prefabs and stats that the chapter's spawners give. The prefab is "" for a spawner that has several.
    std::set<std::pair<std::string, std::string>> overridden_;
    // By the kind of name and its outline.
    std::map<std::pair<Code, std::u32string>, std::string> added_;
    Spellings prefab_spellings_;
    Spellings stat_spellings_;
    bool has_teams_ = false;
    std::size_t comparisons_left_ = 300'000;
};

// For many look-ups in a map that may be absent.
std::map<std::string_view, const edit::Node*> entries_by_name(const edit::Node* map);

} // namespace spawnwell::exchange
