#!/usr/bin/env bash
# Types a replay's commands into a game in MAME, and succeeds if they win it.
# Usage: play.sh NAME-1.dsk REPLAY ROMS [SCREENSHOT], where ROMS holds Amstrad's cpc6128.rom and amsdos.rom.
set -euo pipefail
[ $# -ge 3 ] || { sed -n 2,3p "$0" >&2; exit 2; }

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/cpc6128"
cp "$3/cpc6128.rom" "$work/cpc6128/cpc6128.rom"
cp "$3/amsdos.rom" "$work/cpc6128/cpcados.rom"
for side in "${1%1.dsk}"[1-9].dsk; do cp "$side" "$work/side-${side##*-}"; done
cp "$(dirname "$0")/boot.lua" "$work"
sed -n 's/^> *//p' "$2" | LC_ALL=C.UTF-8 iconv -f UTF-8 -t ASCII//TRANSLIT >"$work/commands.txt"

(cd "$work" && SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy PATH=$PATH:/usr/games mame cpc6128 \
    -noreadconfig -video none -sound none -nothrottle -skip_gameinfo -rompath . -pluginspath . \
    -snapshot_directory . -flop1 side-1.dsk -seconds_to_run 3600 | tee log.txt) || true
[ $# -lt 4 ] || cp "$work/end.png" "$4"
grep -q '^won after' "$work/log.txt"
