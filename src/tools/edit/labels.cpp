#include "tools/edit/labels.hpp"

#include "tools/internals/text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace spawnwell::edit {

namespace {

struct Label {
    // Type::any for every section that has the key.
    Type section;
    std::string_view key;
    std::string_view words;
};

// A key that is not here is its own words: `whenEmpty` is "When empty".
constexpr auto labels = std::to_array<Label>({
    {Type::spawner, "delay", "Starts after"},
    {Type::spawner, "clear", "Clears when stopped"},
    {Type::spawner, "stats", "Own stats"},
    {Type::wave, "delay", "Pause before"},
    {Type::wave, "clear", "Clears at its end"},
    {Type::any, "every", "Interval"},
    {Type::any, "batch", "At once"},
    {Type::any, "keep", "Keeps alive"},
    {Type::any, "at", "Appears at"},
    {Type::any, "maxAlive", "Most alive"},
    {Type::any, "over", "Spread over"},
    {Type::any, "respawn", "Respawns after"},
    {Type::any, "firstRespawn", "First fill after"},
    {Type::any, "afterSpawned", "Waits for spawns of"},
    {Type::any, "afterDead", "Waits for death of"},
    {Type::any, "afterSignal", "Waits for signal"},
    {Type::any, "untilDead", "Stops at death of"},
    {Type::any, "untilSignal", "Stops at signal"},
    {Type::any, "optional", "Not waited for"},
    {Type::any, "everyTurns", "One turn in"},
    {Type::any, "countAll", "Counts all monsters"},
    {Type::any, "ignoreCap", "Ignores the cap"},
    {Type::any, "bag", "Exact mix"},
    {Type::any, "scale", "Multipliers"},
    {Type::any, "repeat", "Turns"},
    {Type::any, "duration", "Lasts exactly"},
    {Type::any, "timeout", "Lasts at most"},
    {Type::any, "endWhen", "Ends when"},
    {Type::any, "endAtLeft", "Ends with left"},
    {Type::any, "onDeath", "Splits into"},
    {Type::any, "poolable", "Has a pool"},
    {Type::any, "extends", "Based on"},
    {Type::any, "linger", "Body stays for"},
    {Type::any, "include", "Includes"},
    {Type::any, "$schema", "Schema"},
    {Type::any, "data", "Game's data"},
    {Type::any, "min", "Least"},
    {Type::any, "max", "Most"},
    {Type::any, "add", "Each step adds"},
    {Type::any, "times", "Each step multiplies"},
    {Type::any, "per", "Turns to a step"},
    {Type::any, "perSeconds", "Seconds to a step"},
    {Type::any, "perVariable", "Steps by variable"},
    {Type::any, "stepsSeconds", "Steps by time"},
    {Type::any, "hp", "Health"},
    {Type::any, "rebuild", "Rebuilt after"},
    {Type::any, "reverse", "Marches backward"},
});

// For the sections that have many keys.
constexpr auto usual_keys = std::to_array<std::pair<Type, std::string_view>>({
    {Type::chapter, "name include poolSize maxAlive duration scale"},
    {Type::prefab, "stats lifetime onDeath extends"},
    {Type::point, "position radius size"},
    {Type::spawner, "prefab count delay every batch keep at respawn afterDead stats"},
    {Type::wave, "name repeat delay duration endWhen scale"},
    {Type::arena, "size teams player"},
});

} // namespace

std::string label_of(Type section, std::string_view key) {
    for (const Label& label : labels) {
        if (label.key == key && (label.section == section || label.section == Type::any))
            return std::string(label.words);
    }
    std::string words;
    for (const char letter : key) {
        if (to_lower(letter) != letter)
            words += ' ';
        words += words.empty() ? static_cast<char>(letter - 'a' + 'A') : to_lower(letter);
    }
    return words;
}

bool is_rare(Type section, std::string_view key) {
    for (const auto& [type, keys] : usual_keys) {
        if (const std::vector<std::string_view> usual = words_of(keys); type == section)
            return std::find(usual.begin(), usual.end(), key) == usual.end();
    }
    return key == "notes" || key == "data";
}

WaveNumbers::WaveNumbers(const Node* root) {
    for (const Member& wave : members_of(value_under(root, "waves"))) {
        const Node* repeat = value_under(wave.value, "repeat");
        const double turns = repeat == nullptr                    ? 1
                             : same_word(repeat->text, "forever") ? HUGE_VAL
                                                                  : parse_number(repeat->text).value_or(1);
        firsts_.push_back(firsts_.back() + std::max(std::floor(turns), 1.0));
    }
}

std::string WaveNumbers::text(std::size_t wave) const {
    if (wave + 1 >= firsts_.size() || std::isinf(firsts_[wave]))
        return "\u2013";
    const double first = firsts_[wave];
    const double last = firsts_[wave + 1] - 1;
    return fmt::format("{}{}", number_text(first),
                       last == first      ? ""
                       : std::isinf(last) ? "\u2026"
                                          : fmt::format("\u2013{}", number_text(last)));
}

std::size_t WaveNumbers::wave_with(double number) const {
    return static_cast<std::size_t>(std::upper_bound(firsts_.begin() + 1, firsts_.end(), number) - firsts_.begin() - 1);
}

} // namespace spawnwell::edit
