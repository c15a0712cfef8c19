# No grant allows anything. GameMode brings polkit, and with it the rule's fallback for `head`.
{
  hosts.studio = { };
  accounts = {
    timer.team = "gamemode";
    racer.groups = [ "gamemode" ];
    editor.team = "media";
    head.groups = [ "wheel" ];
    feed.system = true;
    keeper = { system = true; team = "backups"; };
  };
  grants = [ { who = [ "*" ]; except = [ "head" ]; as = [ ]; result = "no"; } ];
}
