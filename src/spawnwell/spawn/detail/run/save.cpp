#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

bool Engine::save(std::vector<std::byte>& bytes) {
    if (status_.outcome() == Outcome::invalid || emitter_.is_busy() || next_plan_ || outbox_.holds_event_back())
        return false;
    SnapshotData& data = data_;
    data.fingerprint = fingerprint();
    data.seed = values_.seed();
    status_.save(data);
    data.clock = clock_;

    data.counts_are_stale = counts_are_stale_;

    waves_.save(data);

    outbox_.save(data);
    data.table.take(table_);
    data.pools.clear();
    for (std::size_t i = 0; i < table_.prefab_count(); ++i)
        data.pools.push_back({Hash().add(table_.name(PrefabId(i))).value(), {}});
    inputs_.save(data);
    queue_.save(data);
    runs_.save(data);
    population_.save(data, plan_);
    encode(data, bytes);
    return true;
}

std::uint64_t Engine::fingerprint() {
    if (!plan_.fingerprint)
        plan_.fingerprint = fingerprint_of(plan_, table_, names_);
    return *plan_.fingerprint;
}

} // namespace spawnwell::detail
