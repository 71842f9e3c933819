#include "gui/demo/looks.hpp"

namespace spawnwell::gui {

namespace {

constexpr std::array<std::uint32_t, 7> prefab_colours{0x8fd65a, 0xc58cff, 0xffc857, 0x6fe3d6,
                                                      0xff7eb6, 0xff9f5a, 0x9db7ff};
constexpr std::array<std::uint32_t, 4> team_colours{0x4aa3ff, 0xff5d5d, 0xffd84a, 0x3ddc97};
constexpr std::array<std::uint32_t, 5> trait_colours{0xffd84a, 0x5ff2ff, 0xff6bd6, 0xffffff, 0xa6ff4a};
constexpr std::size_t shape_count = 6;

} // namespace

std::map<std::string, Look, std::less<>> looks_of(const Chapter& chapter) {
    std::map<std::string, Look, std::less<>> looks;
    for (std::size_t i = 0; i < chapter.prefabs.size(); ++i) {
        looks[chapter.prefabs[i].name] = {static_cast<Arena::Shape>(i % shape_count),
                                          Colour(prefab_colours[i % prefab_colours.size()])};
    }
    if (!chapter.arena)
        return looks;
    for (const Arena::Look& given : chapter.arena->looks) {
        Look& own = looks[given.prefab.name];
        own = {given.shape.value_or(own.shape),
               given.colour ? Colour(*given.colour) : theme::dim.toward(theme::white, 0.5F)};
    }
    return looks;
}

Looks::Looks(const Scheduler& scheduler) : prefabs_(scheduler.table().prefab_count()) {
    const Chapter& chapter = scheduler.chapter();
    for (const auto& [prefab, own] : looks_of(chapter))
        prefabs_[scheduler.table().find(prefab).index()] = own;
    if (!chapter.arena)
        return;
    for (const Arena::Team& team : chapter.arena->teams)
        teams_.emplace_back(team.colour.value_or(team_colours[teams_.size() % team_colours.size()]));
}

Colour Looks::colour(TraitId trait) {
    return Colour(trait_colours[trait.index() % trait_colours.size()]);
}

} // namespace spawnwell::gui
