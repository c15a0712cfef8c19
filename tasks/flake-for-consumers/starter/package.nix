{ writeShellApplication, socat }:
writeShellApplication {
  name = "beacon";
  runtimeInputs = [ socat ];
  text = ''
    echo alive | socat - "UDP:$1"
  '';
  meta.mainProgram = "beacon";
}
