#!/bin/sh
# Double-click to open Wine Weights. Finder runs this in Terminal; the rest is as on Linux.
exec /bin/sh "$(dirname -- "$0")/Wine Weights (Linux).sh" "$@"
