# a connection that is kept open: `open NAME COMMAND`, `say NAME LINE` or `hear NAME WORD`
mkdir -p /run/lines
cd /run/lines
case $1 in
  open)
    [ ! -e "$2.pid" ] || kill "$(cat "$2.pid")" 2>/dev/null || true
    rm -f "$2".*
    mkfifo "$2.in"
    touch "$2.out"
    exec 3<>"$2.in"
    setsid bash -c "exec $3" <&3 &>"$2.out" &
    echo $! >"$2.pid"
    ;;
  say)
    exec 3<>"$2.in"
    echo "$3" >&3
    ;;
  hear)
    while ! grep -q "$3" "$2.out" && kill -0 "$(cat "$2.pid")" 2>/dev/null; do sleep 0.05; done
    cat "$2.out"
    ;;
esac
