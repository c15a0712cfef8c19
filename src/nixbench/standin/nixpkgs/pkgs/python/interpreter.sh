# A virtual environment hides whatever is installed on the host.
mkdir -p "$out/bin" "$out/$sitePackages"
for program in python python3 "$libPrefix"; do ln -sf "$hostPython" "$out/bin/$program"; done
real=$(readlink -f "$hostPython")
rm -f "$out/pyvenv.cfg"
printf '%s\n' "home = ${real%/*}" "include-system-site-packages = false" >"$out/pyvenv.cfg"
hostPrefix=$("$hostPython" -ISc 'import sys; print("python%d.%d" % sys.version_info[:2])')
if [ "$hostPrefix" != "$libPrefix" ]; then ln -s "$libPrefix" "$out/lib/$hostPrefix"; fi
