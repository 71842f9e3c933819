#include "spawnwell/spawn/detail/run/wave_preview.hpp"

namespace spawnwell::detail {

void WavePreview::reserve() {
    std::size_t prefabs = 0;
    for (const SpawnerPlan& spawner : plan_.spawners)
        prefabs += spawner.prefabs.size();
    previews_.reserve(plan_.widest_wave);
    prefabs_.reserve(prefabs);
}

std::span<const Preview> WavePreview::of_upcoming() {
    previews_.clear();
    prefabs_.clear();
    const Upcoming* turn = waves_.upcoming();
    if (turn == nullptr)
        return {};
    const ListPlan& list = plan_.lists[turn->list];
    const std::int64_t time = (clock_.now + waves_.time_to_next_turn().value_or(Time{})).count();
    const auto window = [&](std::int64_t k) { return Window{{k, k}, {time, time}, inputs_.variables()}; };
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
        amount = scaled_span(source.count ? *source.count : *source.budget,
                             scales_of(plan_.chapter, plan_.lists[plan.list].wave, source), &Scale::count, windows);
    amount = {std::min(amount.low, endless_turns), std::min(amount.high, endless_turns)};

    Window from_then_on = windows[2];
    from_then_on.time.high = endless_time;
    const std::size_t first = prefabs_.size();
    Span costs{INT64_MAX, 1};
    for (std::size_t i = 0; i < plan.prefabs.size(); ++i) {
        const std::int64_t cost = plan_.prefabs[plan.prefabs[i].index()].cost;
        const bool is_locked = !plan.weights.empty() && bounds(*plan.weights[i], from_then_on).high <= 0;
        if (is_locked || (source.budget && cost > amount.high * 1'000'000))
            continue;
        prefabs_.push_back(plan.prefabs[i]);
        costs = {std::min(costs.low, cost), std::max(costs.high, cost)};
    }
    if (source.budget)
        amount = {amount.low * 1'000'000 / costs.high, amount.high * 1'000'000 / costs.low};
    if (source.is_endless() || amount.high > 0)
        previews_.push_back({SpawnerId(spawner), std::span(prefabs_).subspan(first), !source.squad.empty(),
                             source.is_endless(), amount.low, amount.high});
}

} // namespace spawnwell::detail
