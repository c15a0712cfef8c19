{
  lib,
  stdenv,
  mkShell,
  python3,
  bubblewrap,
  git,
  nix,
  ruff,
  nixbench,
}:
mkShell {
  packages = [
    (python3.withPackages (
      python:
      nixbench.dependencies
      ++ (with python; [
        distributed
        hypothesis
        jsonschema
        junitparser
        mypy
        pytest
        pytest-xdist
        trustme
      ])
    ))
    git
    nix
    ruff
  ]
  ++ lib.optional stdenv.hostPlatform.isLinux bubblewrap;

  # `python -m nixbench` runs the checkout's code. The package itself is there only for its version.
  shellHook = ''
    export PYTHONPATH=$(git rev-parse --show-toplevel)/src:${nixbench}/${python3.sitePackages}
  '';
}
