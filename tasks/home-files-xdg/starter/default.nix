import <home-manager/modules> {
  pkgs = import <nixpkgs> { };
  configuration = {
    imports = [ ./modules/quill.nix ];

    home = {
      username = "desk";
      homeDirectory = "/home/desk";
      stateVersion = "25.05";
    };

    programs.quill = {
      enable = true;
      author = "News desk";
      tokenFile = "/run/user/1000/quill-token";
    };
  };
}
