#!/usr/bin/env bash
# Packs the Blender add-on and the Unity package, each with the licence and the bundled head.
#   receivers.sh FOLDER
set -euo pipefail

out=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cp -r receivers/blender/facebridge "$work"
cp LICENSE head/bust.glb "$work/facebridge"
(cd "$work" && zip -qr "$out/facebridge-blender.zip" facebridge -x '*__pycache__*')

cp -r receivers/unity "$work/package"
cp LICENSE "$work/package/LICENSE.md" # Unity looks for this name, and the package has its .meta.
mkdir "$work/package/Samples~/Head"
cp head/bust.glb "$work/package/Samples~/Head"
tar -czf "$out/facebridge-unity.tgz" -C "$work" --exclude 'Tests~' package
