#pragma once

#include "tools/exchange/sheet.hpp"

namespace spawnwell::exchange {

// A workbook's number format, as far as it changes what a cell means: 1.2 may show as 120%, and 0.0625 as 1:30.
class NumberFormat {
public:
    NumberFormat() = default;
    // From a code such as "0.0%" or "[mm]:ss".
    explicit NumberFormat(std::string_view code);
    // One of those that a workbook names by a number alone.
    static NumberFormat built_in(std::size_t id);

    [[nodiscard]] Cell cell_for(double number, CellPlace place) const;

private:
    [[nodiscard]] std::string time_text(double days) const;

    bool is_percent_ = false;
    bool is_date_ = false;
    bool has_hours_ = false;
    bool has_minutes_ = false;
    bool has_seconds_ = false;
    // Whether its largest unit counts on, as in [h]:mm, where a clock's would start again.
    bool is_elapsed_ = false;
    int second_decimals_ = 0;
};

} // namespace spawnwell::exchange
