#include "spawnwell/chapter/detail/spawner_names.hpp"
#include "spawnwell/detail/text.hpp"
#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

namespace {

std::string wait_text(const SpawnerStatus& status, const Spawner& spawner, const Plan& plan, const SlotTable& table) {
    switch (status.waits_for) {
    case Wait::signal:
        return "the signal " + in_quotes(spawner.after_signal->name);
    case Wait::other_spawned:
        return label_of(*plan.spawners[status.other.index()].source) + " to release all its picks";
    case Wait::other_dead:
        return label_of(*plan.spawners[status.other.index()].source) + " to be dead";
    case Wait::delay:
        return join("its delay, which ends at ", to_seconds(*status.until), " s");
    case Wait::due:
        return join("its next spawn, which is due at ", to_seconds(*status.until), " s");
    case Wait::own_cap:
        return join("room under its \"maxAlive\" of ", spawner.max_alive->value);
    case Wait::chapter_cap:
        return join("room under the chapter's \"maxAlive\" of ", plan.chapter.max_alive->value);
    case Wait::pool:
        return join("a free object in ", in_quotes(table.pool_name(status.pool)), ", which holds ",
                    table.options(status.pool).limit());
    case Wait::deaths:
        return status.alive > 0 ? join("its monsters to die (", status.alive, " alive)") : "its keep to rise above 0";
    case Wait::nothing:
    case Wait::turn:
        break;
    }
    return {};
}

} // namespace

std::vector<std::string> Engine::explain_waits() const {
    std::vector<std::string> lines;
    if (!status_.is_running())
        return lines;
    std::vector<Index> turns(waves_.running().begin(), waves_.running().end());
    turns.insert(turns.begin(), 0);
    for (const Index index : turns) {
        const Turn& turn = waves_[index];
        for (auto [run, end] = runs_.in_slot(index); run < end; ++run) {
            // One that is not waited for can still hold up another that is, if it has a name.
            const Spawner& spawner = runs_[run].source();
            const std::string wait = wait_text(status_of(run), spawner, plan_, table_);
            if (!wait.empty() && (spawner.is_awaited() || (!spawner.name.empty() && !spawner.is_endless())))
                lines.push_back(join(turn.wave != 0 ? join("in wave ", turn.wave, ", ") : "", label_of(spawner),
                                     " waits for ", wait));
        }
        if (index != 0 && waves_.wave_in(index).end_when == EndWhen::all_dead && waves_.survivors() > 0)
            lines.push_back(join("wave ", turn.wave, " waits for the survivors of earlier waves to die (",
                                 waves_.survivors(), " alive)"));
    }
    if (!waves_.has_leader() && waves_.upcoming() != nullptr) {
        const Wave& wave = *plan_.lists[waves_.upcoming()->list].wave;
        if (waves_.upcoming()->since)
            lines.push_back(join("wave ", clock_.wave_number + 1, " waits for its delay, which ends at ",
                                 to_seconds(waves_.upcoming()->start), " s"));
        else if (wave.after_signal)
            lines.push_back(
                join("wave ", clock_.wave_number + 1, " waits for the signal ", in_quotes(wave.after_signal->name)));
    }
    return lines;
}

} // namespace spawnwell::detail
