#pragma once

#include "gui/editor/session.hpp"
#include "tools/exchange/columns.hpp"

namespace spawnwell::gui {

// The dialog for the session's `table_request`: what each column is, and where the waves go.
void draw_columns_dialog(Session& session);

// As "Starts after".
std::string title_of(const exchange::Column& column);

// The entries of a menu of all columns that a table can have. Gives the heading of the one that is chosen.
std::optional<std::string> choose_column(const Draft& draft);

// As an edit. See exchange::take_offer.
void take_offer(Session& session, const exchange::Offer& offer, const KeyPath& place);

} // namespace spawnwell::gui
