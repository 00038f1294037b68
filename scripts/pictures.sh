#!/usr/bin/env bash
# Makes the manual's pictures small: pictures.sh FROM TO
# A folder of frames becomes a GIF, and a screenshot gets a palette.
set -euo pipefail

from=$1
to=$2

with_palette() {
	echo "split[picture][copy]; [copy]palettegen=max_colors=$1:stats_mode=full[palette]; [picture][palette]paletteuse=dither=none"
}

mkdir -p "$to"
cp "$from"/*.{svg,jpg} "$to"
for screenshot in "$from"/*.png; do
	ffmpeg -v error -y -i "$screenshot" -vf "$(with_palette 192)" -compression_level 9 "$to/$(basename "$screenshot")"
done
ffmpeg -v error -y -framerate 8 -i "$from/reacting/%03d.png" -vf "$(with_palette 128)" "$to/reacting.gif"
du -h "$to"/*
