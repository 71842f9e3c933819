#!/bin/sh
# Packs a finished build, unpacks and moves it, and builds a game against Spawnwell in each of the three ways.
# usage: sh tests/package/run.sh BUILD_FOLDER
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/src/setup.sh"
install_packages git file dpkg-dev
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    say "$1"
    exit 1
}

cpack --config "$1/CPackConfig.cmake" -B "$scratch/packages" >/dev/null
dpkg-deb --field "$scratch"/packages/*.deb Depends | grep -q libsfml-graphics || fail "The .deb does not depend on SFML."
dpkg-deb --extract "$scratch"/packages/*.deb "$scratch/deb"
"$scratch/deb/usr/bin/spawnwell" --version
tar -C "$scratch" -xzf "$scratch"/packages/*.tar.gz
mv "$scratch"/spawnwell-* "$scratch/moved"

# With one chapter less, it shows whose data is played.
rm "$scratch/moved/share/spawnwell/chapters/chapter3.json"
played=$(cd / && DISPLAY='' "$scratch/moved/bin/spawnwell" demo | grep -c 'finished after')
[ "$played" = 2 ] || fail "The installed program did not play its own chapters."

! grep -rl nlohmann "$scratch/moved/include" "$scratch"/moved/lib*/cmake || fail "The package needs nlohmann-json."
find "$scratch/moved/include" -name '*.hpp' -not -path '*/detail/*' -print0 |
    xargs -0 -n 4 -P "$(getconf _NPROCESSORS_ONLN)" c++ -std=c++20 -fsyntax-only -w -I "$scratch/moved/include"
echo "Each public header compiles alone."

for way in find_package add_subdirectory FetchContent; do
    game=$scratch/$way
    cmake -S "$root/tests/package" -B "$game" -G Ninja -DWAY=$way --no-warn-unused-cli \
        -DCMAKE_PREFIX_PATH="$scratch/moved" -DURL="file://$root" -DCOMMIT="$(git -C "$root" rev-parse HEAD)" >/dev/null
    cmake --build "$game" >"$game/log" || fail "$(cat "$game/log")"
    ! grep -E '^(SPAWNWELL_|BUILD_TESTING|SFML|CLI11|Catch2|CPACK_|CMAKE_BUILD_TYPE:STRING=.)' "$game/CMakeCache.txt" ||
        fail "With $way, these leak into the game's cache."
    command=$(ninja -C "$game" -t commands game | grep -e "-c .*first_game.cpp")
    ! echo "$command" | grep -E -e " -W| -f[a-z]" ||
        fail "With $way, flags leak into the game."
    echo "$way: $(cd "$root" && "$game/game"); $("$game/bullets")" | grep '6 waves in 84 s; active: 2, then 0'
done
