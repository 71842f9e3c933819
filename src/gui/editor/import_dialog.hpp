#pragma once

#include "gui/editor/session.hpp"

namespace spawnwell::gui {

// The dialog for the session's `import_request`: its options, what each column becomes, and what will change.
void draw_import_dialog(Session& session);

// As an edit. See ImportRequest::apply.
void apply_import(Session& session, const ImportRequest& request, const std::optional<KeyPath>& insert_at);

} // namespace spawnwell::gui
