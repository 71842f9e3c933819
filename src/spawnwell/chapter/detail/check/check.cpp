#include "spawnwell/chapter/detail/check/check.hpp"

namespace spawnwell::detail {

namespace {

// The reader refuses these by their keys. A chapter that was built or changed in code can still have them.
void check_shapes(const Chapter& chapter, Report& report) {
    for_each_spawner(chapter, [&](const Spawner& spawner, const Wave* /*wave*/) {
        const auto refuse_if = [&](bool broken, Code code, std::string_view problem) {
            if (broken)
                report.add(code, spawner.place, join(label_of(spawner), " ", problem));
        };
        const bool has_squad = !spawner.squad.empty();
        refuse_if(spawner.prefabs.empty() && !has_squad, Code::missing_key, "needs a prefab or a squad");
        refuse_if(has_squad && (!spawner.prefabs.empty() || spawner.keep), Code::conflicting_keys,
                  "cannot have a squad beside a prefab or a keep");
        refuse_if(spawner.budget && (spawner.count || has_squad || spawner.over || spawner.keep),
                  Code::conflicting_keys, "cannot have a budget beside a count, a squad, an over or a keep");
        refuse_if(spawner.is_endless() && (spawner.over || spawner.ignore_cap), Code::conflicting_keys,
                  "is endless, so it can have neither over nor ignoreCap");
        refuse_if(spawner.count_all && !(spawner.keep && spawner.is_endless()), Code::conflicting_keys,
                  "can have countAll only with an endless keep");
    });
    std::unordered_set<std::string_view> names;
    for (const Prefab& prefab : chapter.prefabs) {
        if (!names.insert(prefab.name).second)
            report.add(Code::duplicate_key, prefab.place, "two prefabs are named " + in_quotes(prefab.name));
    }
}

} // namespace

void check(const Chapter& chapter, Report& report) {
    if (report.error_count() == 0)
        check_shapes(chapter, report);
    Checking checking(chapter, report);
    check_numbers(checking);
    check_names(checking);
    check_play(checking);
    check_arena(checking);
}

} // namespace spawnwell::detail
