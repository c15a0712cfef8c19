{ seen = [ "lab cellar" ]; }
