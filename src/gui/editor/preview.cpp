#include "gui/editor/preview.hpp"

#include "tools/analysis/sizing_plays.hpp"
#include "tools/edit/pool_sizes.hpp"

#include <fmt/format.h>

namespace spawnwell::gui {

namespace {

using analysis::Charts;

constexpr double seconds_before_replay = 2;
// After a stall, the preview slows down and does not leap.
constexpr double longest_frame = 0.1;

void apply(const analysis::Sizing& sizing, Session& session) {
    if (sizing.failure)
        throw edit::Refusal(fmt::format("No size was changed, since a run ended {}.", name_of(sizing.failure->ending)));
    std::string text;
    for (const analysis::PoolSizing& pool : sizing.pools) {
        if (!pool.is_unused() && pool.suggested != pool.size())
            text += fmt::format("{}{} {} \u2192 {}", text.empty() ? "Pool sizes: " : ", ", pool.prefab, pool.size(),
                                pool.suggested);
    }
    session.edit([&session, sizes = sizing.changes(), text](Draft& draft) {
        edit::set_pool_sizes(draft, sizes);
        session.message = {text.empty() ? "The pools have the suggested sizes already." : text};
    });
}

sim::SimulationOptions suited_to(const Chapter& chapter, sim::SimulationOptions settings) {
    std::erase_if(settings.variables, [&chapter](const sim::VariableSetting& setting) {
        return std::none_of(chapter.variables.begin(), chapter.variables.end(), [&setting](const Variable& variable) {
            return variable.name == setting.name && setting.number >= variable.min.value &&
                   setting.number <= variable.max.value;
        });
    });
    if (settings.dps && analysis::prefab_without_hp(chapter) != nullptr)
        settings.dps.reset();
    return settings;
}

} // namespace

void Preview::update(Session& session, double seconds) {
    if (std::exchange(revision_, session.revision()) != session.revision())
        follow(session);
    try {
        take_results(session);
        play(std::min(seconds, longest_frame));
    } catch (const std::bad_alloc&) {
        demo_.reset();
        session.message = {"There is not enough memory to play this chapter.", true};
    } catch (const std::runtime_error& failure) {
        session.message = {failure.what(), true};
    }
}

void Preview::follow(Session& session) {
    if (sizing_.is_busy())
        session.message = {"The chapter changed, so measuring its pools was called off."};
    sizing_.cancel();
    if (std::exchange(file_, session.draft().file()) != session.draft().file()) {
        charting_.cancel();
        replaying_.cancel();
        chapter_.reset();
        charts_.reset();
        demo_.reset();
        balance_.clear();
        ghost_.clear();
        ++balance_number_;
        now_ = {};
    }
    // What is typed in one box, or dragged in one go, has one ghost.
    if (std::exchange(steps_done_, session.draft().steps_done()) != session.draft().steps_done() && chapter_)
        ghost_.copy(balance_);
    is_sound_ = session.draft().result().chapter.has_value();
    if (is_sound_) {
        chapter_ = std::make_shared<const LoadResult>(session.draft().result());
        start_jobs();
    }
}

void Preview::start_jobs() {
    if (!chapter_)
        return;
    settings_ = suited_to(**chapter_, settings_);
    charting_.start(Charts::job(chapter_, settings_));
    balance_.start(chapter_, settings_);
    ++balance_number_;
    seek(now_);
}

void Preview::set_settings(sim::SimulationOptions settings) {
    settings_ = std::move(settings);
    start_jobs();
    if (const auto before = ghost_.chapter())
        ghost_.start(before, suited_to(**before, settings_));
}

void Preview::seek(Time time) {
    now_ = std::clamp(time, Time{}, length());
    seconds_at_end_ = 0;
    if (!chapter_)
        return;
    replaying_.start([chapter = chapter_, start = now_, settings = settings_](const std::atomic<bool>& stop) {
        return std::make_unique<DemoState>(DemoOptions{.chapters = {*chapter},
                                                       .start = start,
                                                       .simulation = Charts::options_for(settings, stop),
                                                       .plays_as_run = true});
    });
}

void Preview::apply_sizes() {
    analysis::RealPlay real_play;
    if (const std::string problem = analysis::add_kept_peaks(file_, real_play); !problem.empty())
        throw edit::Refusal("No size was changed. In the kept peaks of real play, " + problem);
    progress_ = 0;
    sizing_.start([this, chapter = chapter_, real_play](const std::atomic<bool>& stop) {
        analysis::SizingOptions options{.simulation = {.stop = &stop}};
        options.real_play = real_play;
        options.progress = [&](std::size_t done, std::size_t total) {
            progress_ = static_cast<float>(done) / static_cast<float>(total);
        };
        return analysis::size_pools(**chapter, options);
    });
}

std::optional<float> Preview::sizing_progress() const {
    return sizing_.is_busy() ? std::optional(progress_.load()) : std::nullopt;
}

void Preview::take_results(Session& session) {
    if (auto charts = charting_.take()) {
        charts_ = std::move(charts);
        ++charts_number_;
        now_ = std::min(now_, length());
    }
    balance_number_ += balance_.update() ? 1U : 0U;
    ghost_.update();
    if (auto demo = replaying_.take())
        demo_ = std::move(*demo);
    if (const auto sizing = sizing_.take())
        apply(*sizing, session);
}

void Preview::play(double seconds) {
    if (!is_playing || !demo_ || !charts_ || replaying_.is_busy())
        return;
    if (now_ < length()) {
        now_ = std::min(now_ + from_seconds(seconds * speed), length());
        demo_->play_until(now_ + Time(1));
    } else if ((seconds_at_end_ += seconds) > seconds_before_replay) {
        seek({});
    }
}

} // namespace spawnwell::gui
