#!/bin/sh
# Opens the demo and the editor on a display of their own, and leaves their pictures in .build.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/src/setup.sh"

if [ $# = 0 ]; then
    install_packages xvfb xauth xdotool x11-apps netpbm
    exec xvfb-run --auto-servernum --server-args="-screen 0 1280x720x24 -noreset" sh "$0" on-display
fi

# picture NAME ARGUMENT...
picture() {
    name=$1
    shift
    sh "$root/src/run.sh" "$@" &
    timeout 600 xdotool search --sync --name '^Spawnwell [|].*alive' sleep 3
    xwd -root -silent | xwdtopnm | pnmtopng >"$root/.build/$name.png"
    kill $!
    wait $! || true
}

picture demo --seconds 20
picture editor edit
