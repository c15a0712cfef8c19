{ seen = [ "lab scope" ]; }
