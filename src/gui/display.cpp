#include "gui/demo.hpp"

#if defined(__unix__)

#include "spawnwell/chapter/detail/text.hpp"

#include <SFML/Window/Context.hpp>

#include <cerrno>
#include <cstdlib>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace spawnwell::gui {

namespace {

constexpr unsigned patience_seconds = 20;

[[noreturn]] void try_display() {
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    close(STDERR_FILENO);
    alarm(patience_seconds);
    sf::Context context;
    _exit(context.setActive(true) ? 0 : 1);
}

} // namespace

// The abort cannot be caught, so a child process takes the risk.
std::optional<std::string> display_problem() {
    const char* display = std::getenv("DISPLAY");
    if (display == nullptr || *display == 0)
        return "there is no display (DISPLAY is not set)";
    const pid_t child = fork();
    if (child == 0)
        try_display();
    int status = 1;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (status == 0)
        return {};
    return "the display " + detail::in_quotes(display) + " does not answer, or has no OpenGL";
}

} // namespace spawnwell::gui

#else

std::optional<std::string> spawnwell::gui::display_problem() {
    return {};
}

#endif
