#pragma once

#include "gui/common/theme.hpp"
#include "spawnwell/spawn/scheduler.hpp"
#include "tools/sim/units.hpp"

#include <map>

namespace spawnwell::gui {

struct Look {
    Arena::Shape shape = Arena::Shape::circle;
    Colour colour = theme::text;
};

// By prefab: the arena's where it gives them, else distinct ones.
std::map<std::string, Look, std::less<>> looks_of(const Chapter& chapter);

// Those of a running chapter, and the colours of its teams.
class Looks {
public:
    Looks() = default;
    explicit Looks(const Scheduler& scheduler);

    [[nodiscard]] Arena::Shape shape(PrefabId prefab) const { return look(prefab).shape; }
    // A team's colour goes before the prefab's.
    [[nodiscard]] Colour colour(PrefabId prefab, sim::Team team = sim::wild) const {
        return team < teams_.size() ? teams_[team] : look(prefab).colour;
    }
    [[nodiscard]] static Colour colour(TraitId trait);

private:
    [[nodiscard]] Look look(PrefabId prefab) const {
        return prefab.index() < prefabs_.size() ? prefabs_[prefab.index()] : Look{};
    }

    std::vector<Look> prefabs_;
    std::vector<Colour> teams_;
};

} // namespace spawnwell::gui
