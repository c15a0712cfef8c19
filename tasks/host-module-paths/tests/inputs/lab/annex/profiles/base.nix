{ seen = [ "annex base" ]; }
