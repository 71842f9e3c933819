#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

// The subcommands, with their arguments as they were typed. Each gives the exit status.

namespace spawnwell::cli {

inline constexpr int exit_done = 0;
inline constexpr int exit_chapter_fails = 1;
inline constexpr int exit_wrong_call = 2;

// Ends the program with `exit_wrong_call`.
class WrongCall : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// What stands in for the game.
struct PlayArguments {
    std::string path;
    std::string seed = "1";
    std::string lifetime = "10";
    std::vector<std::string> signals;
    std::vector<std::string> settings;
    std::optional<std::string> dps;
    std::optional<std::string> strength;
};

struct RunArguments {
    PlayArguments play;
    std::string seconds = "3600";
    std::optional<std::string> events;
    std::optional<std::string> csv;
    bool json = false;
};

struct SizeArguments {
    PlayArguments play;
    std::optional<std::string> seconds;
    std::vector<std::string> from;
    std::size_t runs = 200;
    std::size_t threads = 0;
    std::size_t object_size = 256;
    bool resize_capped = false;
    bool write = false;
    bool json = false;
};

struct BalanceArguments {
    PlayArguments play;
    std::optional<std::string> seconds;
    std::optional<std::string> stat;
    std::optional<std::string> csv;
    std::size_t runs = 50;
    std::size_t threads = 0;
    bool json = false;
};

struct ExchangeArguments {
    std::string file;
    std::string chapter;
    std::vector<std::string> columns;
    std::string sheet;
    std::string encoding;
    bool enemy_columns = false;
    bool prefabs = false;
    bool in_turn = false;
    std::vector<std::string> only;
    std::string level;
    bool flip_y = false;
    std::optional<std::string> scale;
    bool replace = false;
    bool dry_run = false;
    bool json = false;
};

struct SetArguments {
    std::string path;
    std::string key;
    std::string value;
    bool json = false;
};

struct CheckArguments {
    std::vector<std::string> paths;
    bool strict = false;
    bool json = false;
};

struct DemoArguments {
    PlayArguments play;
    std::size_t chapter = 1;
    std::string seconds = "0";
    std::string size = "1280x720";
    std::optional<std::string> screenshot;
};

int run(const RunArguments& arguments);
int check(const CheckArguments& arguments);
int size(const SizeArguments& arguments);
int balance(const BalanceArguments& arguments);
int import_file(const ExchangeArguments& arguments);
int export_file(const ExchangeArguments& arguments);
int demo(DemoArguments arguments);
int edit_chapter(const std::string& path, const std::optional<std::string>& scale);
int new_chapter(const std::string& path);
int set(const SetArguments& arguments);

} // namespace spawnwell::cli
