{ writeShellApplication, curl }:
writeShellApplication {
  name = "beacon";
  runtimeInputs = [ curl ];
  text = ''
    url=$2 label=$4 state=$6
    mkdir -p "$state"
    while curl --fail --data-urlencode "label=$label" --output "$state/reply" "$url"; do
      sleep 60
    done
  '';
}
