#!/usr/bin/env bash
# What any installation must do: a scene from rasters, a picture of it, and its trees in another CRS.
# $1 is the program. It works in the current folder, and needs no other tools than Debian's essential ones.
set -euo pipefail
verdure=$1

raster() {
    printf 'ncols 4\nnrows 4\nxllcorner 325000\nyllcorner 5103000\ncellsize 50\n'
    printf '%s\n' "$1" "$1" "$1" "$1"
}
raster '2000 2010 2030 2040' >dem.asc
raster '70 70 0 0' >cover.asc
small=(--width 160 --height 90 --quality draft)

"$verdure" --version
"$verdure" init --dem dem.asc --cover cover.asc --crs EPSG:32612 --species pine -o hill.json
"$verdure" render hill.json "${small[@]}" -o hill.png
"$verdure" render hill.json "${small[@]}" --seed 2 -o other.png
"$verdure" compare hill.png other.png && verdict=0 || verdict=$?
((verdict == 3)) # Another seed moves the trees, so they were drawn.
"$verdure" export hill.json --crs EPSG:4326 -o trees.csv
grep -Eq ',-113\.26[0-9]*,46\.05[0-9]*,' trees.csv
"$verdure" export hill.json -o trees.gpkg
echo "The main job works"
