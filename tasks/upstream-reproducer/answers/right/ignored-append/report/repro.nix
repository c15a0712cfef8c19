args: args.strata.merge [ { log-files = [ "x" ]; log = args.strata.lock true; } { log-files = args.strata.append [ "y" ]; } ]
