{
  imports = [ ../field-hooks.nix ];
  survey.hooks.dial = { on = "link"; interface = "usb-sat"; script = "note dial"; };
}
