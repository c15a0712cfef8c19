{ pkgs ? import <nixpkgs> { }, manifest ? ./assets.json }:
let
  inherit (pkgs) lib;
  entries = builtins.fromJSON (builtins.readFile manifest);
  download =
    key: e:
    let
      request = { inherit (e) url; } // lib.optionalAttrs (e.kind == "archive") { stripRoot = e.wrapped or true; extension = "tar.gz"; };
      fetcher = if e.kind == "archive" then pkgs.fetchzip else pkgs.fetchurl;
    in
    fetcher (request // { sha256 = e.hash; name = "${key}-${builtins.hashString "md5" (builtins.toJSON request)}"; });
  sources = lib.mapAttrs download entries;
  link = key: e: {
    name = key + lib.optionalString (e.kind == "file") (lib.head (builtins.match "[^?]*(/[^/?]+)([?].*)?" e.url));
    path = sources.${key};
  };
in
pkgs.linkFarm "site-assets" (lib.mapAttrsToList link entries) // { inherit sources; }
