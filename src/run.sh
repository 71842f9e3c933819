#!/bin/sh
# Builds spawnwell and runs it with the arguments given. With none, or only options, it opens the demo.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/src/setup.sh"

install_packages $program_packages
build_in "$root/.build/release" -DBUILD_TESTING=OFF

case ${1:--} in
-h | --help | --version) ;;
-*) set -- demo "$@" ;;
esac
exec "$root/.build/release/bin/spawnwell" "$@"
