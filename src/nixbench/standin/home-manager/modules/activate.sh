echo "error: the stand-in Home Manager lacks activation; the steps below are for reading" >&2
exit 69
