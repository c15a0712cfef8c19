let
  own = { number = 7; contacts = [ "own@example.org" ]; };
in
import ./cases.nix {
  pages.members.a = { pkgs, ... }: own // {
    sites.path.notFound = ./parts/gone.html;
    sites.text.notFound = "${./parts/gone.html}";
    sites.inside.notFound = "${./parts}/gone.html";
    sites.built.notFound = pkgs.writeText "gone.html" "Gone.";
    sites.plain.notFound = "/srv/gone.html";
  };

  jobs.members.a = { pkgs, lib, ... }: own // {
    environment = { PAGE = ./parts/gone.html; TOOL = pkgs.emptyFile; ON = true; OFF = false; N = -3; };
    jobs.one.command = "${pkgs.emptyDirectory}/bin/x 100%";
    jobs.same.command = "${pkgs.emptyDirectory}/bin/x 100%";
    jobs.other = { command = "${pkgs.emptyDirectory}/bin/x 100%"; environment.TOOL = null; };
    jobs.joined.command = lib.mkMerge [ "cat ${./parts/common.nix}" (lib.mkAfter "${pkgs.writeText "y" "y"}") ];
  };

  # The second is dropped as a copy of the first, and with it the only reference to its script.
  copies.members.a = { pkgs, ... }: own // {
    jobs.first.command = builtins.unsafeDiscardStringContext "${pkgs.writeText "z" "z"}";
    jobs.second.command = "${pkgs.writeText "z" "z"}";
    jobs.third = { command = "x"; environment.F = ./parts/gone.html; };
    jobs.fourth = { command = "x"; environment.F = "${./parts/gone.html}"; };
  };

  from-a-plan = {
    plans.paged = { inherits = [ "basic" ]; site.notFound = ./parts/gone.html; environment.PAGE = ./parts/gone.html; };
    members.a = { plan = "paged"; sites = { main = { }; own.notFound = null; }; jobs.j.command = "x"; };
  };

  package-twice.members.a = { pkgs, lib, ... }: own // {
    sites.main = lib.mkMerge [ { notFound = pkgs.emptyFile; } { notFound = lib.mkIf true pkgs.emptyFile; } ];
    jobs.j = { command = "x"; environment.P = lib.mkDefault pkgs.emptyDirectory; };
  };
}
