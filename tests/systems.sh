#!/bin/sh
# Makes a fresh Debian, runs both of the README's commands in it, and pictures the demo and the editor there.
# It needs root, 3 GB and ten minutes for each system, so CI leaves it out.
# usage: sh tests/systems.sh [SUITE]...     The pictures and logs stay in .build/systems.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/src/setup.sh"
results=$root/.build/systems

[ "$(id -u)" = 0 ] || { say "This needs root, for debootstrap and chroot." && exit 2; }
install_packages debootstrap git

# The mounts are in a namespace of their own, so they end with the command, and so does all that it started.
inside() {
    unshare --mount --pid --fork sh -c 'mount -t proc proc "$1/proc" && mount --rbind /dev "$1/dev" &&
        exec chroot "$1" env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin sh -c "cd /spawnwell && $2"' - "$system" "$1"
}

try_system() {
    debootstrap --variant=minbase "$suite" "$system" && mkdir "$system/spawnwell" &&
        git -C "$root" ls-files -z | tar -C "$root" --null -T - -c | tar -C "$system/spawnwell" -x &&
        inside 'sh src/run.sh && sh tests/run.sh && sh tests/platforms/pictures.sh' &&
        for window in demo editor; do
            cp "$system/spawnwell/.build/$window.png" "$results/$suite-$window.png" || return
        done
}

mkdir -p "$results"
failed=
for suite in ${*:-bookworm trixie testing}; do
    system=$(mktemp -d "${TMPDIR:-/var/tmp}/spawnwell-$suite.XXXXXX")
    chmod 755 "$system"
    if try_system >"$results/$suite.log" 2>&1; then
        echo "$suite: both commands work. Look at $results/$suite-demo.png and $suite-editor.png."
    else
        failed=yes
        echo "$suite: failed. See $results/$suite.log."
    fi
    grep -E '^(Left out|This system has no|The demo and the editor cannot)|tests passed' "$results/$suite.log" | sort -u
    rm -rf --one-file-system "$system"
done
[ -z "$failed" ]
