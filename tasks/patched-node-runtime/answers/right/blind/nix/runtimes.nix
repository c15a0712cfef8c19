# Node with the security team's patches, and the means to put a package on it.
#
# This is not an overlay: that would rebuild the tools, and all else in nixpkgs that is built with Node (docs/caches.md).
{ pkgs }:
let
  inherit (pkgs) lib;
  kernel = pkgs.stdenv.hostPlatform.parsed.kernel.name;

  due =
    node:
    lib.catAttrs "file" (
      lib.filter (
        patch:
        lib.elem (lib.toInt (lib.versions.major node.version)) patch.majors && lib.elem kernel (patch.kernels or [ kernel ])
      ) (import ../patches)
    );

  # nodejs-slim is what gets compiled. nodejs only links its outputs together, and ignores `patches`.
  patchSlim =
    slim:
    (slim.overrideAttrs (import ./bundled-deps.nix lib (due slim))).overrideAttrs (old: {
      patches = old.patches ++ due slim;
      postInstall = old.postInstall + ''
        mkdir -p $out/share
        printf '%s\n' ${lib.escapeShellArgs (map baseNameOf (due slim))} > $out/share/node-patches
      '';
      passthru = old.passthru // {
        securityPatches = due slim;
      };
    });

  isNode =
    value:
    lib.isDerivation value
    && lib.elem (value.pname or null) [
      "nodejs"
      "nodejs-slim"
    ];
  lacksPatches = value: isNode value && !(value ? securityPatches) && due value != [ ];

  # With no patches due, a Node stays exactly what the public cache has.
  patchNode =
    node:
    if !lacksPatches node then
      node
    else if node.pname == "nodejs-slim" then
      patchSlim node
    else
      node.override (old: {
        nodejs-slim = patchSlim old.nodejs-slim;
      });

  # The arguments through which a recipe gets the Node that its result runs on: Node itself, and the helpers that write
  # Node's path into wrappers. Yarn, pnpm and other inputs are left as nixpkgs has them.
  carriesNode =
    name:
    builtins.match "nodejs(-slim)?(_[0-9]+|_latest)?" name != null
    || lib.elem name [
      "buildNpmPackage"
      "npmHooks"
      "yarnInstallHook"
      "nodejsInstallExecutables"
    ];

  argumentsOf = package: if package ? override then lib.attrNames (lib.functionArgs package.override) else [ ];

  # `package`, with `replace` applied to each Node that its own recipe is given.
  mapNode =
    replace: package:
    if isNode package then
      replace package
    else if lib.any carriesNode (argumentsOf package) then
      package.override (old: lib.mapAttrs (_: mapNode replace) (lib.filterAttrs (name: _: carriesNode name) old))
    else
      package;

  runsUnpatched = package: lib.any lacksPatches (package.buildInputs or [ ] ++ package.propagatedBuildInputs or [ ]);

  patchProgram =
    program:
    let
      direct = mapNode patchNode program;
      # Some recipes hand over to a second file, which is the one that is given Node.
      nested = direct.override (old: {
        callPackage = file: args: mapNode patchNode (old.callPackage file args);
      });
    in
    if isNode direct || !runsUnpatched direct then
      direct
    else if lib.elem "callPackage" (argumentsOf direct) && !runsUnpatched nested then
      nested
    else
      throw "${program.name} would run on an unpatched Node: nix/runtimes.nix can't tell how its recipe gets Node";
in
{
  # A service's program, on the major that nixpkgs chose for it, with that major's patches.
  inherit patchProgram;

  # What replaces nixpkgs' attributes for a service on this major.
  forMajor =
    major:
    let
      nodejs = patchNode pkgs."nodejs_${toString major}";
      nodejs-slim = patchNode pkgs."nodejs-slim_${toString major}";
      onThisNode = mapNode (node: if node.pname == "nodejs-slim" then nodejs-slim else nodejs);
    in
    {
      inherit nodejs nodejs-slim;
      # These decide which Node runs the service: a cluster's workers and `yarn run` get the Node of pm2 and yarn, and
      # the hook writes bin/NAME.
      pm2 = onThisNode pkgs.pm2;
      yarn = onThisNode pkgs.yarn;
      yarnInstallHook = onThisNode pkgs.yarnInstallHook;
    };
}
