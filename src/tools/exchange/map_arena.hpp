#pragma once

#include "tools/exchange/map.hpp"

// What a map gives an arena.

namespace spawnwell::exchange {

bool is_tower(const MapObject& object);

// As "[x, y]", to six decimals.
std::string spot_text(Position at);

// Puts these in place of the towers whose `notes` say that they came from this source, and adds the teams that they
// lack. `earlier` has the fingerprints of those as they were written: one that has been edited since is a loss.
void place_towers(edit::Draft& draft, std::span<const MapObject> towers, ImportSource& source,
                  std::span<const std::string> earlier, std::vector<Change>& changes, std::vector<std::string>& losses);

// Gives the arena the map's size, or more if its lanes and towers need that.
void fit_arena(edit::Draft& draft, Position map_size, std::vector<Change>& changes);

} // namespace spawnwell::exchange
