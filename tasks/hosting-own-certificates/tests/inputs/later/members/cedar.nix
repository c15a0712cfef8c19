import ../../now/members/cedar.nix
