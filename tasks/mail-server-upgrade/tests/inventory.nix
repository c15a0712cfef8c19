# Another site's register. The judge puts it in place of the repository's.
let
  entry = stateVersion: domain: firstPin: more: { inherit stateVersion; mail = { inherit domain firstPin; } // more; };
in
{
  reused = entry "23.11" "harbour.example" 16 { };
  branch = entry "26.05" "branch.example" 14 { logLevel = "error"; };
  depot = entry "23.05" "depot.example" 14 { logLevel = "warn"; };
  yard = entry "24.11" "yard.example" 11 { };
  spare-a = entry "23.05" "depot.example" 15 { standbyFor = "depot"; logLevel = "warn"; };
  spare-b = entry "23.11" "harbour.example" 17 { standbyFor = "reused"; logLevel = "warn"; };
  spare-c = entry "24.11" "yard.example" 14 { standbyFor = "yard"; };
}
