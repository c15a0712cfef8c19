# As a member on shell1: prints what it can read of the private site, on disk and from the HOST:PORT pairs in $listening.
for place in $listening; do
  curl --silent --max-time 2 --header 'Host: choir-scores' "http://$place/" &
  (
    for module in releases $(timeout 2 rsync "rsync://$place/" | cut -f 1); do
      RSYNC_PASSWORD= timeout 2 rsync --recursive "rsync://$place/$module/" "$place-$module"
    done
  ) &
done 2> /dev/null
wait
grep --recursive --no-messages --devices=skip 'choir-scores, edition' . /srv /var/lib /var/cache /var/tmp
true
