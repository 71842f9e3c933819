#include "cli/real_play.hpp"

#include "cli/commands.hpp"
#include "cli/json_writer.hpp"
#include "cli/saving.hpp"
#include "tools/internals/text.hpp"

namespace spawnwell::cli {

analysis::RealPlays read_real_play(std::span<const std::string> paths) {
    analysis::RealPlays plays;
    for (const std::string& path : paths) {
        if (const std::string problem = analysis::add_plays(path_from_text(path), plays); !problem.empty())
            throw WrongCall("--from " + problem);
    }
    return plays;
}

analysis::RealPlay with_kept_peaks(const std::filesystem::path& chapter_file, analysis::RealPlay play) {
    if (const std::string problem = analysis::add_kept_peaks(chapter_file, play); !problem.empty())
        throw WrongCall("the kept peaks of real play, " + problem);
    return play;
}

void keep_peaks(const std::filesystem::path& chapter_file, std::string_view chapter, const analysis::RealPlay& play) {
    // They are read anew, so that what was kept during the runs stays.
    const edit::EditLock lock(chapter_file);
    const analysis::RealPlay all = with_kept_peaks(chapter_file, play);
    JsonWriter json;
    json.begin_object().field("chapter", chapter).key("pools").begin_object();
    for (const auto& [pool, peak] : all.peaks)
        json.key(pool).begin_object().field("peak", peak).end_object();
    save(analysis::peaks_file_of(chapter_file), json.end_object().end_object().take_line());
}

} // namespace spawnwell::cli
