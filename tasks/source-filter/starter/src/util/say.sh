say() { echo "newsite: $*"; }
