set -eu

folder() {
  [ -d "$1" ] || install -d -m 0750 -o tix -g tix "$1"
}

case $1 in
  # open ACL: the way through the folders that the programs have in common
  open)
    for path in /var/lib/tix /var/spool/tix; do
      folder $path
      setfacl -m "$2" $path
    done
    ;;

  # share FOLDER ACL: all that is in it, and all that will be. Group tix is nginx and the backup.
  share)
    folder "$2"
    # The worker may be taking files away meanwhile.
    setfacl -RP -m "g:tix:rX,$3" "$2" || setfacl -RP -m "g:tix:rX,$3" "$2"
    find "$2" -type d -exec setfacl -d -m "g:tix:rX,$3" {} +
    ;;

  # adopt FILE FOLDER: the program makes files beside this one, so it needs a folder to itself. A link stays behind.
  # Where the link has been replaced, that is the newer file. At every step the old name has all the data.
  adopt)
    file=$2 moved=$3/${2##*/}
    if [ ! -L "$file" ]; then
      rm -f "$moved"{,-wal,-shm}
      for end in "" -wal; do
        if [ -e "$file$end" ]; then
          cp "$file$end" "$moved$end"
        fi
      done
      sync -f "$3"
      ln -sfn "${3##*/}/${2##*/}" "$file.link"
      mv -T "$file.link" "$file"
    fi
    rm -f "$file"-{wal,shm}
    for each in "$moved"*; do
      if [ -f "$each" ]; then
        getfacl -pd "$3" | setfacl --set-file=- "$each"
        chmod 660 "$each"
      fi
    done
    ;;
esac
