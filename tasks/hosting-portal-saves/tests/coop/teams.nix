{ trees = [ "alder" "birch" "cedar" "elm" ]; }
