#!/usr/bin/env bash
# Draws the build guide's pictures from the STL files. It needs OpenSCAD, and a screen or xvfb-run.
set -euo pipefail
cd "$(dirname "$0")"

# draw VIEW SIZE CAMERA. The camera is the point looked at, three angles, and a distance.
draw() {
  openscad --quiet -o "$1.png" -D "view=\"$1\"" --colorscheme Tomorrow \
    --imgsize "$2" --camera "$3" station.scad
}
draw station 1200,800 90,110,140,64,0,115,1560
draw parts 1000,600 230,30,0,48,0,8,1500
draw camera 800,400 72,0,14,58,0,18,270
draw base 800,560 -60,0,140,68,0,-50,950
draw stand 800,600 40,0,185,78,0,20,1130
draw console 800,560 0,0,40,62,0,22,680
