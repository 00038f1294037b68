#!/usr/bin/env bash
# Prints the version: that of the last tag, such as v1.2, and else one that rises with each commit.
set -euo pipefail

if tag=$(git describe --tags --match 'v[0-9]*' 2>/dev/null); then
	echo "${tag#v}" | sed 's/-/+/; s/-/./g'
elif commit=$(git rev-parse --short HEAD 2>/dev/null); then
	echo "0.0.$(git rev-list --count HEAD)+g$commit"
else
	echo 0.0.0
fi
