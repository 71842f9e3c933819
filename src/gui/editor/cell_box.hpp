#pragma once

#include "gui/editor/widgets.hpp"

#include <vector>

namespace spawnwell::gui {

// The text box over a table's cell, with a list of the names that begin as its text does.
class CellBox {
public:
    enum class End : std::uint8_t { none, cancelled, stay, up, down, left, right };

    // The letters of this frame go behind the text.
    void open(std::string text, std::vector<std::string> names);
    // Gives how the typing has ended, and where the cursor goes.
    End draw(Rect area);
    void close();

    [[nodiscard]] bool is_open() const { return is_open_; }
    // Whether it ended with a click on one of its names.
    [[nodiscard]] bool has_taken_click() const { return has_taken_click_; }
    // In the spelling of a name that differs only in letter case.
    [[nodiscard]] std::string text() const;

private:
    End take_keys(const std::vector<std::string>& offered);
    [[nodiscard]] std::vector<std::string> offered_names() const;
    bool draw_offers(const std::vector<std::string>& offered, Rect area);

    std::string text_;
    std::vector<std::string> names_;
    bool is_open_ = false;
    bool is_new_ = false;
    bool has_taken_click_ = false;
    // The box gets the keyboard a frame or two after it asks. Until then this class takes the letters.
    bool has_keyboard_ = false;
};

} // namespace spawnwell::gui
