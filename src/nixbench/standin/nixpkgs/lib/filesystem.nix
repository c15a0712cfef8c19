lib: rec {
  inherit (builtins) baseNameOf dirOf hashFile isPath readDir readFileType;
  pathType = readFileType;
  pathIsDirectory = path: builtins.pathExists path && pathType path == "directory";
  pathIsRegularFile = path: builtins.pathExists path && pathType path == "regular";
  resolveDefaultNix = path: if pathIsDirectory path then path + "/default.nix" else path;
  listFilesRecursive = folder: builtins.concatLists (lib.mapAttrsToList (name: type:
    (if type == "directory" then listFilesRecursive else lib.singleton) (folder + "/${name}")) (readDir folder));

  packagesFromDirectoryRecursive = { callPackage, directory, newScope ? null }:
    let
      entries = tools: lib.concatMapAttrs (name: type:
        let path = directory + "/${name}"; in
        if type == "directory" then { ${name} = packagesFromDirectoryRecursive (tools // { directory = path; }); }
        else lib.optionalAttrs (type == "regular" && lib.hasSuffix ".nix" name) {
          ${lib.removeSuffix ".nix" name} = tools.callPackage path { };
        }) (readDir directory);
    in
    if builtins.pathExists (directory + "/package.nix") then callPackage (directory + "/package.nix") { }
    else if newScope == null then entries { inherit callPackage; }
    else lib.recurseIntoAttrs (lib.makeScope newScope (self: entries { inherit (self) callPackage newScope; }));
}
