#include "spawnwell/chapter/detail/values/evaluate.hpp"

#include "spawnwell/detail/overloaded.hpp"

#include <algorithm>
#include <limits>

namespace spawnwell::detail {

namespace {

constexpr double largest_double = std::numeric_limits<double>::max();

// By squaring, because `pow` differs between libraries.
double power(double base, std::int64_t exponent) {
    double result = 1;
    for (; exponent > 0; exponent /= 2, base = multiply(base, base)) {
        if (exponent % 2 == 1)
            result = multiply(result, base);
    }
    return result;
}

std::int64_t period_of(const Ramp& ramp) {
    return std::max<std::int64_t>(from_seconds(ramp.per).count(), 1);
}

// For turns and for a variable's units.
std::int64_t whole_periods(const Ramp& ramp, std::int64_t units) {
    return ramp.per == 1 ? units : std::min(units, endless_turns * 2) * 1'000'000 / period_of(ramp);
}

Span variable_steps(const Ramp& ramp, const VariableSteps* variables) {
    if (variables == nullptr)
        return {};
    const auto found = variables->find(ramp.variable);
    if (found == variables->end())
        return {};
    return {whole_periods(ramp, found->second.low), whole_periods(ramp, found->second.high)};
}

// When the clock of a ramp or of steps stands at 0.
template <class Form>
Time zero_of(const Form& form, const Moment& moment) {
    return form.has_turn_clock ? moment.turn_start : Time{};
}

template <class Form>
std::int64_t time_of(const Form& form, const Moment& moment) {
    return (moment.now - zero_of(form, moment)).count();
}

template <class Form>
Span time_of(const Form& form, const Window& window) {
    return form.has_turn_clock ? window.turn_time : window.time;
}

std::int64_t steps_taken(const Ramp& ramp, std::int64_t k, std::int64_t time) {
    if (ramp.over == Ramp::Over::turns)
        return whole_periods(ramp, k);
    return std::max<std::int64_t>(time - from_seconds(ramp.from).count(), 0) / period_of(ramp);
}

double ramp_after(const Ramp& ramp, std::int64_t steps) {
    const double free = ramp.multiplies ? multiply(ramp.start, power(ramp.step, steps))
                                        : ramp.start + multiply(ramp.step, static_cast<double>(steps));
    const double limit = ramp.limit.value_or(free < ramp.start ? -largest_double : largest_double);
    return std::clamp(free, std::min(ramp.start, limit), std::max(ramp.start, limit));
}

std::int64_t key_of(const Steps& steps, const Steps::Entry& entry) {
    return steps.by_seconds ? from_seconds(entry.key).count() : to_whole(entry.key);
}

std::size_t entry_at(const Steps& steps, std::int64_t key) {
    const auto has_come = [&](const Steps::Entry& entry) { return key_of(steps, entry) <= key; };
    return static_cast<std::size_t>(std::partition_point(steps.entries.begin() + 1, steps.entries.end(), has_come) -
                                    steps.entries.begin() - 1);
}

Moment moment_within(const Steps& steps, std::size_t entry, Moment moment) {
    if (steps.by_seconds)
        return {moment.k, Time(time_of(steps, moment)), moment.variables};
    moment.k -= key_of(steps, steps.entries[entry]);
    return moment;
}

// Each form of value answers three questions: its result, its bounds, and its next change.

double result_of(const Range& range, const Moment& /*moment*/, Random& random, Draw draw) {
    if (draw == Draw::real)
        return draw_from(range, random);
    const std::int64_t low = to_whole(range.low);
    const auto choices = static_cast<std::uint64_t>(to_whole(range.high) - low + 1);
    return static_cast<double>(low + static_cast<std::int64_t>(random.below(choices)));
}

double result_of(const Cycle& cycle, const Moment& moment, Random& /*random*/, Draw /*draw*/) {
    return cycle.entries[static_cast<std::uint64_t>(moment.k) % cycle.entries.size()];
}

double result_of(const Ramp& ramp, const Moment& moment, Random& /*random*/, Draw /*draw*/) {
    return ramp_after(ramp, ramp.over == Ramp::Over::variable ? variable_steps(ramp, moment.variables).low
                                                              : steps_taken(ramp, moment.k, time_of(ramp, moment)));
}

double result_of(const Steps& steps, const Moment& moment, Random& random, Draw draw) {
    const std::size_t entry = entry_at(steps, steps.by_seconds ? time_of(steps, moment) : moment.k);
    return evaluate(steps.entries[entry].value, moment_within(steps, entry, moment), random, draw);
}

Bounds bounds_of(const Range& range, const Window& /*window*/, Draw draw) {
    if (draw == Draw::real)
        return {range.low, range.high};
    return {static_cast<double>(to_whole(range.low)), static_cast<double>(to_whole(range.high))};
}

Bounds bounds_of(const Cycle& cycle, const Window& window, Draw /*draw*/) {
    const auto size = static_cast<std::int64_t>(cycle.entries.size());
    Bounds found{largest_double, -largest_double};
    for (std::int64_t k = window.k.low; k <= std::min(window.k.high, window.k.low + size - 1); ++k) {
        const double entry = cycle.entries[static_cast<std::size_t>(k % size)];
        found = {std::min(found.low, entry), std::max(found.high, entry)};
    }
    return found;
}

Bounds bounds_of(const Ramp& ramp, const Window& window, Draw /*draw*/) {
    const Span steps = ramp.over == Ramp::Over::variable
                           ? variable_steps(ramp, window.variables)
                           : Span{steps_taken(ramp, window.k.low, time_of(ramp, window).low),
                                  steps_taken(ramp, window.k.high, time_of(ramp, window).high)};
    const double first = ramp_after(ramp, steps.low);
    const double last = ramp_after(ramp, steps.high);
    return {std::min(first, last), std::max(first, last)};
}

Bounds bounds_of(const Steps& steps, const Window& window, Draw draw) {
    const Span keys = steps.by_seconds ? time_of(steps, window) : window.k;
    const std::size_t last = entry_at(steps, keys.high);
    Bounds found{largest_double, -largest_double};
    for (std::size_t i = entry_at(steps, keys.low); i <= last; ++i) {
        const std::int64_t key = key_of(steps, steps.entries[i]);
        const Span part{std::max(keys.low, key), i < last ? key_of(steps, steps.entries[i + 1]) - 1 : keys.high};
        Window inner = window;
        if (steps.by_seconds)
            inner.time = inner.turn_time = part;
        else
            inner.k = {part.low - key, part.high - key};
        const Bounds entry = bounds(steps.entries[i].value, inner, draw);
        found = {std::min(found.low, entry.low), std::max(found.high, entry.high)};
    }
    return found;
}

Time next_change_of(const Range& /*range*/, const Moment& /*moment*/) {
    return Time::max();
}

Time next_change_of(const Cycle& /*cycle*/, const Moment& /*moment*/) {
    return Time::max();
}

Time next_change_of(const Ramp& ramp, const Moment& moment) {
    if (ramp.over != Ramp::Over::seconds)
        return Time::max();
    const std::int64_t steps = steps_taken(ramp, 0, time_of(ramp, moment));
    if (ramp_after(ramp, steps) == ramp_after(ramp, endless_time))
        return Time::max();
    return zero_of(ramp, moment) + from_seconds(ramp.from) + Time((steps + 1) * period_of(ramp));
}

Time next_change_of(const Steps& steps, const Moment& moment) {
    const std::size_t entry = entry_at(steps, steps.by_seconds ? time_of(steps, moment) : moment.k);
    const Time inner = next_change(steps.entries[entry].value, moment_within(steps, entry, moment));
    if (!steps.by_seconds)
        return inner;
    const Time own =
        entry + 1 < steps.entries.size() ? std::min(inner, from_seconds(steps.entries[entry + 1].key)) : inner;
    return own != Time::max() ? zero_of(steps, moment) + own : own;
}

Span scaled_span(Bounds own, Bounds scale) {
    return {scaled_whole(own.low, scale.low), scaled_whole(own.high, scale.high)};
}

} // namespace

VariableSteps all_settings(const Chapter& chapter) {
    // The chapter may not have been checked yet.
    const auto held = [](const Whole& number) { return std::clamp(number.value, -largest_whole, largest_whole); };
    VariableSteps steps;
    for (const Variable& variable : chapter.variables)
        steps[variable.name] = {0, std::max<std::int64_t>(held(variable.max) - held(variable.min), 0)};
    return steps;
}

double evaluate_formula(const Formula& formula, const Moment& moment, Random& random, Draw draw) {
    return std::visit([&](const auto& form) { return result_of(form, moment, random, draw); }, formula.form);
}

Bounds bounds(const Value& value, const Window& window, Draw draw) {
    if (!value.formula)
        return {value.number, value.number};
    return std::visit([&](const auto& form) { return bounds_of(form, window, draw); }, value.formula->form);
}

Time next_change(const Value& value, const Moment& moment) {
    if (!value.formula)
        return Time::max();
    return std::visit([&](const auto& form) { return next_change_of(form, moment); }, value.formula->form);
}

bool is_random(const Value& value) {
    const Overloaded draws{
        [](const Range&) { return true; },
        [](const Cycle&) { return false; },
        [](const Ramp&) { return false; },
        [](const Steps& steps) {
            return std::any_of(steps.entries.begin(), steps.entries.end(),
                               [](const Steps::Entry& one) { return is_random(one.value); });
        },
    };
    return value.formula && std::visit(draws, value.formula->form);
}

bool uses_turn_clock(const Value& value) {
    const Overloaded uses{
        [](const Range&) { return false; },
        [](const Cycle&) { return false; },
        [](const Ramp& ramp) { return ramp.over == Ramp::Over::seconds && ramp.has_turn_clock; },
        [](const Steps& steps) {
            return steps.by_seconds ? steps.has_turn_clock
                                    : std::any_of(steps.entries.begin(), steps.entries.end(),
                                                  [](const Steps::Entry& one) { return uses_turn_clock(one.value); });
        },
    };
    return value.formula && std::visit(uses, value.formula->form);
}

std::int64_t to_whole(double number) {
    const std::int64_t millionths = from_seconds(number).count();
    return (millionths - (millionths < 0 ? 999'999 : 0)) / 1'000'000;
}

double multiply(double left, double right) {
    return std::clamp(left * right, -largest_double, largest_double);
}

std::int64_t scaled_whole(double number, double scale) {
    return std::max(to_whole(multiply(number, scale)), std::min<std::int64_t>(to_whole(number), 1));
}

Bounds scale_bounds(const std::array<const Scale*, 3>& scales, std::optional<Value> Scale::*factor,
                    const Windows& windows) {
    Bounds product{1, 1};
    for (std::size_t level = 0; level < scales.size(); ++level) {
        if (scales[level] != nullptr && scales[level]->*factor) {
            const Bounds one = bounds(*(scales[level]->*factor), windows[level]);
            product = {multiply(product.low, one.low), multiply(product.high, one.high)};
        }
    }
    return product;
}

Span scaled_keep(const Spawner& spawner, const std::array<const Scale*, 3>& scales, const Windows& windows) {
    return scaled_span(bounds(*spawner.keep, windows[2], Draw::whole), scale_bounds(scales, &Scale::keep, windows));
}

Span scaled_amount(const Spawner& spawner, const std::array<const Scale*, 3>& scales, const Windows& windows) {
    const Bounds scale = scale_bounds(scales, &Scale::count, windows);
    if (!spawner.counts_bag())
        return scaled_span(bounds(spawner.count ? *spawner.count : *spawner.budget, windows[2], Draw::whole), scale);
    return bag_size(spawner, windows[2], scale);
}

Span whole_span(const Value& value, const Window& window) {
    const Bounds range = bounds(value, window, Draw::whole);
    return {to_whole(range.low), to_whole(range.high)};
}

Span scaled_entry(const Value& entry, const Window& window, Bounds scale) {
    return scaled_span(bounds(entry, window, Draw::whole), scale);
}

Span bag_size(const Spawner& spawner, const Window& window, Bounds scale) {
    Span size;
    for (const NamedValue& entry : spawner.bag) {
        const Span amount = scaled_entry(entry.value, window, scale);
        size = {std::min(size.low + amount.low, endless_turns), std::min(size.high + amount.high, endless_turns)};
    }
    return size;
}

std::optional<std::int64_t> spawner_k(const Spawner& spawner, std::int64_t turn) {
    const std::int64_t since_first = turn + 1 - spawner.first_turn.value;
    if (since_first < 0 || since_first % spawner.every_turns.value != 0 ||
        (spawner.last_turn && turn >= spawner.last_turn->value))
        return {};
    return since_first / spawner.every_turns.value;
}

} // namespace spawnwell::detail
