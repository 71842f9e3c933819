#include "spawnwell/chapter/detail/spawner_names.hpp"
#include "spawnwell/detail/text.hpp"
#include "spawnwell/spawn/detail/run/engine.hpp"

namespace spawnwell::detail {

void Engine::read_amounts(Index run) {
    Run& own = runs_[run];
    own.takes_part = own.is_chapters_own() || spawner_k(own.source(), own.turn_number);
    own.amount = own.keep = 0;
    if (!own.takes_part)
        return;
    own.amount = values_.read_amount(own);
    if (own.source().keep)
        read_keep(run);
    else
        own.batch_size = values_.read_batch_size(own);
}

void Engine::read_keep(Index run) {
    Run& own = runs_[run];
    own.keep = values_.read_keep(own);
    if (own.phase == Run::Phase::running)
        runs_.set_timer(run, own.plan->keep_varies && !inputs_.keep(own.spawner) ? values_.next_keep_change(own)
                                                                                 : Time::max());
}

} // namespace spawnwell::detail
