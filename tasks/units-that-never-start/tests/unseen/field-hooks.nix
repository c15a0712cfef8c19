# The order of these hooks' names is not the order asked for. A hook that something must wait for lingers until the
# station is quiet, so whatever doesn't wait comes first. A deploy changes the scripts of the pre-network hooks.
let
  lingering = name: "/probe/linger; note ${name}";
  generation = toString (import ./generation.nix);
in
{
  survey.hooks = {
    zero-gauge = { on = "resume"; script = lingering "zero-gauge"; };
    measure = { on = "resume"; user = "survey"; after = [ "zero-gauge" ]; script = lingering "measure"; };
    archive = { on = "resume"; after = [ "measure" ]; script = "note archive"; };
    wake-switch = { on = "pre-network"; script = lingering "wake-switch ${generation}"; };
    log-boot = { on = "pre-network"; user = "survey"; after = [ "wake-switch" ]; script = lingering "log-boot ${generation}"; };
    uplink-route = { on = "link"; interface = "eth0"; script = lingering "uplink-route"; };
    announce = { on = "link"; interface = "eth0"; user = "survey"; after = [ "uplink-route" ]; script = "note announce"; };
  };
}
