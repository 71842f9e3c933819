#!/bin/sh
# Compiles a C# program with warnings as errors, in a version of the language that every Unity since 2018.3 accepts.
# usage: sh compile.sh MCS_OR_DOTNET PROGRAM [OPTION | SOURCE]...
set -eu
compiler=$1
program=$2
shift 2
mkdir -p "$(dirname "$program")"
[ "$(basename "$compiler")" = dotnet ] || exec "$compiler" -warnaserror -optimize -out:"$program" "$@"

# The compiler alone needs no project file and no network.
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
home=$(dirname "$(readlink -f "$(command -v "$compiler")")")
newest() { printf '%s\n' "$@" | sort -V | tail -n 1; }
runtime=$(newest "$home"/shared/Microsoft.NETCore.App/*)
for assembly in "$(newest "$home"/packs/Microsoft.NETCore.App.Ref/*/ref/*)"/*.dll; do
    set -- "$@" -reference:"$assembly"
done
"$compiler" "$(newest "$home"/sdk/*/Roslyn/bincore/csc.dll)" -nologo -warnaserror -optimize -langversion:7.3 -out:"$program" "$@"
printf '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "%s"}, %s}}\n' "$(basename "$runtime")" \
    '"configProperties": {"System.Globalization.Invariant": true}' >"${program%.exe}.runtimeconfig.json"
