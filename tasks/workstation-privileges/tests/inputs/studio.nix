# GameMode and AppImages, and no grant that allows anything.
{
  roster = {
    hosts = { studio = { }; };
    accounts = { timer = { team = "gamemode"; }; editor = { team = "media"; }; feed = { system = true; }; };
    grants = [ { who = [ "*" ]; as = [ ]; result = "no"; } ];
  };
  module = { programs = { gamemode = { enable = true; }; appimage = { enable = true; }; }; };
}
