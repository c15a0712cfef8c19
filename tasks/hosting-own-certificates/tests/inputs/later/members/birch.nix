import ../../now/members/birch.nix
