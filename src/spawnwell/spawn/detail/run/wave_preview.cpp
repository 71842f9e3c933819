#include "spawnwell/spawn/detail/run/wave_preview.hpp"

namespace spawnwell::detail {

void WavePreview::reserve() {
    std::size_t prefabs = 0;
    for (const SpawnerPlan& spawner : plan_.spawners)
        prefabs += spawner.choices.size() == 1
                       ? spawner.choices.front().members().size()
                       : std::min(spawner.choices.size() * static_cast<std::size_t>(spawner.pick_size.high),
                                  plan_.prefabs.size());
    previews_.reserve(plan_.widest_wave);
    prefabs_.reserve(prefabs);
    is_listed_.assign(plan_.prefabs.size() + 1, false);
}

std::span<const Preview> WavePreview::of_upcoming() {
    previews_.clear();
    prefabs_.clear();
    const Upcoming* turn = waves_.upcoming();
    if (turn == nullptr)
        return {};
    const ListPlan& list = plan_.lists[turn->list];
    const std::int64_t time = (clock_.now + waves_.time_to_next_turn().value_or(Time{})).count();
    const auto window = [&](std::int64_t k) { return Window{{k, k}, {time, time}, inputs_.variables(), {0, 0}}; };
    for (Index spawner = list.first; spawner < list.first + list.size; ++spawner) {
        if (const auto k = spawner_k(*plan_.spawners[spawner].source, turn->turn_number))
            add(spawner, {window(clock_.wave_number), window(turn->turn_number), window(*k)});
    }
    return previews_;
}

void WavePreview::add(Index spawner, const std::array<Window, 3>& windows) {
    const SpawnerPlan& plan = plan_.spawners[spawner];
    const Spawner& source = *plan.source;
    Span amount;
    if (!source.is_endless())
        amount = scaled_amount(source, scales_of(plan_.chapter, plan_.lists[plan.list].wave, source), windows);
    amount = {std::min(amount.low, endless_turns), std::min(amount.high, endless_turns)};

    Window from_then_on = windows[2];
    from_then_on.time.high = from_then_on.turn_time.high = endless_time;
    const std::size_t first = prefabs_.size();
    Span costs{INT64_MAX, 1};
    const bool is_squad = plan.choices.size() == 1 && plan.choices.front().squad != nullptr;
    for (const Choice& choice : plan.choices) {
        const bool is_locked = plan.has_bag ? whole_span(*choice.value, windows[2]).high <= 0
                                            : choice.value != nullptr && bounds(*choice.value, from_then_on).high <= 0;
        if (is_locked || (source.budget && choice.cost > amount.high * 1'000'000))
            continue;
        for (const PrefabId prefab : choice.members()) {
            if (is_squad || !is_listed_[plan_.prefabs.place_of(prefab)])
                prefabs_.push_back(prefab);
            is_listed_[plan_.prefabs.place_of(prefab)] = true;
        }
        costs = {std::min(costs.low, choice.cost), std::max(costs.high, choice.cost)};
    }
    for (const PrefabId prefab : std::span(prefabs_).subspan(first))
        is_listed_[plan_.prefabs.place_of(prefab)] = false;
    if (source.budget)
        amount = {amount.low * 1'000'000 / costs.high, amount.high * 1'000'000 / costs.low};
    if (source.is_endless() || amount.high > 0)
        previews_.push_back({SpawnerId(spawner), std::span(prefabs_).subspan(first), is_squad, source.is_endless(),
                             amount.low, amount.high});
}

} // namespace spawnwell::detail
