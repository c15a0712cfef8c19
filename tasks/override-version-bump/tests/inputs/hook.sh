# Notes the name of the hook that sources it, and what is there by then. The notes are saved once there is an output.
echo "$1" "$(test -e "$out/bin/relnote" && echo installed)" "$(test -e relnote.in && echo in-source)" >>"$TMPDIR/hooks"
if [ "$1" = postPatch ]; then sed -i s/New/Patched/ plain.txt; fi
if [ -e "$out/bin/relnote" ]; then cp "$TMPDIR/hooks" "$out/hooks"; fi
