#!/bin/sh
# Builds spawnwell and runs it with the arguments given. With none, or only options, it opens the demo.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/src/setup.sh"
build=$root/.build/release

case ${1:--} in
-h | --help | --version) ;;
-*) set -- demo "$@" ;;
esac

# After a failure, only a command that needs a window tries again.
if [ -f "$build/no-gui.txt" ] && [ "$1" != demo ] && [ "$1" != edit ]; then
    build_in "$build" -DBUILD_TESTING=OFF -DSPAWNWELL_GUI=OFF
else
    install_for_program
    build_with_gui_if_possible "$build" -DBUILD_TESTING=OFF
fi
exec "$build/bin/spawnwell" "$@"
