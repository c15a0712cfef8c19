frame() { echo "[ $* ]"; }
