{ stdenv = "/opt/nixbench/stdenv"; bin = "/opt/nixbench/bin"; }
