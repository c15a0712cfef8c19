# a connection that is kept open: `open NAME COMMAND`, `say NAME LINE` or `hear NAME WORD`
mkdir -p /run/lines
cd /run/lines

# For reading and writing, which never blocks. The parser that takes digests doesn't know <>.
hold() { eval 'exec 3<>"$1"'; }

case $1 in
  open)
    [ ! -e "$2.pid" ] || kill "$(cat "$2.pid")" 2>/dev/null || true
    rm -f "$2".*
    mkfifo "$2.in"
    touch "$2.out"
    hold "$2.in"
    setsid bash -c "exec $3" <&3 &>"$2.out" &
    echo $! >"$2.pid"
    ;;
  say)
    hold "$2.in"
    echo "$3" >&3
    ;;
  hear)
    while ! grep -q "$3" "$2.out" && kill -0 "$(cat "$2.pid")" 2>/dev/null; do sleep 0.05; done
    cat "$2.out"
    ;;
esac
