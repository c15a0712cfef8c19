# Process 1 of a sandbox: when it ends, the kernel ends all the others. Its standard input is a socket to the harness.
# Arguments: the process limit, the kernel's backstop for it, a folder to seed the home from, another for the
# Nix store, ports, then the command.
limit=$1 backstop=$2 seed=$3 source_store=$4 ports=$5
shift 5

# Set in here, the limit counts this sandbox's processes alone. Shells disagree on the flag.
if [ -n "$backstop" ]; then
  ulimit -u "$backstop" 2>/dev/null || ulimit -p "$backstop" 2>/dev/null
fi
ulimit -c 0
umask 022
{ echo 1000 >/proc/self/oom_score_adj; } 2>/dev/null
if [ -n "$seed" ]; then
  cp -R "$seed/." "$HOME" || exit 1
fi
if [ -n "$source_store" ]; then
  sh /opt/nixbench/register_sources.sh "$source_store" || exit 1
fi
if [ -n "$ports" ]; then
  /opt/nixbench/bin/python3 -I -S /opt/nixbench/listen.py $ports || exit 1
fi

# If the harness died before the parent-death signal was armed, no answer comes and nothing starts.
echo ready >&0 && read -r _ || exit 1
(exec "$@" </dev/null)
code=$?

# A command that ran into the limit may end before the harness next looks.
set -- /proc/[0-9]*
if [ "$#" -gt "$limit" ]; then
  echo processes >&0
fi
exit "$code"
