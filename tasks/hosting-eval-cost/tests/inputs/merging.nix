with import <nixpkgs/lib>;
let
  to = target: [ { from = "/x"; to = target; } ];
  own = { number = 7; contacts = [ "own@example.org" ]; };
in
import ./cases.nix {
  imported-twice.members = {
    a = {
      imports = [ ./parts/common.nix ./parts/other.nix ./parts/common.nix ];
      backup.exclude = [ "own" ];
      sites.main.allow = [ "10.0.0.0/16" ];
      jobs.report.command = "echo own";
    };
    b.imports = [ ./parts/other.nix ];
  };

  whole-file.members = {
    a = { lib, ... }: lib.mkMerge [ own { sites.main = { }; } (lib.mkIf false { sites.no = { }; }) ];
    b = { config = { number = 1; contacts = [ "b@example.org" ]; sites.main.private = true; }; };
    c = { lib, ... }: { config = lib.mkDefault { number = 2; contacts = [ "c@example.org" ]; sites.x = { }; }; };
  };

  priority-of-a-site.members = {
    a.sites = mkMerge [
      { main = { private = true; redirects = to "/lost"; }; }
      { main = mkForce { https = "force"; }; }
      { weak = mkDefault { private = true; }; }
      { weak.https = "force"; }
      { alone = mkDefault { private = true; }; }
    ];
    b.sites = mkMerge [ { lost = { }; } (mkForce { kept.private = true; }) ];
    c.sites.main = mkForce (mkMerge [ { private = true; } (mkIf true { https = "force"; }) ]);
  };

  priority-of-a-group = {
    plans.big = { inherits = [ "basic" ]; backup = { days = 30; exclude = [ "plan" ]; }; site.monitor.minutes = 5; };
    members.a = {
      plan = "big";
      backup = mkMerge [ (mkForce { exclude = [ "forced" ]; }) { days = 9; exclude = [ "lost" ]; } ];
      sites.main.monitor = mkMerge [ (mkDefault { path = "/weak"; }) (mkOverride 1200 { minutes = 2; }) ];
    };
  };

  around-the-default.members = {
    a.sites.main = {
      https = mkOverride 1501 "force";
      private = mkOverride 1499 true;
      allow = mkOptionDefault [ "10.0.0.0/8" ];
      monitor.path = mkOptionDefault "/";
      redirects = mkOverride 2000 (to "/never");
    };
    a.repositories.notes.description = mkOptionDefault "after an empty line";
    b = { number = mkOverride 5000 1; contacts = mkDefault [ "b@example.org" ]; backup.days = mkIf false 1; };
  };

  orders = {
    plans.linked = { inherits = [ "basic" ]; site.redirects = to "/plan"; backup.exclude = [ "plan" ]; };
    members.a = {
      plan = "linked";
      backup.exclude = mkMerge [ (mkAfter [ "last" ]) [ "one" ] (mkOrder 1000 [ "two" ]) (mkBefore [ "first" ]) (mkOrder 999 [ "near" ]) ];
      sites.main.redirects = to "/own";
      sites.early.redirects = mkBefore (to "/own");
      sites.weak.redirects = mkDefault (to "/own");
      sites.split = mkMerge [ { allow = [ "10.0.0.1" ]; } { allow = mkAfter [ "10.0.0.2" ]; } { allow = [ "10.0.0.3" ]; } ];
      sites.joined.allow = mkMerge [ [ "10.0.0.1" ] [ "10.0.0.2" ] ];
      jobs.x.command = mkMerge [ "lost" (mkForce (mkAfter "c")) (mkForce "b") (mkForce (mkBefore "a")) ];
      jobs.y = mkMerge [ { command = "p"; } { command = "q"; } ];
    };
  };

  inside-lists.members.a = {
    contacts = [ (mkIf false "no@example.org") (mkIf true "yes@example.org") (mkDefault "weak@example.org") ];
    keys = [
      (mkIf false "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGuGsnP/NPzhnWuATv9aP1dHraTqoi8dScAeUt23h1tL")
      (mkMerge [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAINRzXjomXhbu4D9ZcYubXQMBnAfYtsUfkNo6Zm7sE6s1" { from = [ "10.0.0.1" ]; } { from = [ "10.0.0.2" ]; } ])
      { key = mkDefault "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIE4HQIVivtuLYM4Fwd7P460WtyIwln3gH2QLfkcptJ/O"; only = mkIf false "git"; }
    ];
    sites.main.redirects = [
      (mkIf false { from = "/x"; to = "/no"; })
      { from = "/x"; to = mkForce "/yes"; status = mkIf true 307; }
    ];
  };

  entries-that-vanish.members.a = {
    limits = { sites = 1; jobs = 0; };
    sites = { main.headers = { A = mkIf false "1"; B = "2"; }; gone = mkIf false { }; none = mkMerge [ ]; };
    jobs.gone = mkIf false { command = "x"; };
    databases.here.connections = mkIf false 1;
    domains."gone.example" = mkIf false { };
    backup.keep.gone = mkIf false 99;
  };

  equal-twice.members.a = {
    imports = [ ./parts/deepest.nix ];
    title = mkMerge [ "Twice" "Twice" ];
    sites.main = mkMerge [ { private = true; headers.A = null; canonical = null; } { private = true; headers.A = null; canonical = null; } ];
    environment.N = mkMerge [ 1 1 ];
  };

  reads-itself = {
    plans.long = { backup.days = 99; site.https = "force"; };
    plans.shells = { inherits = [ "basic" ]; shell = true; };
    members.a = { config, name, lib, ... }: own // {
      plan = if config.databases == { } then "basic" else "shells";
      extras = lib.optional (config.backup.keep != { }) "long";
      databases.main.connections = config.limits.sites;
      backup.keep.books = 500;
      domains."${name}.example" = { };
      sites.main.names = lib.attrNames config.domains;
      sites.mirror = lib.mkIf config.shell {
        private = config.sites.main.https == "force";
        headers.X-Of = "${config.title} ${toString config.sites.main.monitor.minutes} ${toString config.sites.main.names}";
      };
      keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGuGsnP/NPzhnWuATv9aP1dHraTqoi8dScAeUt23h1tL" ];
      jobs.count.command = "echo ${(lib.head config.keys).key} ${toString config.domains."a.example".ttl}";
    };
    members.b = { config, lib, ... }: {
      config = lib.mkMerge [
        { number = 1; contacts = [ "b@example.org" ]; plan = "shells"; }
        (lib.mkIf config.shell { sites.main.private = true; limits.sites = 1; })
      ];
    };
  };

  locks = {
    plans.locked = {
      inherits = [ "basic" ];
      backup = { days = 3; exclude = [ "locked" ]; };
      site = { https = "force"; headers = { A = "plan"; B = "plan"; }; allow = [ ]; };
      locked = [ "backup.days" "backup.exclude" "site.https" "site.headers" "site.allow" ];
    };
    plans.heir = { inherits = [ "locked" ]; backup.days = 4; site.headers.C = "heir"; };
    plans.extra = { backup = { days = 50; exclude = [ "extra" ]; }; site.headers.D = "extra"; };
    members.a = { plan = "heir"; extras = [ "extra" ]; backup = { days = 9; exclude = [ "own" ]; }; sites.main = { allow = [ "10.0.0.1" ]; headers = { A = "own"; C = null; D = "own"; }; }; };
    members.b = { plan = "locked"; backup = { days = mkOverride 10 9; exclude = mkForce [ "own" ]; }; sites.main.https = mkForce "force"; };
  };

  plans-and-extras = {
    plans = {
      root = { inherits = [ "basic" ]; backup = { days = 1; exclude = [ "r" "r" ]; }; environment = { A = 1; B = true; }; };
      left = { inherits = [ "root" ]; backup = { days = 2; exclude = [ "l" ]; }; environment.A = null; };
      right = { inherits = [ "root" ]; backup.exclude = [ "x" "l" ]; };
      diamond.inherits = [ "left" "right" ];
      empty.site.allow = [ ];
    };
    members.a = { plan = "diamond"; jobs.j.command = "x"; };
    members.b = { plan = "left"; extras = [ "root" "root" ]; backup.days = mkDefault 8; jobs.j.command = "x"; };
    members.c = { extras = [ "empty" ]; sites.main.allow = mkDefault [ "10.0.0.1" ]; limits.diskMiB = mkOverride 950 7; };
  };
}
