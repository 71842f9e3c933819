#include "spawnwell/chapter/detail/check/check_spawner.hpp"

namespace spawnwell::detail {

namespace {

void check_child_pools(Checking& checking) {
    const PrefabIndex& prefab_index = checking.prefab_index;
    for (std::size_t parent = 0; parent < checking.chapter.prefabs.size(); ++parent) {
        for (const Prefab::Child& child : checking.chapter.prefabs[parent].on_death) {
            const auto prefab = prefab_index.find(child.prefab.name);
            if (!prefab || child.count.value <= 0 || !prefab_index.can_spawn[parent])
                continue;
            if (const PoolOptions& pool = prefab_index.options[*prefab];
                pool.limit() == 0 && pool.when_empty != WhenEmpty::skip) {
                const std::string name = in_quotes(child.prefab.name);
                checking.report.add(Code::never_fits, child.prefab.place,
                                    join("the child ", name, " can never appear, because its pool holds none"),
                                    join("Give ", name, " a size of 1 or more in \"pools\"."));
            }
        }
    }
}

void check_goal(Checking& checking, const Wave& wave) {
    const auto is_awaited = [](const Spawner& spawner) { return spawner.is_awaited(); };
    if (!wave.duration && std::none_of(wave.spawners.begin(), wave.spawners.end(), is_awaited)) {
        checking.report.add(Code::wave_without_goal, wave.place,
                            "this wave has nothing to wait for: endless and optional spawners do not hold it",
                            R"(Give it a "duration", or a spawner with a "count".)");
    }
}

void check_pace(Checking& checking, ChapterRanges& ranges, WaveRanges wave) {
    const Wave& source = *wave.wave;
    const Spawner every_turn;
    // A flood is refused even where no run would reach it.
    wave.turns = source.repeat ? wave.turns : endless_turns;
    SpawnerRanges view(ranges, &wave, every_turn);
    if (!view.takes_part())
        return;
    const Value no_time;
    const std::array<const Value*, 2> times{&source.delay, source.duration ? &*source.duration : &no_time};

    SpawnerRanges finite = view;
    finite.drop_endless();
    for (const Value* time : {times[0], times[1], source.timeout ? &*source.timeout : &no_time})
        check_number(checking, finite.of_wave(*time).high, time->place, "a time of this wave", Rule::time);

    const auto instant = [&] {
        return std::all_of(times.begin(), times.end(),
                           [&](auto* t) { return from_seconds(view.of(*t).low).count() == 0; });
    };
    if (!source.repeat && view.find(instant, view.later, times, checking.effort)) {
        checking.report.add(Code::endless_flood, source.place,
                            "this wave repeats forever, and a turn of it can take no time",
                            R"(Give it a "delay" or a "duration" that is always above 0.)");
    }
}

void check_turns(Checking& checking, const Wave& wave, const Spawner& spawner) {
    const std::int64_t last = std::min(wave.repeat ? wave.repeat->value : endless_turns,
                                       spawner.last_turn ? spawner.last_turn->value : endless_turns);
    if (spawner.first_turn.value > last) {
        checking.report.add(Code::unreachable, spawner.first_turn.place,
                            join(label_of(spawner), " takes part in no turn: its first would be turn ",
                                 spawner.first_turn.value, ", and its last is turn ", last));
    }
}

// A wave whose own numbers are wrong is looked at as one untimed turn, so that the others can still be judged.
std::optional<Chapter> skeleton_if_unsound(const Checking& checking) {
    const Chapter& chapter = checking.chapter;
    const auto is_unsound = [&](const auto& part) { return checking.unsound.contains(&part); };
    if (!is_unsound(chapter) && std::none_of(chapter.waves.begin(), chapter.waves.end(), is_unsound))
        return {};
    Chapter skeleton;
    skeleton.variables = chapter.variables;
    skeleton.scale = chapter.scale;
    for (const Wave& wave : chapter.waves)
        skeleton.waves.push_back(is_unsound(wave) ? Wave{} : wave);
    return skeleton;
}

} // namespace

void check_play(Checking& checking) {
    const Chapter& chapter = checking.chapter;
    check_child_pools(checking);
    const std::optional<Chapter> skeleton = skeleton_if_unsound(checking);
    ChapterRanges ranges(skeleton ? *skeleton : chapter);
    for (const Spawner& spawner : chapter.spawners) {
        if (is_sound(checking, nullptr, spawner))
            check_spawner(checking, ranges, nullptr, spawner);
    }
    bool behind_forever = false;
    for (std::size_t i = 0; i < chapter.waves.size(); ++i) {
        const Wave& wave = chapter.waves[i];
        ranges.waves[i].wave = &wave;
        const bool has_sound_turns = !checking.unsound.contains(&wave);
        check_goal(checking, wave);
        if (behind_forever)
            checking.report.add(Code::unreachable, wave.place, "this wave never starts: one before it repeats forever");
        behind_forever = behind_forever || !wave.repeat;
        for (const Spawner& spawner : wave.spawners) {
            if (!is_sound(checking, &ranges.waves[i], spawner))
                continue;
            check_spawner(checking, ranges, &ranges.waves[i], spawner);
            if (has_sound_turns)
                check_turns(checking, wave, spawner);
        }
        if (has_sound_turns) {
            check_pace(checking, ranges, ranges.waves[i]);
            check_timing(checking, ranges, ranges.waves[i]);
        }
    }
}

} // namespace spawnwell::detail
