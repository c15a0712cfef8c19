{
  fleet.jobs = [ "close-books" ];
}
