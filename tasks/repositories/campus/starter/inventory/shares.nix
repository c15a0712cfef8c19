{
  plankton = {
    description = "Counts, images and cultures";
    team = "plankton";
    readers = [ "computing" ];
    rsync.read = [ "cluster" ];
  };

  sediments = {
    description = "Core logs and spectra";
    team = "sediments";
    readers = [ "plankton" ];
  };

  instruments = {
    description = "Raw data, as the lab gateway hands it in";
    team = "workshop";
    readers = [
      "plankton"
      "sediments"
    ];
    rsync = {
      write = [ "labgw" ];
      read = [ "cluster" ];
    };
  };

  station = {
    description = "Readings from the lake station";
    team = "computing";
    readers = [ "plankton" ];
    rsync.write = [ "10.20.48.0/24" ];
  };

  published = {
    description = "Data sets with a DOI";
    team = "computing";
    rsync.read = [ "www" ];
  };

  scratch = {
    description = "Intermediate results";
    team = "computing";
    backup = false;
    expireAfter = 30;
    rsync.write = [ "cluster" ];
  };
}
