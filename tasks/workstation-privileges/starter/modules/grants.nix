{ lib, local, ... }:
{
  security.polkit.enable = lib.mkIf (lib.any (grant: grant.result != "no") local.grants) true;

  security.polkit.extraConfig = ''
    polkit.addRule(function (action, subject) {
      if (action.id != "org.freedesktop.policykit.exec") return polkit.Result.NOT_HANDLED;

      var grants = ${builtins.toJSON local.grants};
      var program = action.lookup("program");
      var place = subject.local ? "console" : "remote";

      function names(entry) {
        return entry == "*" || (entry[0] == "@" ? subject.isInGroup(entry.slice(1)) : subject.user == entry);
      }
      function covers(path) {
        return path.slice(-1) == "/" ? program.indexOf(path) == 0 : program == path;
      }

      for (var i = 0; i < grants.length; i++) {
        var grant = grants[i];
        if (!grant.who.some(names) || grant.except.some(names)) continue;
        if (grant.programs.length && !grant.programs.some(covers)) continue;
        if (grant.as.length && grant.as.indexOf(action.lookup("user")) < 0) continue;
        if (grant.from == "anywhere" || grant.from == place) return grant.result;
      }
      return subject.isInGroup("wheel") ? polkit.Result.AUTH_ADMIN : polkit.Result.NO;
    });
  '';
}
