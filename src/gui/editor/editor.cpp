#include "gui/editor/editor.hpp"

#include "gui/common/imgui_bridge.hpp"
#include "gui/common/window.hpp"
#include "gui/editor/bars.hpp"
#include "gui/editor/dialogs.hpp"
#include "gui/editor/form.hpp"
#include "gui/editor/graphs.hpp"
#include "gui/editor/outline.hpp"
#include "gui/editor/stage_view.hpp"
#include "gui/editor/text_view.hpp"
#include "gui/editor/timeline.hpp"
#include "tools/internals/text.hpp"

#include <fmt/format.h>

#include <imgui_internal.h>

#include <clocale>
#include <thread>

namespace spawnwell::gui {

namespace {

using Question = Session::Question;

constexpr float file_bar_height = 33;
constexpr float status_bar_height = 27;
constexpr float outline_width = 222;
constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

class Editor {
public:
    Editor(const std::filesystem::path& file_or_folder, const std::filesystem::path& schema)
        : session_(file_or_folder, schema) {
        ui::apply_theme();
    }

    void run() {
        for (sf::Clock clock; !session_.is_closed();) {
            bool wants_to_close = false;
            while (const auto event = window_.next_event()) {
                wants_to_close = wants_to_close || event->kind == WindowEvent::Kind::closed;
                bridge_.take(*event);
            }
            if (!needs_frame(clock.getElapsedTime()) && !wants_to_close) {
                std::this_thread::sleep_for(std::chrono::milliseconds(15));
                session_.update();
                continue;
            }
            const float seconds = clock.restart().asSeconds();
            preview_.update(session_, seconds);
            window_.clear(to_sfml(theme::night));
            bridge_.begin_frame(window_.getSize(), seconds);
            if (wants_to_close)
                stop_typing_and([this] { session_.close(); });
            take_keys();
            draw();
            form_.finish_typing();
            // What is typed in one box, or dragged in one go, undoes as one.
            if (std::exchange(active_, ImGui::GetActiveID()) != ImGui::GetActiveID())
                session_.end_step();
            bridge_.end_frame(window_);
            window_.display();
            window_.show_state(state());
            session_.update();
        }
    }

private:
    // With nothing going on it draws now and then, in case the window was covered.
    bool needs_frame(sf::Time since_last) {
        // Long enough for the layout to settle, and for a double click's time to pass.
        constexpr int frames_to_settle = 24;
        const bool has_changed = std::exchange(revision_, session_.revision()) != session_.revision();
        if (has_changed || bridge_.has_input() || preview_.is_active() || ImGui::IsAnyMouseDown())
            frames_left_ = frames_to_settle;
        frames_left_ = std::max(frames_left_ - 1, 0);
        return frames_left_ > 0 || since_last.asSeconds() >= 4;
    }

    void stop_typing_and(std::function<void()> action) {
        ImGui::ClearActiveID();
        form_.finish_typing();
        session_.later(std::move(action));
    }

    void take_keys() {
        const ImGuiIO& io = ImGui::GetIO();
        const bool has_command = (io.KeyCtrl || io.KeySuper) && !io.KeyAlt;
        const auto pressed = [&](KeyCode key) {
            return has_command && imgui::is_pressed(key, key == KeyCode::Z || key == KeyCode::Y);
        };
        if (session_.question() != Question::none)
            return;
        wants_search_ = pressed(KeyCode::F);
        if (pressed(KeyCode::S))
            stop_typing_and([this] { session_.save(); });
        else if (pressed(KeyCode::Z) && !io.KeyShift)
            stop_typing_and([this] { session_.undo(); });
        else if (pressed(KeyCode::Z) || pressed(KeyCode::Y))
            stop_typing_and([this] { session_.redo(); });
        else if (pressed(KeyCode::N))
            stop_typing_and([this] { session_.ask(Question::new_name); });
        else if (pressed(KeyCode::O))
            stop_typing_and([this] { session_.ask(Question::open); });
        else if (pressed(KeyCode::Q))
            stop_typing_and([this] { session_.close(); });
        else if (imgui::is_pressed(KeyCode::Space) && !ImGui::IsAnyItemActive())
            preview_.is_playing = !preview_.is_playing;
    }

    void draw() {
        const Vec2 size = ui::point(ImGui::GetIO().DisplaySize);
        const Rect body{0, file_bar_height + 1, size.x, size.y - file_bar_height - status_bar_height - 2};
        const float page_width = std::floor(std::max(400.F, size.x * 0.3F));
        {
            const ui::Panel panel("file bar", {0, 0, size.x, file_bar_height}, fixed);
            draw_file_bar(session_, preview_);
        }
        {
            const ui::Panel panel("outline", {0, body.top, outline_width, body.height}, fixed);
            outline_.draw(wants_search_);
        }
        draw_page({outline_width + 1, body.top, page_width, body.height});
        const float left = outline_width + page_width + 2;
        draw_run({left, body.top, size.x - left, body.height});
        {
            const ui::Panel panel("status bar", {0, body.bottom() + 1, size.x, status_bar_height}, fixed);
            draw_status_bar(session_);
        }
        dialogs_.draw();
    }

    void draw_page(Rect area) {
        const float findings_height = session_.findings().empty() ? 28 : 130;
        {
            const ui::Panel panel("findings",
                                  {area.left, area.bottom() - findings_height, area.width, findings_height});
            draw_findings(session_);
        }
        const ui::Panel panel("page", {area.left, area.top, area.width, area.height - findings_height - 1}, fixed);
        const bool has_fields = session_.draft().root() != nullptr;
        shows_text_ = !has_fields || session_.wanted_offset || (shows_text_ && !session_.wanted_field);
        for (const bool is_text : {false, true}) {
            ImGui::PushStyleColor(ImGuiCol_Button,
                                  ImGui::GetColorU32(is_text == shows_text_ ? ImGuiCol_Header : ImGuiCol_Button));
            if (ui::button(is_text ? "Text" : "Fields", {}, is_text || has_fields))
                shows_text_ = is_text;
            ImGui::PopStyleColor();
            ImGui::SameLine(0, 2);
        }
        ui::write({ui::free_area().left + 8, ui::free_area().top, ui::free_area().width - 8, ui::unit},
                  shows_text_ ? "" : to_text(session_.page()), theme::dim);
        ImGui::NewLine();
        if (shows_text_) {
            session_.wanted_field.reset();
            return text_.draw(session_);
        }
        ImGui::BeginChild("fields", {}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
        form_.draw();
        ImGui::EndChild();
    }

    void draw_run(Rect area) {
        const float stage_height = std::floor(area.height * 0.455F);
        stage_.draw(window_, {area.left, area.top, area.width, stage_height});
        const ui::Panel panel(
            "charts", {area.left, area.top + stage_height + 1, area.width, area.height - stage_height - 1}, fixed);
        if (preview_.charts() == nullptr)
            return;
        ImGui::PushStyleVar(ImGuiStyleVar_Alpha, preview_.is_sound() ? 1.F : 0.65F);
        axis_.draw_ruler();
        ImGui::BeginChild("timeline", {0, std::floor(ui::free_area().height * 0.37F)});
        timeline_.draw();
        ImGui::EndChild();
        ImGui::BeginChild("graphs");
        draw_graphs(preview_.charts()->run, axis_);
        ImGui::EndChild();
        ImGui::PopStyleVar();
    }

    [[nodiscard]] std::string state() const {
        const Draft& draft = session_.draft();
        return fmt::format("{}{}{}{}", printable(path_text(draft.file().filename())), draft.is_modified() ? " *" : "",
                           session_.question() != Question::none ? " | asking" : "",
                           !draft.result()              ? " | errors"
                           : preview_.demo() != nullptr ? " | " + preview_.demo()->figures()
                                                        : "");
    }

    Session session_;
    Preview preview_;
    Window window_{sf::Vector2u(1280, 720)};
    StageView stage_{session_, preview_};
    ImGuiBridge bridge_;
    Outline outline_{session_};
    Form form_{session_};
    TextView text_;
    TimeAxis axis_{preview_};
    Timeline timeline_{session_, preview_, axis_};
    Dialogs dialogs_{session_};
    ImGuiID active_ = 0;
    std::uint64_t revision_ = 0;
    int frames_left_ = 0;
    bool shows_text_ = false;
    bool wants_search_ = false;
};

} // namespace

void show_editor(const std::filesystem::path& file_or_folder, const std::filesystem::path& schema) {
    // X11 finds the input method, which Korean and Japanese need, through the locale.
    std::setlocale(LC_CTYPE, "");
    Editor(file_or_folder, schema).run();
}

} // namespace spawnwell::gui
