#include "tools/exchange/additions.hpp"

#include "tools/internals/text.hpp"

#include <fmt/format.h>

namespace spawnwell::exchange {

namespace {

std::span<const edit::Member> members_under(const edit::Node* node, std::string_view key) {
    return edit::members_of(edit::value_under(node, key));
}

// A text, the texts of a list or the keys of a map, each with its value.
std::vector<std::pair<std::string, std::string>> names_in(const TableValue& value) {
    if (value.column->kind != Column::Kind::spawner_key)
        return {{value.column->name, value.json}};
    edit::Document document;
    edit::Node* root = nullptr;
    edit::parse_json(value.json, 0, document, root);
    std::vector<std::pair<std::string, std::string>> names;
    if (root->is(edit::Node::Kind::text) && value.column->key->form != edit::Form::map)
        names.emplace_back(root->text, "");
    for (const edit::Member& member : root->members) {
        if (root->is(edit::Node::Kind::object) && !member.value->is(edit::Node::Kind::null))
            names.emplace_back(member.key, edit::json_text(*member.value));
        else if (member.value->is(edit::Node::Kind::text))
            names.emplace_back(member.value->text, "");
    }
    return names;
}

// The same for names that differ only in case, signs, accents or the width of their letters.
std::u32string outline_of(std::string_view name) {
    std::u32string outline;
    for (std::size_t offset = 0; offset < name.size();) {
        char32_t letter = next_code_point(name, offset);
        letter -= letter >= 0xFF01 && letter <= 0xFF5E ? 0xFEE0 : 0;
        const char plain = letter < 0x80 ? to_lower(static_cast<char>(letter)) : '\0';
        if (letter >= 0x300 && letter < 0x370 && !outline.empty())
            outline.back() = U'?';
        else if (letter >= 0x80)
            outline += letter < 0x250 ? U'?' : letter;
        else if (is_digit(plain) || (plain >= 'a' && plain <= 'z'))
            outline += static_cast<char32_t>(plain);
    }
    return outline;
}

} // namespace

Additions::Additions(const edit::Draft& draft) : has_teams_(!members_under(draft.find({"arena"}), "teams").empty()) {
    for (const edit::Member& prefab : members_under(draft.root(), "prefabs")) {
        NameSet& stats = prefabs_[std::string(prefab.key)];
        first_prefabs_.emplace(prefab.key);
        prefab_spellings_.add(prefab.key);
        for (const edit::Member& stat : members_under(prefab.value, "stats"))
            stat_spellings_.add(*stats.emplace(stat.key).first);
    }
    for (const edit::Member& squad : members_under(draft.root(), "squads")) {
        std::vector<std::string>& members = squads_[std::string(squad.key)];
        first_prefabs_.emplace(squad.key);
        prefab_spellings_.add(squad.key);
        for (const edit::Member& member : squad.value->members)
            members.emplace_back(member.value->text);
    }
    for (const edit::Member& point : members_under(draft.root(), "points"))
        points_.emplace(point.key);
    first_points_ = points_;
    for (const edit::Member& wave : members_under(draft.root(), "waves")) {
        for (const edit::Member& spawner : members_under(wave.value, "spawners")) {
            for (const edit::Member& stat : members_under(spawner.value, "stats"))
                stat_spellings_.add(*stats_in_waves_.emplace(stat.key).first);
        }
    }
    // The program itself reads these.
    for (const char* stat : {"hp", "speed", "damage"})
        stat_spellings_.add(stat);
}

void Additions::add_for(const TableSpawner& spawner, Faults& faults) {
    std::vector<std::string> members;
    std::vector<std::pair<std::string, std::string>> stats;
    const std::size_t first_change = changes.size();
    for (const TableValue& value : spawner.values) {
        const edit::Names kind = value.column->key->names;
        if (kind != edit::Names::prefabs && kind != edit::Names::points && kind != edit::Names::stats)
            continue;
        for (auto& named : names_in(value)) {
            if (kind == edit::Names::prefabs)
                need_prefab(named.first, value.place, faults, members);
            else if (kind == edit::Names::points)
                need_point(named.first, value.place, faults);
            else
                stats.push_back(std::move(named));
        }
    }
    for (const auto& [stat, json] : stats)
        need_stat(members, stat, json);
    // A monster with neither could not fight or march.
    for (std::size_t i = first_change, end = changes.size(); has_teams_ && i < end; ++i) {
        if (const Change change = changes[i]; change.kind == "prefab") {
            add_stat(change.name, "hp", "100");
            add_stat(change.name, "speed", "60");
        }
    }
}

void Additions::need_prefab(std::string_view name, CellPlace place, Faults& faults, std::vector<std::string>& members) {
    if (const auto squad = squads_.find(name); squad != squads_.end()) {
        members.insert(members.end(), squad->second.begin(), squad->second.end());
        return;
    }
    if (!prefabs_.try_emplace(members.emplace_back(name)).second)
        return;
    overlay.set({"prefabs", name}, "{}");
    changes.push_back({"prefab", std::string(name)});
    warn_if_near(Code::unknown_prefab, name, first_prefabs_, place, faults);
}

void Additions::need_point(std::string_view name, CellPlace place, Faults& faults) {
    if (!points_.emplace(name).second)
        return;
    overlay.set({"points", name, "position"}, "[0, 0]");
    changes.push_back({"point", std::string(name)});
    warn_if_near(Code::unknown_point, name, first_points_, place, faults);
}

void Additions::need_stat(const std::vector<std::string>& members, std::string_view stat, std::string_view json) {
    const auto has_it = [&](const std::string& prefab) { return prefabs_[prefab].contains(stat); };
    const bool is_known = stats_in_waves_.contains(stat) || std::any_of(members.begin(), members.end(), has_it);
    for (const std::string& prefab : members) {
        if (!is_known || !first_prefabs_.contains(prefab))
            add_stat(prefab, stat, edit::parse_number(json) ? json : "1");
    }
}

void Additions::add_stat(const std::string& prefab, std::string_view stat, std::string_view json) {
    if (!prefabs_[prefab].emplace(stat).second)
        return;
    overlay.set({"prefabs", prefab, "stats", stat}, std::string(json));
    changes.push_back({"stat", fmt::format("{}.{}", prefab, stat)});
}

// Else a slip of the finger would quietly make a new monster.
void Additions::warn_if_near(Code code, std::string_view name, const NameSet& known, CellPlace place, Faults& faults) {
    Nearest nearest(name);
    if (known.size() <= comparisons_left_) {
        comparisons_left_ -= known.size();
        for (const std::string& one : known)
            nearest.consider(one);
    }
    // Among the new names, "Rat" and "Bat" are no slip.
    const std::string& alike = added_.try_emplace({code, outline_of(name)}, name).first->second;
    if (const std::string_view meant = alike != name ? alike : nearest.best(); !meant.empty())
        faults.add(code, place, fmt::format("{} is added as new; did you mean {}?", in_quotes(name), in_quotes(meant)),
                   {}, Severity::warning);
}

std::string tell_of(std::span<const Change> changes, Faults& faults, bool names_cells) {
    constexpr std::size_t most_told = 5;
    const bool has_errors = faults.has_errors();
    std::string text;
    std::size_t told = 0;
    for (const Diagnostic& found : faults.take()) {
        if ((found.severity == Severity::error) == has_errors && told++ < (has_errors ? most_told : 1))
            text += fmt::format("{}{}{}{}{}", text.empty() ? "" : "\n",
                                found.message.substr(names_cells ? 0 : found.message.find(": ") + 2),
                                found.message.ends_with('?') ? "" : ".", found.fix.empty() ? "" : " ", found.fix);
    }
    if (has_errors)
        throw edit::Refusal(text);
    for (const std::string_view kind : {"prefab", "point", "lane"}) {
        std::string names;
        told = 0;
        for (const Change& change : changes) {
            if (change.kind == kind && change.is_new && told++ < most_told)
                names += fmt::format("{}{}", names.empty() ? "" : ", ", in_quotes(change.name));
        }
        if (told > 0)
            text += fmt::format("{}New {}{}: {}{}.", text.empty() ? "" : " ", kind, told > 1 ? "s" : "", names,
                                told > most_told ? fmt::format(" and {} more", told - most_told) : "");
    }
    return text;
}

} // namespace spawnwell::exchange
