#!/bin/sh
# On macOS, double-click this file to open the page.
cd "$(dirname "$0")" || exit 1
# Where python.org's installer and Homebrew put Python. Apple's own is too old.
PATH="/usr/local/bin:/opt/homebrew/bin:$PATH"
if python3 -c "" 2>/dev/null; then
  python3 run serve "$@" && exit 0
else
  echo "Versewise needs Python 3.11 or later. Get it from https://www.python.org/downloads/ and try again."
fi
printf "Press Return to close this window. "
read -r _
exit 1
