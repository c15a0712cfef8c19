(builtins.getFlake "path:${toString repo}?dir=${folder}&lastModified=1").outputs
