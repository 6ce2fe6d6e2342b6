#!/bin/sh
# Double-click to open Wine Weights. The macOS file runs this one too.
here=$(dirname -- "$0")

# A file manager gives no terminal, and the first run's progress and any failure must be seen.
if [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
    for terminal in "gnome-terminal --" "ptyxis --" "konsole -e" "xfce4-terminal -x" \
        "mate-terminal -x" "x-terminal-emulator -e" "xterm -e"; do
        # shellcheck disable=SC2086 # the program and its option are two words
        command -v "${terminal% *}" >/dev/null && exec $terminal /bin/sh "$0" "$@"
    done
fi

start() {
    for python in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" "$here/start.py" --detach "$@"
            return
        fi
    done
    echo "Wine Weights needs Python 3.11 or newer, and this computer does not have it."
    echo "Install it from your software centre or https://www.python.org/downloads/ and try again."
    return 1
}

start "$@" && exit
printf '\nWine Weights did not start. Press Enter to close this window. '
read -r _
exit 1
