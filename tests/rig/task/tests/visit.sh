curl -sS "$1"
