#!/bin/sh
# Builds the library, its tests, the C library and the command line with MinGW, and runs them under Wine.
# It needs Debian 12, whose Catch2 is one header. It leaves .build/windows/spawnwell, which runs the Windows program.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/src/setup.sh"
build=$root/.build/windows

install_packages $program_packages catch2 g++-mingw-w64-x86-64-posix libz-mingw-w64-dev wine wine64 python3
# Debian has no MinGW build of these two, so they are built from its sources.
sources=$build/sources
if [ ! -d "$sources/libzip" ]; then
    mkdir -p "$sources/lists/partial"
    echo "deb-src $(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' | head -n 1) bookworm main" >"$sources/source.list"
    own_lists="-qq -o Dir::Etc::SourceList=$sources/source.list -o Dir::Etc::SourceParts=- -o Dir::State::Lists=$sources/lists -o Dir::Cache=$sources"
    (cd "$sources" && apt-get $own_lists update && apt-get $own_lists source --download-only libzip pugixml)
    for library in pugixml libzip; do
        mkdir -p "$sources/$library"
        tar -xf "$sources/$library"_*.orig.tar.* -C "$sources/$library" --strip-components 1
    done
fi
zlib="-DZLIB_INCLUDE_DIR=/usr/x86_64-w64-mingw32/include -DZLIB_LIBRARY=/usr/x86_64-w64-mingw32/lib/libz.a"
if [ ! -d "$sources/installed" ]; then
    cmake -Wno-dev --no-warn-unused-cli -S "$sources/libzip" -B "$sources/libzip-build" -G Ninja $for_windows $zlib -DCMAKE_C_FLAGS=-O1 \
        -DCMAKE_INSTALL_PREFIX="$sources/installed" -DBUILD_SHARED_LIBS=OFF \
        $(printf -- '-DBUILD_%s=OFF ' TOOLS REGRESS EXAMPLES DOC) \
        $(printf -- '-DENABLE_%s=OFF ' BZIP2 LZMA ZSTD COMMONCRYPTO GNUTLS MBEDTLS OPENSSL WINDOWS_CRYPTO) >/dev/null
    cmake --build "$sources/libzip-build" --target install >/dev/null
fi
# Unoptimised, it has so many inline functions that the linker takes minutes over each program.
build_in "$build" -DCMAKE_PROJECT_spawnwell_INCLUDE="$root/src/cmake/host_headers.cmake" \
    $for_windows -DCMAKE_CROSSCOMPILING_EMULATOR=wine -DCMAKE_EXE_LINKER_FLAGS=-static \
    $zlib -DCMAKE_PREFIX_PATH="$sources/installed" -DSPAWNWELL_PUGIXML_SOURCE="$sources/pugixml" \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS=-O1 -DSPAWNWELL_GUI=OFF -DSPAWNWELL_WERROR=ON -DSPAWNWELL_TEST_FILTER='~[slow]' "$@"

# Wine reads names of files and arguments in the locale's encoding.
export WINEPREFIX="$build/wine" WINEDEBUG=-all LC_ALL=C.UTF-8 DISPLAY=
cat >"$build/spawnwell" <<END
#!/bin/sh
WINEPREFIX='$WINEPREFIX' WINEDEBUG=-all LC_ALL=C.UTF-8 DISPLAY= exec wine '$build/bin/spawnwell.exe' "\$@"
END
chmod +x "$build/spawnwell"
# Else Wine's own programs would start anew for each call, and keep its output open.
mkdir -p "$WINEPREFIX"
wineserver --persistent=60 >/dev/null 2>&1 || true
wineboot >/dev/null 2>&1

SPAWNWELL_CHAPTERS=200 SPAWNWELL_SOAK=100 ctest --test-dir "$build" --output-on-failure --no-tests=error --parallel "$jobs"
python3 "$root/tests/platforms/windows_cli.py" "$build/spawnwell"
