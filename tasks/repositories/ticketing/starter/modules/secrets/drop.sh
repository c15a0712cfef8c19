name=${1:?usage: secret-drop NAME}
look_up "$name"

rm -f "$directory/$name"
logger -t secrets "$name was dropped"
eval "$on_change"
