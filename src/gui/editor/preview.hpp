#pragma once

#include "gui/demo/demo_state.hpp"
#include "gui/editor/balance_meter.hpp"
#include "gui/editor/session.hpp"
#include "tools/analysis/background.hpp"
#include "tools/analysis/charts.hpp"
#include "tools/analysis/sizing.hpp"

namespace spawnwell::gui {

// The last sound state of the chapter, played: its charts, its balance, and its battle at one moment. All are made on
// other threads, and the old ones are shown until the new are there. It has no window.
class Preview {
public:
    // Between frames.
    void update(Session& session, double seconds);

    void seek(Time time);
    // The seed, the variables and the player's strength. They are not saved.
    void set_settings(sim::SimulationOptions settings);
    // Measures the pools as `spawnwell size` does, and then edits the chapter. Another edit calls it off.
    void apply_sizes();

    // Null until the first is ready.
    [[nodiscard]] const DemoState* demo() const { return demo_.get(); }
    [[nodiscard]] const analysis::Charts* charts() const { return charts_ ? &*charts_ : nullptr; }
    [[nodiscard]] const analysis::Balance* balance() const { return balance_.result(); }
    // The balance from before the last edit, if there was one.
    [[nodiscard]] const analysis::Balance* ghost() const { return ghost_.result(); }
    // Null if it was never sound.
    [[nodiscard]] const Chapter* chapter() const { return chapter_ ? &**chapter_ : nullptr; }
    // Each changes whenever that does.
    [[nodiscard]] std::uint64_t charts_number() const { return charts_number_; }
    [[nodiscard]] std::uint64_t balance_number() const { return balance_number_; }
    [[nodiscard]] bool is_measuring() const { return charting_.is_busy() || balance_.is_busy() || ghost_.is_busy(); }
    // Whether the charts are of the chapter as it is now.
    [[nodiscard]] bool is_current() const { return is_sound_ && !charting_.is_busy(); }
    // Whether it plays, or a result is on its way.
    [[nodiscard]] bool is_active() const {
        return (is_playing && demo_) || is_measuring() || replaying_.is_busy() || sizing_.is_busy();
    }
    [[nodiscard]] bool is_sound() const { return is_sound_; }
    [[nodiscard]] Time now() const { return now_; }
    [[nodiscard]] Time length() const { return charts_ ? charts_->run.report.time : Time{}; }
    // As far as they suit the chapter.
    [[nodiscard]] const sim::SimulationOptions& settings() const { return settings_; }
    // From 0 to 1, while the pools are being measured.
    [[nodiscard]] std::optional<float> sizing_progress() const;

    bool is_playing = true;
    double speed = 1;
    // The stat that the balance and the table's totals show, if the chapter has it.
    std::string stat = "hp";

private:
    void follow(Session& session);
    void start_jobs();
    void take_results(Session& session);
    void play(double seconds);

    std::shared_ptr<const LoadResult> chapter_;
    std::filesystem::path file_;
    std::uint64_t revision_ = 0;
    std::size_t steps_done_ = 0;
    sim::SimulationOptions settings_;
    bool is_sound_ = false;
    Time now_{};
    double seconds_at_end_ = 0;
    std::atomic<float> progress_ = 0;
    analysis::Background<analysis::Charts> charting_;
    analysis::Background<std::unique_ptr<DemoState>> replaying_;
    analysis::Background<analysis::Sizing> sizing_;
    std::optional<analysis::Charts> charts_;
    std::uint64_t charts_number_ = 0;
    std::unique_ptr<DemoState> demo_;
    BalanceMeter balance_;
    BalanceMeter ghost_;
    std::uint64_t balance_number_ = 0;
};

} // namespace spawnwell::gui
